#include "ui/figures/plot_scale.h"

#include <algorithm>
#include <cmath>

#include "ui/figures/lettering.h"

namespace framepeak {
namespace {

using Style = PlotSeries::Style;

/// Calls `take` with each value that the axis must span, and returns whether bars rise from its low end.
template <class Take>
bool forEachValue(const Plot& plot, bool isX, Take take) {
  bool hasBase = false;
  std::vector<double> stacks(plot.rows.size());
  for (const PlotSeries& series : plot.series) {
    const bool isBars = series.style == Style::Bars;
    std::ranges::for_each(isX ? series.x : series.y, take);
    if (isX != isBars) continue;
    std::ranges::for_each(series.low, take);
    std::ranges::for_each(series.high, take);
    hasBase = hasBase || isBars || series.style == Style::Histogram;
    for (std::size_t i = 0; plot.isStacked && i < std::min(stacks.size(), series.x.size()); ++i) {
      if (std::isfinite(series.x[i])) take(stacks[i] += series.x[i]);
    }
  }
  for (const PlotMarker& marker : plot.markers) {
    if (marker.kind == (isX ? PlotMarker::Kind::AtX : PlotMarker::Kind::AtY)) take(isX ? marker.x : marker.y);
  }
  return hasBase;
}

}  // namespace

PlotScale::PlotScale(const Plot& plot, Qt::Orientation direction) {
  const bool isX = direction == Qt::Horizontal;
  const PlotAxis& axis = isX ? plot.x : plot.y;
  isLog_ = axis.isLog;
  isWhole_ = axis.isWhole;

  double low = INFINITY;
  double high = -INFINITY;
  const bool hasBase = forEachValue(plot, isX, [&](double value) {
    if (!canShow(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  });
  if (low > high) low = high = isLog_ ? 1 : 0;
  if (hasBase) low = isLog_ ? low / 2 : std::min(low, 0.0);
  low_ = stretched(low);
  high_ = stretched(high);

  const double margin = high_ > low_ ? (high_ - low_) * (isX ? 0.02 : 0.06) : std::max(1.0, std::abs(low_) / 10);
  if (isLog_ || low != 0) low_ -= margin;
  high_ += margin;
  if (axis.low && canShow(*axis.low)) low_ = stretched(*axis.low);
  if (axis.high && canShow(*axis.high)) high_ = stretched(*axis.high);
  if (high_ <= low_) high_ = low_ + std::max(1.0, std::abs(low_) / 10);
}

void PlotScale::layOut(double from, double to) {
  from_ = from;
  to_ = to;
}

double PlotScale::stretched(double value) const {
  return isLog_ ? std::log10(value) : value;
}

bool PlotScale::canShow(double value) const {
  return std::isfinite(value) && (!isLog_ || value > 0);
}

bool PlotScale::contains(double value) const {
  return canShow(value) && stretched(value) >= low_ && stretched(value) <= high_;
}

double PlotScale::placeOf(double value) const {
  return canShow(value) ? from_ + (stretched(value) - low_) / (high_ - low_) * (to_ - from_) : from_;
}

double PlotScale::valueAt(double place) const {
  const double value = low_ + (place - from_) / (to_ - from_) * (high_ - low_);
  return isLog_ ? std::pow(10, value) : value;
}

std::vector<double> PlotScale::logTicks(double room) const {
  const double decadesApart = (high_ - low_) / room;
  std::vector<double> values;
  for (const double decade : lettering::multiples(std::ceil(decadesApart), std::floor(low_), high_)) {
    for (const int factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, decade);
      if ((factor == 1 || decadesApart < 0.33) && contains(value)) values.push_back(value);
    }
  }
  return values;
}

std::vector<PlotScale::Tick> PlotScale::ticks(double gap) const {
  const double room = std::max(2.0, std::abs(to_ - from_) / gap);
  std::vector<double> values = isLog_ ? logTicks(room) : std::vector<double>();
  int digits = 4;
  if (values.size() < 2) {
    const double low = isLog_ ? std::pow(10, low_) : low_;
    const double high = isLog_ ? std::pow(10, high_) : high_;
    double step = lettering::roundStep((high - low) / room);
    // One tick alone would not give the scale.
    if (lettering::multiples(step, low, high).size() < 2) step = lettering::roundStep(step / 2.6);
    if (isWhole_) step = std::max(step, 1.0);
    values = lettering::multiples(step, low, high);
    digits = std::clamp(static_cast<int>(std::log10(std::max(-low, high) / step)) + 2, digits, 15);
  }
  std::vector<Tick> ticks;
  ticks.reserve(values.size());
  for (const double value : values) ticks.push_back({value, lettering::number(value, digits)});
  return ticks;
}

}  // namespace framepeak
