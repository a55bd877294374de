#include "ui/figures/pane_pixels.h"

#include <cstring>
#include <iterator>

#include "core/analysis/statistics.h"

namespace framepeak::pane_pixels {
namespace {

/// Along one axis: the canvas pixels that the picture covers, and the cell under the centre of each.
struct Axis {
  int first = 0;
  std::vector<int> cells;

  Axis(int canvasSide, double origin, double scale, int pictureSide) {
    for (int i = 0; i < canvasSide; ++i) {
      const double cell = (i + 0.5 - origin) / scale;
      if (cell < 0) first = i + 1;
      if (cell >= 0 && cell < pictureSide) cells.push_back(static_cast<int>(cell));
    }
  }
};

/// Calls `drawRow(row, columns, out)` for each distinct row of cells on the canvas, and copies repeated ones.
template <class DrawRow>
void forEachRow(QImage& canvas, const Placement& placement, QSize size, DrawRow drawRow) {
  const Axis columns(canvas.width(), placement.origin.x(), placement.scale, size.width());
  const Axis rows(canvas.height(), placement.origin.y(), placement.scaleY(), size.height());
  const QRgb* above = nullptr;
  for (std::size_t i = 0; i < rows.cells.size(); ++i) {
    QRgb* out = reinterpret_cast<QRgb*>(canvas.scanLine(rows.first + static_cast<int>(i))) + columns.first;
    if (above && rows.cells[i] == rows.cells[i - 1]) {
      std::memcpy(out, above, columns.cells.size() * sizeof(QRgb));
    } else {
      drawRow(rows.cells[i], columns.cells, out);
    }
    above = out;
  }
}

template <class Sample>
void drawSamples(QImage& canvas, const Placement& placement, const Sample* samples, QSize size,
                 const PaneColours& colours) {
  const auto colourOf = colours.lookup();
  forEachRow(canvas, placement, size, [&](int y, const std::vector<int>& columns, QRgb* out) {
    const Sample* row = samples + static_cast<std::size_t>(y) * size.width();
    for (const int x : columns) *out++ = colourOf(row[x]);
  });
}

/// The cells that fill `side` canvas pixels around `cell`.
std::pair<int, int> blockAround(int cell, int side, double scale, int limit) {
  const int block = std::max(1, static_cast<int>(std::ceil(side / scale)));
  return {std::max(0, cell - block / 2), std::min(limit, cell - block / 2 + block)};
}

/// Adds up bells of height 1 and the standard deviation `sigma`, in the pixels of a canvas.
std::vector<float> densityOf(std::span<const Event> events, const Placement& placement, QSize canvas, double sigma) {
  const double reach = 2.8 * sigma;
  std::vector<float> density(static_cast<std::size_t>(canvas.width()) * canvas.height());
  // Fills `bell` for the pixels within reach of `centre`, and returns the first.
  const auto layBell = [&](std::vector<float>& bell, double centre, int side) {
    const auto first = static_cast<int>(std::max(0.0, centre - reach));
    bell.resize(static_cast<int>(std::min<double>(side, centre + reach + 1)) - first);
    for (int i = 0; i < std::ssize(bell); ++i)
      bell[i] = std::exp(static_cast<float>(-squared((first + i + 0.5 - centre) / sigma) / 2));
    return first;
  };
  const QRectF seen = QRectF({0, 0}, canvas).adjusted(-reach, -reach, reach, reach);
  std::vector<float> alongX;
  std::vector<float> alongY;
  for (const Event& event : events) {
    const QPointF at = placement.toCanvas(QPointF(event.correctedX(), event.correctedY()));
    if (!seen.contains(at)) continue;
    const int left = layBell(alongX, at.x(), canvas.width());
    std::size_t y = layBell(alongY, at.y(), canvas.height());
    for (const float height : alongY) {
      float* out = density.data() + y++ * canvas.width() + left;
      for (const float share : alongX) *out++ += height * share;
    }
  }
  return density;
}

}  // namespace

void draw(QImage& canvas, const Placement& placement, const Frame& frame, const PaneColours& colours) {
  visitSampleType(frame.shape.type, [&](auto sample) {
    drawSamples(canvas, placement, frame.samples<decltype(sample)>(), {frame.shape.width, frame.shape.height}, colours);
  });
}

void draw(QImage& canvas, const Placement& placement, std::span<const float> values, QSize size,
          const PaneColours& colours) {
  drawSamples(canvas, placement, values.data(), size, colours);
}

void draw(QImage& canvas, const Placement& placement, const SummedMap& sum, int side, const PaneColours& colours) {
  const Placement cells{placement.origin, placement.scale / sum.zoom(), placement.aspect};
  const auto colourOf = colours.lookup();
  std::vector<std::uint32_t> highest;  // Of each column, in the block's rows.
  forEachRow(canvas, cells, {sum.width(), sum.height()}, [&](int row, const std::vector<int>& columns, QRgb* out) {
    const auto [top, bottom] = blockAround(row, side, cells.scaleY(), sum.height());
    highest.assign(sum.width(), 0);
    for (int y = top; y < bottom; ++y) {
      const std::uint32_t* counts = sum.counts().data() + static_cast<std::size_t>(y) * sum.width();
      for (std::uint32_t& each : highest) each = std::max(each, *counts++);
    }
    for (const int column : columns) {
      const auto [left, right] = blockAround(column, side, cells.scale, sum.width());
      const std::uint32_t count = *std::max_element(highest.begin() + left, highest.begin() + right);
      *out++ = count == 0 ? colours.ground : colourOf(count);
    }
  });
}

void draw(QImage& canvas, const Placement& placement, std::span<const Event> events, QSize size, double ratio,
          const PaneColours& colours) {
  constexpr double kFinest = 0.5;  // In the canvas's units.
  const double uncertainty = valueAtShare(events, &Event::uncertainty, 0.5) * placement.scale;
  const std::vector<float> density =
      densityOf(events, placement, canvas.size(), std::max({uncertainty / 2, kFinest * ratio, 0.7}));
  std::vector<double> lit{1};
  std::ranges::copy_if(density, std::back_inserter(lit), [](float value) { return value > 0.5F; });
  const double top = valueAtShare(lit, 0.98);
  const auto colourOf = colours.lookup();
  const QRect covered = placement.toCanvas(QRect({0, 0}, size)).toRect() & canvas.rect();
  for (int y = covered.top(); y <= covered.bottom(); ++y) {
    auto* row = reinterpret_cast<QRgb*>(canvas.scanLine(y));
    const float* values = &density[static_cast<std::size_t>(y) * canvas.width()];
    for (int x = covered.left(); x <= covered.right(); ++x) row[x] = colourOf(values[x] / top);
  }
}

void fill(QImage& canvas, const QRectF& box, QRgb colour) {
  const auto edge = [](double place, int limit) { return static_cast<int>(std::clamp<double>(place + 0.5, 0, limit)); };
  const int left = edge(box.left(), canvas.width());
  const int right = edge(box.right(), canvas.width());
  for (int y = edge(box.top(), canvas.height()), bottom = edge(box.bottom(), canvas.height()); y < bottom; ++y) {
    auto* row = reinterpret_cast<QRgb*>(canvas.scanLine(y));
    std::fill(row + left, row + right, colour);
  }
}

}  // namespace framepeak::pane_pixels
