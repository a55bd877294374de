#include "ui/views/raster.h"

#include <cstring>

#include "ui/look.h"

namespace framepeak::raster {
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
void forEachRow(QImage& canvas, const Mapping& mapping, QSize size, DrawRow drawRow) {
  const Axis columns(canvas.width(), mapping.origin.x(), mapping.scale, size.width());
  const Axis rows(canvas.height(), mapping.origin.y(), mapping.scale, size.height());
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
void drawSamples(QImage& canvas, const Mapping& mapping, const Sample* samples, QSize size,
                 const Colouring& colouring) {
  const auto colourOf = colouring.lookup();
  forEachRow(canvas, mapping, size, [&](int y, const std::vector<int>& columns, QRgb* out) {
    const Sample* row = samples + static_cast<std::size_t>(y) * size.width();
    for (const int x : columns) *out++ = colourOf(row[x]);
  });
}

}  // namespace

ColourMap gradient(const std::vector<QRgb>& stops) {
  ColourMap map;
  for (std::size_t i = 0; i < map.size(); ++i) {
    const double position = static_cast<double>(i * (stops.size() - 1)) / 255;
    const auto below = static_cast<std::size_t>(position);
    const std::size_t next = std::min(below + 1, stops.size() - 1);
    map[i] = look::blend(stops[below], stops[next], position - static_cast<double>(below)).rgb();
  }
  return map;
}

QRect visiblePixels(QSize size, const Mapping& mapping, QSize picture) {
  return QRect(mapping.pixelAt({0, 0}), mapping.pixelAt(QPointF(size.width(), size.height()))) & QRect({0, 0}, picture);
}

std::span<const Maximum> inRows(std::span<const Maximum> maxima, const QRect& pixels) {
  const auto firstFrom = [&](int row) {
    return std::partition_point(maxima.begin(), maxima.end(), [row](const Maximum& each) { return each.y < row; });
  };
  return {firstFrom(pixels.top()), firstFrom(pixels.top() + pixels.height())};
}

void draw(QImage& canvas, const Mapping& mapping, const Frame& frame, const Colouring& colouring) {
  visitSampleType(frame.shape.type, [&](auto sample) {
    drawSamples(canvas, mapping, frame.samples<decltype(sample)>(), {frame.shape.width, frame.shape.height}, colouring);
  });
}

void draw(QImage& canvas, const Mapping& mapping, std::span<const float> values, QSize size,
          const Colouring& colouring) {
  drawSamples(canvas, mapping, values.data(), size, colouring);
}

void draw(QImage& canvas, const Mapping& mapping, const SummedMap& map, int side, const Colouring& colouring) {
  const Mapping cells{mapping.origin, mapping.scale / map.zoom()};
  const int block = std::max(1, static_cast<int>(std::ceil(side / cells.scale)));
  const auto blockAround = [block](int cell, int limit) {
    return std::pair(std::max(0, cell - block / 2), std::min(limit, cell - block / 2 + block));
  };
  const auto colourOf = colouring.lookup();
  std::vector<std::uint32_t> highest;  // Of each column, in the block's rows.
  forEachRow(canvas, cells, {map.width(), map.height()}, [&](int row, const std::vector<int>& columns, QRgb* out) {
    const auto [top, bottom] = blockAround(row, map.height());
    highest.assign(map.width(), 0);
    for (int y = top; y < bottom; ++y) {
      const std::uint32_t* counts = map.counts().data() + static_cast<std::size_t>(y) * map.width();
      for (std::uint32_t& each : highest) each = std::max(each, *counts++);
    }
    for (const int column : columns) {
      const auto [left, right] = blockAround(column, map.width());
      *out++ = colourOf(*std::max_element(highest.begin() + left, highest.begin() + right));
    }
  });
}

void drawDots(QImage& canvas, const Mapping& mapping, std::span<const Maximum> maxima, ResponseScale value, int side,
              const Colouring& colouring) {
  const double half = std::max<double>(side, mapping.scale) / 2;
  const auto covered = [half](double centre, int limit) {
    return std::pair(std::max(0, static_cast<int>(centre - half + 0.5)),
                     std::min(limit, static_cast<int>(centre + half + 0.5)));
  };
  const auto colourOf = colouring.lookup();
  QRgb* const pixels = reinterpret_cast<QRgb*>(canvas.bits());
  const QSize size = canvas.size();
  for (const Maximum& maximum : maxima) {
    const QPointF centre = mapping.toCanvas(QPointF(maximum.x + 0.5, maximum.y + 0.5));
    const auto [left, right] = covered(centre.x(), size.width());
    const auto [top, bottom] = covered(centre.y(), size.height());
    const QRgb colour = colourOf(std::abs(value(maximum.sum)));
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) pixels[static_cast<std::size_t>(y) * size.width() + x] = colour;
    }
  }
}

}  // namespace framepeak::raster
