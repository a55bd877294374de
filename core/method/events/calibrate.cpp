#include "core/method/events/calibrate.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/method/events/camera.h"
#include "core/method/events/event_fit.h"
#include "core/method/events/step.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

/// The values that `measure(0)` to `measure(count - 1)` give, in that order, computed on all cores.
template <class Measure, class Value = typename std::invoke_result_t<Measure, int>::value_type>
std::vector<Value> gather(int count, Measure&& measure) {
  constexpr int kAtOnce = 16;
  std::vector<std::optional<Value>> all(count);
  parallelFor((count + kAtOnce - 1) / kAtOnce, [&](int part) {
    for (int i = part * kAtOnce; i < std::min(count, (part + 1) * kAtOnce); ++i) all[i] = measure(i);
  });
  std::vector<Value> values;
  for (const std::optional<Value>& value : all) {
    if (value) values.push_back(*value);
  }
  return values;
}

std::vector<Candidate> strongCandidates(const Footage& burst, const Calibration& calibration,
                                        const CandidateFinder& find) {
  return find(CandidateSearch(calibration, 6.5, Direction::Both), burst, burst.held());
}

/// Measures the noise of steps at random places. With `find`, it keeps away from the molecules, which in a crowded
/// movie would pass for noise.
void measureExcess(Bursts& bursts, Calibration& calibration, const CandidateFinder* find) {
  const FrameShape shape = bursts.shape();
  const int count = std::min(bursts.usualCount(), find ? 8 : 4);
  const int perBurst = (find ? 4000 : 800) / count;
  const auto reach = static_cast<int>(3.5F * calibration.width) + 1;
  std::array<std::vector<double>, 2> squares;
  for (int i = 0; i < count; ++i) {
    const Footage& burst = bursts.get(i, calibration);
    const std::vector<Candidate> strong = find ? strongCandidates(burst, calibration, *find) : std::vector<Candidate>();
    for (const std::uint16_t span : {1, 4}) {
      const auto probe = [&](int index) -> std::optional<double> {
        const std::uint32_t key = scramble((i * perBurst + index) * 8 + span);
        const int room = std::max(burst.held().count - 2 * span + 1, 1);
        const Candidate place{
            std::min(burst.held().first + span - 1 + static_cast<int>(below(room, key)), burst.held().end() - 1),
            static_cast<std::uint16_t>(below(shape.height, scramble(key))),
            static_cast<std::uint16_t>(below(shape.width, scramble(key + 1))), span};
        for (int frame = place.frame - span; frame <= place.frame + span; ++frame) {
          const Candidate from{frame, static_cast<std::uint16_t>(std::max(place.y - reach, 0))};
          for (auto other = std::ranges::lower_bound(strong, from);
               other != strong.end() && other->frame == frame && other->y <= place.y + reach; ++other) {
            if (std::abs(other->x - place.x) <= reach) return std::nullopt;
          }
        }
        const std::optional<float> score = plainScore(burst, calibration, place);
        return score && std::isfinite(*score) ? std::optional<double>(*score * *score) : std::nullopt;
      };
      std::ranges::copy(gather(perBurst, probe), std::back_inserter(squares[span / 4]));
    }
  }
  constexpr std::size_t kFewest = 100;
  if (squares[0].size() >= kFewest) calibration.shortExcess = static_cast<float>(coreVariance(squares[0], 1));
  // Long spans see many molecules. Where those may be the cause of a large excess, the short span is trusted instead.
  const float least = calibration.shortExcess;
  const auto measured = squares[1].size() >= kFewest ? static_cast<float>(coreVariance(squares[1], least)) : least;
  calibration.longExcess = find ? measured : std::min(measured, 1.5F * least);
}

/// The clearer half of the clear spots. It looks further than the usual bursts while it has few.
std::vector<SpotSample> sampleSpots(Bursts& bursts, const Calibration& calibration, const CandidateFinder& find) {
  constexpr int kEnough = 500;
  constexpr int kFew = 40;
  std::vector<SpotSample> spots;
  for (int i = 0; i < bursts.count() && std::ssize(spots) < (i < 3                     ? 3 * kEnough
                                                             : i < bursts.usualCount() ? kEnough
                                                                                       : kFew);
       ++i) {
    const Footage& burst = bursts.get(i, calibration);
    std::vector<Candidate> strong = strongCandidates(burst, calibration, find);
    strong = withoutEchoes(strong, burst.held(), calibration.width);
    const FrameRange all{0, static_cast<int>(strong.size())};
    const int count = std::min(all.count, kEnough / 2);
    const auto sample = [&](int k) { return sampleSpot(burst, calibration, strong[all.share(k, count).first]); };
    std::ranges::copy(gather(count, sample), std::back_inserter(spots));
  }
  std::ranges::stable_sort(spots, std::greater(), &SpotSample::significance);
  spots.resize((spots.size() + 1) / 2);
  return spots;
}

float quantileOf(const std::vector<SpotSample>& spots, float SpotSample::*figure, double share) {
  std::vector<double> values(spots.size());
  std::ranges::transform(spots, values.begin(), figure);
  return static_cast<float>(quantile(values, share));
}

/// Searches with a guess of the width, and again with the width that the spots then show. Returns false without spots.
bool measureSpots(Bursts& bursts, Calibration& calibration, bool isWidthGiven, const CandidateFinder& find) {
  for (int round = 0; round < 5; ++round) {
    measureExcess(bursts, calibration, nullptr);
    const std::vector<SpotSample> spots = sampleSpots(bursts, calibration, find);
    if (spots.empty()) return isWidthGiven;
    // Neighbours only ever make a spot wider and odder, hence the low quantiles.
    calibration.misfit = std::max(quantileOf(spots, &SpotSample::misfit, 0.2F), 0.0F);
    if (isWidthGiven) break;
    const float guess = calibration.width;
    calibration.width =
        std::clamp(quantileOf(spots, &SpotSample::width, 0.45F), widthOnPixels(MoleculeSettings::kLeastSpotWidth),
                   widthOnPixels(MoleculeSettings::kMostSpotWidth));
    if (std::abs(calibration.width - guess) < 0.08F * guess) break;
  }
  // What looks wider with every guess is no spot, but a cell that fades or moves.
  return isWidthGiven || calibration.width < 0.95F * widthOnPixels(MoleculeSettings::kMostSpotWidth);
}

}  // namespace

Calibration calibrate(const FrameSource& movie, std::optional<double> spotWidth, const CandidateFinder& find,
                      const std::stop_token& stop) {
  constexpr int kLeastSide = 8;
  constexpr double kUsualWidth = 1.3;
  const FrameShape shape = movie.shape();
  if (movie.frameCount() < 2) {
    return {.notes = {Text::tr("No molecules were found: the movie is too short, as a step needs two frames.")}};
  }
  if (std::min(shape.width, shape.height) < kLeastSide) {
    return {.notes = {Text::tr("No molecules were found: a spot needs a picture of at least 8 by 8 pixels.")}};
  }

  Bursts bursts(movie, stop);
  Calibration calibration{measureCamera(bursts)};
  PixelSurvey survey = surveyPixels(bursts, calibration.camera);
  calibration.steadying = measureSteadying(bursts, calibration.camera, survey.mean);
  calibration.camera.extra = std::move(survey.extra);
  calibration.width = widthOnPixels(static_cast<float>(spotWidth.value_or(kUsualWidth)));

  QStringList& notes = calibration.notes;
  if (survey.noisyPixels > 0) {
    notes << Text::tr("The camera has noisy pixels (%1). They count for less in the fits.").arg(survey.noisyPixels);
  }
  if (calibration.camera.isClipped) {
    notes << Text::tr(
        "The background is clipped: many pixels have the lowest value. Spots may seem too narrow and dim.");
  }
  if (calibration.steadying.flickers) notes << Text::tr("The light flickers. That was taken out before the search.");
  if (calibration.steadying.shakes) notes << Text::tr("The picture shakes. That was taken out before the search.");
  if (measureSpots(bursts, calibration, spotWidth.has_value(), find)) {
    // In a crowd, each round finds more of the molecules that the one before took for noise.
    for (float before = HUGE_VALF; calibration.shortExcess < 0.8F * before;) {
      before = calibration.shortExcess;
      measureExcess(bursts, calibration, &find);
    }
  } else {
    calibration.width = 0;
    notes << Text::tr(
        "No molecules were found: no spot switches clearly enough for its width to be measured. "
        "To look for fainter ones, give the spot width.");
  }
  return calibration;
}

}  // namespace framepeak
