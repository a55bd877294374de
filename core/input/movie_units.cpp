#include "core/input/movie_units.h"

#include "core/base/text.h"

namespace framepeak {
namespace {

/// The noise gives the gain to about 10%, and this is three times as far.
constexpr double kTolerance = 1.35;
/// Multiplying the electrons doubles their variance.
constexpr double kEmccdExcess = 2;
/// With less, an EMCCD would not lift a photon over its read noise, so nobody sets it so.
constexpr double kLeastEmccdGain = 2;
constexpr double kLeastEmGain = 10;

QString rounded(double number) {
  return QString::number(QString::number(number, 'g', 2).toDouble());
}

}  // namespace

Units unitsOf(const MovieInfo& movie, const UserCalibration& given) {
  Units units{movie.pixelSizeNm, movie.pixelHeightNm, movie.frameIntervalSeconds, given.gain};
  // The movie's own width, as a dialog offers it, leaves oblong pixels as they are.
  if (given.pixelSizeNm && given.pixelSizeNm != movie.pixelSizeNm) {
    units.pixelSizeNm = given.pixelSizeNm;
    units.pixelHeightNm.reset();
  }
  if (given.frameIntervalSeconds) units.frameIntervalSeconds = given.frameIntervalSeconds;
  const std::optional<double> electrons = given.electronsPerCount ? given.electronsPerCount : movie.electronsPerCount;
  if (electrons && !given.gain) units.gain = given.emGain.value_or(1) / *electrons;
  return units;
}

std::optional<double> emccdGainInNoise(double countsPerPhoton) {
  const double gain = countsPerPhoton / kEmccdExcess;
  return gain < kLeastEmccdGain ? std::nullopt : std::optional(gain);
}

QString gainInNoise(double countsPerPhoton) {
  if (countsPerPhoton <= 0) return {};
  const QString text = Text::tr("The movie's noise shows about %1 counts a photon, or %2 electrons a count.")
                           .arg(rounded(countsPerPhoton), rounded(1 / countsPerPhoton));
  const std::optional<double> onEmccd = emccdGainInNoise(countsPerPhoton);
  return onEmccd ? text + ' ' + Text::tr("On an EMCCD, the gain is half that: %1.").arg(rounded(*onEmccd)) : text;
}

QString doubtAboutGain(const MovieInfo& movie, const UserCalibration& given, double countsPerPhoton) {
  const std::optional<double> gain = unitsOf(movie, given).gain;
  if (!gain || countsPerPhoton <= 0) return {};
  const auto fits = [&](double candidate) {
    const bool mayBeEmccd = given.gain ? candidate >= kLeastEmccdGain : given.emGain > 1;
    return countsPerPhoton >= candidate / kTolerance &&
           countsPerPhoton <= candidate * kTolerance * (mayBeEmccd ? kEmccdExcess : 1);
  };
  if (fits(*gain)) return {};

  QString slip = Text::tr("Check the camera's mode, and whether the movie was scaled or smoothed.");
  const bool isTooLow = *gain < countsPerPhoton;
  if (given.gain && fits(1 / *given.gain)) {
    slip = Text::tr("It seems to be upside down: give a data sheet's %1 as electrons per count.").arg(*given.gain);
  } else if (given.electronsPerCount && fits(given.emGain.value_or(1) * *given.electronsPerCount)) {
    slip = Text::tr("It seems to be upside down: %1 fits as counts a photon, not as electrons per count.")
               .arg(*given.electronsPerCount);
  } else if (isTooLow && !(given.emGain > 1) && countsPerPhoton >= kLeastEmccdGain * kEmccdExcess) {
    slip = Text::tr("If the camera is an EMCCD, give its EM gain and its electrons per count.");
  } else if (!isTooLow && given.gain >= kLeastEmGain) {
    slip = Text::tr("If that is an EM gain, give it as such, with the camera's electrons per count.");
  }
  return Text::tr("A gain of %1 counts a photon does not fit the movie, so its photons may be wrong.")
             .arg(rounded(*gain)) +
         ' ' + gainInNoise(countsPerPhoton) + ' ' + slip;
}

}  // namespace framepeak
