#include "core/output/figures/figure_options.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/output/export_record.h"

namespace framepeak {
namespace {

void require(bool holds, const QString& message) {
  if (!holds) throw Error(message, Error::Kind::Usage);
}

bool isWithin(double value, double least, double most) {
  return value >= least && value <= most;
}

}  // namespace

QStringList figureKindNames() {
  return {"maxima", "overlay", "original", "difference", "sum", "panes", "widefield", "comparison"};
}

QStringList colourSchemeNames() {
  return {"dark", "light", "grey"};
}

void FigureOptions::validate() const {
  require(isWithin(width.value_or(kLeastWidth), kLeastWidth, kMostWidth),
          Text::tr("A figure's width must be from %1 to %2 pixels.").arg(kLeastWidth).arg(kMostWidth));
  require(isWithin(framesPerSecond, 1, kMostFramesPerSecond),
          Text::tr("An animation can have 1 to %1 frames a second.").arg(kMostFramesPerSecond));
  require(isWithin(zoom.value_or(1), 1, SummedMap::kMaxZoom),
          Text::tr("The zoom must be from 1 to %1.").arg(SummedMap::kMaxZoom));
  require(isWithin(pixelSizeNm.value_or(1), 1e-6, 1e12), Text::tr("The pixel size must be from 1e-6 to 1e12 nm."));
  require(isWithin(boost, 1e-3, 1e3), Text::tr("The contrast must be from 0.001 to 1000."));
  require(!levels || (levels->low < levels->high && std::isfinite(levels->high - levels->low)),
          Text::tr("The low level must be below the high one."));
}

FigureOptions FigureOptions::fittedTo(FrameShape shape) const {
  validate();
  const Region shown = cropOf(shape);
  require(shown.x >= 0 && shown.y >= 0 && shown.width > 0 && shown.height > 0 && shown.width <= shape.width - shown.x &&
              shown.height <= shape.height - shown.y,
          Text::tr("The crop must lie within the movie's %1 by %2 pixels.").arg(shape.width).arg(shape.height));

  // A printed column resolves some 500 cells, and positions are seldom better than an eighth of a pixel.
  constexpr int kCellsAcross = 512;
  constexpr double kMostCells = 1 << 26;
  const int longSide = std::max(shape.width, shape.height);
  const int mostZoom = std::max(
      1, std::min(kMaxSide / longSide, static_cast<int>(std::sqrt(kMostCells / static_cast<double>(shape.pixels())))));
  FigureOptions fitted = *this;
  fitted.zoom = zoom.value_or(std::clamp(kCellsAcross / std::max(shown.width, shown.height), 1, std::min(8, mostZoom)));
  require(fitted.zoom <= mostZoom, Text::tr("For this movie a figure's zoom can be %1 at most.").arg(mostZoom));
  return fitted;
}

QJsonObject FigureOptions::toJson() const {
  QJsonObject json{
      {"show", figureKindNames().at(static_cast<int>(show))},
      {"last_pane_is_sum", lastPaneIsSum},
      {"crop", crop ? QJsonArray{crop->x, crop->y, crop->width, crop->height} : QJsonValue()},
      {"zoom", numberOrNull(zoom)},
      {"pixel_size", numberOrNull(pixelSizeNm)},
      {"colours", colourSchemeNames().at(static_cast<int>(colours))},
      {"levels", levels ? QJsonArray{levels->low, levels->high} : QJsonValue()},
      {"contrast", boost},
      {"marks", hasMarks()},
      {"titles", hasTitles},
      {"scale_bar", hasScaleBar},
      {"colour_bar", hasColourBar},
      {"caption", hasCaption},
      {"width", numberOrNull(width)},
      {"fps", framesPerSecond},
  };
  if (isSmooth) json["smooth"] = true;
  if (contrast) {
    const ValueRange original = shows(PaneKind::Widefield) ? contrast->widefield : contrast->original;
    json["ranges"] = QJsonObject{{"original", QJsonArray{original.low, original.high}},
                                 {"difference", contrast->response},
                                 {"maxima", contrast->peak},
                                 {"sum", contrast->count}};
  }
  return json;
}

}  // namespace framepeak
