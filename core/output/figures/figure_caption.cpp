#include "core/output/figures/figure_caption.h"

#include <QJsonObject>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace framepeak {
namespace {

/// The settings that molecules do not depend on.
QStringList maximaCaption(const Settings& settings) {
  const Settings usual;
  QStringList parts{Text::tr("lag %1").arg(settings.maxima.lag)};
  if (settings.maxima.mask != usual.maxima.mask) parts << Text::tr("mask %1").arg(settings.toJson()["mask"].toString());
  if (settings.maxima.neighbourhood != usual.maxima.neighbourhood || settings.maxima.radius != usual.maxima.radius) {
    const QString shape = neighbourhoodNames().at(static_cast<int>(settings.maxima.neighbourhood));
    parts << Text::tr("%1 of radius %2").arg(shape).arg(settings.maxima.radius);
  }
  return parts;
}

}  // namespace

QString movieCaption(const MovieInfo& movie) {
  QStringList parts{movie.name};
  const Selection& chosen = movie.selection;
  if (movie.channels > 1 && (chosen.channel || !movie.isColour))
    parts << Text::tr("channel %1").arg(chosen.channel.value_or(1));
  if (movie.positions > 1) parts << Text::tr("position %1").arg(chosen.position.value_or(1));
  if (movie.slices > 1) parts << Text::tr("slice %1").arg(chosen.slice.value_or(1));
  return parts.join(", ");
}

QString framesCaption(const Movie& movie, FrameRange frames) {
  if (frames.count > 1) return Text::tr("frames %1 to %2").arg(frames.first + 1).arg(frames.end());
  QString text = Text::tr("frame %1 of %2").arg(frames.first + 1).arg(movie.frameCount());
  if (const double interval = movie.info().frameIntervalSeconds.value_or(0); interval > 0) {
    // As many decimals in every frame, so that an animation's caption holds still.
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(interval))), 0, 9);
    text += Text::tr(" (%1 s)").arg(frames.first * interval, 0, 'f', decimals);
  }
  return text;
}

QString regionCaption(Region region) {
  return Text::tr("%1 × %2 pixels from (%3, %4)").arg(region.width).arg(region.height).arg(region.x).arg(region.y);
}

QString methodCaption(const Settings& settings, const EventFilter& keep) {
  const bool isFixed = settings.maxima.threshold && !settings.findsMolecules();
  QStringList parts{isFixed ? Text::tr("Threshold %1").arg(settings.maxima.threshold.value_or(0))
                            : Text::tr("Threshold %1 σ").arg(settings.sigma),
                    settings.direction == Direction::Both ? Text::tr("both directions")
                                                          : directionNames().at(static_cast<int>(settings.direction))};
  if (settings.findsMolecules()) {
    if (settings.molecules.spotWidth) parts << Text::tr("spot width %1 pixels").arg(*settings.molecules.spotWidth);
    if (settings.molecules.drift) parts << Text::tr("drift corrected");
    for (const auto& [column, low, high] : keep.bounds) {
      if (std::isfinite(low)) parts << QString("%1 ≥ %2").arg(column->name).arg(low);
      if (std::isfinite(high)) parts << QString("%1 ≤ %2").arg(column->name).arg(high);
    }
  } else {
    parts += maximaCaption(settings);
  }
  if (settings.region) parts << Text::tr("within %1").arg(regionCaption(*settings.region));
  return parts.join(", ") + '.';
}

}  // namespace framepeak
