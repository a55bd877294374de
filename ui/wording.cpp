#include "ui/wording.h"

#include "core/base/text.h"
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
  if (const auto size = info.pixelSizeNm) {
    parts << (*size < 1000 ? Text::tr("%1 nm pixels").arg(look::value(*size))
                           : Text::tr("%1 µm pixels").arg(look::value(*size / 1000)));
  }
  if (info.frameIntervalSeconds) parts << Text::tr("%1 a frame").arg(look::duration(*info.frameIntervalSeconds * 1000));
  return parts.join(kDot);
}

QString settings(const RunReport& report) {
  const Settings& used = report.settings;
  QStringList parts{
      Text::tr("Lag %1").arg(used.lag), Text::tr("mask %1").arg(used.mask.text()),
      directionNames().at(static_cast<int>(used.direction)),
      Text::tr("%1 of radius %2")
          .arg(neighbourhoodNames().at(static_cast<int>(used.neighbourhood)), QString::number(used.radius)),
      used.threshold ? Text::tr("threshold %1").arg(look::value(*used.threshold, 7))
                     : Text::tr("threshold %1 σ").arg(look::value(used.sigma))};
  if (report.noise) parts << noise(*report.noise);
  if (used.region) parts << region(*used.region);
  return parts.join(kDot);
}

QString noise(const NoiseLine& line) {
  return Text::tr("noise σ² = %1 × brightness %2 %3")
      .arg(look::value(line.slope, 3), line.intercept < 0 ? "−" : "+", look::value(qAbs(line.intercept), 3));
}

QString region(const Region& region) {
  return Text::tr("Region %1 × %2 at %3, %4").arg(region.width).arg(region.height).arg(region.x).arg(region.y);
}

QString pixel(const Preview& preview, QPoint pixel) {
  constexpr int kDigits = 7;
  const auto inFrame = [](int frame, double value) {
    return Text::tr("frame %1: %2").arg(QString::number(frame + 1), look::value(value, kDigits));
  };
  const Settings& used = preview.report.settings;
  const double first = preview.original.at(pixel.x(), pixel.y());
  QStringList parts{Text::tr("x %1, y %2").arg(pixel.x()).arg(pixel.y()), inFrame(preview.frame, first)};
  if (used.lag > 0) {
    const double second = preview.partner.at(pixel.x(), pixel.y());
    parts << inFrame(preview.frame + used.lag, second)
          << Text::tr("difference: %1").arg(look::value(first - second, kDigits));
  }
  if (used.mask != Mask()) {
    const float response =
        preview.response[static_cast<std::size_t>(pixel.y()) * preview.original.shape.width + pixel.x()];
    parts << Text::tr("under the mask: %1").arg(look::value(response, kDigits));
  }
  return parts.join(kDot);
}

}  // namespace framepeak::wording
