#include "ui/wording.h"

#include <QLocale>

#include "core/base/text.h"
#include "core/input/movie_units.h"
#include "ui/figures/pane_legend.h"
#include "ui/look.h"

namespace framepeak::wording {
namespace {

constexpr const char* kDot = "  ·  ";

}  // namespace

QString movie(const Movie& movie) {
  const MovieInfo& info = movie.info();
  QStringList parts{
      Text::tr("%1 × %2").arg(movie.shape().width).arg(movie.shape().height),
      movie.frameCount() == 1 ? Text::tr("1 frame") : Text::tr("%1 frames").arg(look::count(movie.frameCount())),
      info.storedType.name()};
  if (info.isColour && !info.selection.channel) {
    parts << Text::tr("mean of R, G and B");
  } else if (info.channels > 1) {
    parts << Text::tr("channel %1").arg(info.selection.channel.value_or(1));
  }
  if (info.slices > 1) parts << Text::tr("slice %1").arg(info.selection.slice.value_or(1));
  if (info.positions > 1) parts << Text::tr("position %1").arg(info.selection.position.value_or(1));
  if (info.pixelSizeNm && info.pixelHeightNm) {
    parts << Text::tr("%1 × %2 pixels").arg(lengthText(*info.pixelSizeNm), lengthText(*info.pixelHeightNm));
  }
  return parts.join(kDot);
}

QString withoutFlags(QString message, const QString& where) {
  return message.replace(" --pattern", Text::tr(" a pattern") + where)
      .replace(" (--interleave)", where)
      .remove(" (--pixel-size)");
}

QString calibration(const UserCalibration& given) {
  const Units units = unitsOf({}, given);
  QStringList parts;
  if (units.pixelSizeNm) parts << Text::tr("pixels of %1").arg(lengthText(*units.pixelSizeNm));
  if (units.frameIntervalSeconds)
    parts << Text::tr("%1 a frame").arg(look::duration(*units.frameIntervalSeconds * 1000));
  if (units.gain) parts << Text::tr("a gain of %1").arg(look::value(*units.gain, 3));
  return QLocale().createSeparatedList(parts);
}

QString noise(const NoiseLine& line) {
  return Text::tr("noise σ² = %1 × brightness %2 %3")
      .arg(look::value(line.slope, 3), line.intercept < 0 ? "−" : "+", look::value(qAbs(line.intercept), 3));
}

QString region(const Region& region) {
  return Text::tr("Region %1 × %2 at %3, %4").arg(region.width).arg(region.height).arg(region.x).arg(region.y);
}

QString length(double length, const Units& units) {
  return look::value(length, 3) + ' ' + units.lengthUnit();
}

QString place(const Event& molecule, const Units& units) {
  return QString("x %1, y %2 %3")
      .arg(look::value(units.alongX(molecule.correctedX())), look::value(units.alongY(molecule.correctedY())),
           units.lengthUnit());
}

QString molecule(const Event& molecule, const Units& units) {
  return Text::tr("Frame %1: intensity %2 %3, width %4, uncertainty %5")
      .arg(QString::number(molecule.frame + 1), look::value(units.light(molecule.intensity), 3), units.lightUnit(),
           length(units.across(molecule.width), units), length(units.across(molecule.uncertainty), units));
}

QString pixel(const Preview& preview, QPoint pixel) {
  constexpr int kDigits = 7;
  const auto inFrame = [](int frame, double value) {
    return Text::tr("frame %1: %2").arg(QString::number(frame + 1), look::value(value, kDigits));
  };
  const Settings& used = preview.report.settings;
  const double first = preview.original.at(pixel.x(), pixel.y());
  QStringList parts{Text::tr("x %1, y %2").arg(pixel.x()).arg(pixel.y()), inFrame(preview.frame, first)};
  if (used.maxima.lag > 0) {
    const double second = preview.partner.at(pixel.x(), pixel.y());
    parts << inFrame(preview.frame + used.maxima.lag, second)
          << Text::tr("difference: %1").arg(look::value(first - second, kDigits));
  }
  if (used.maxima.mask != Mask()) {
    const float response =
        preview.response[static_cast<std::size_t>(pixel.y()) * preview.original.shape.width + pixel.x()];
    parts << Text::tr("under the mask: %1").arg(look::value(response, kDigits));
  }
  return parts.join(kDot);
}

}  // namespace framepeak::wording
