#include "core/analysis/profile.h"

#include "core/analysis/statistics.h"

namespace framepeak {
namespace {

/// How far along the line a point lies, if it is in the band.
std::optional<double> placeAlong(const QLineF& line, double length, double thickness, QPointF point) {
  const QPointF from = point - line.p1();
  const double along = (from.x() * line.dx() + from.y() * line.dy()) / length;
  const double across = (from.y() * line.dx() - from.x() * line.dy()) / length;
  const bool isInside = along >= 0 && along <= length && across >= -thickness / 2 && across < thickness / 2;
  return isInside ? std::optional(along) : std::nullopt;
}

}  // namespace

Curve profileOfPicture(const std::function<double(int x, int y)>& cell, QSize cells, const QLineF& line,
                       double thickness) {
  struct Step {
    double along = 0;
    double value = 0;
    int count = 0;
  };
  const double length = line.length();
  if (length == 0) return {};
  std::vector<Step> steps(static_cast<std::size_t>(length) + 1);
  const QRect around =
      QRectF(line.p1(), line.p2()).normalized().adjusted(-thickness, -thickness, thickness, thickness).toAlignedRect() &
      QRect({0, 0}, cells);
  for (int y = around.top(); y <= around.bottom(); ++y) {
    for (int x = around.left(); x <= around.right(); ++x) {
      const std::optional<double> along = placeAlong(line, length, thickness, {x + 0.5, y + 0.5});
      if (!along || !std::isfinite(cell(x, y))) continue;
      Step& step = steps[static_cast<std::size_t>(*along)];
      step = {step.along + *along, step.value + cell(x, y), step.count + 1};
    }
  }
  Curve profile;
  for (const Step& step : steps) {
    if (step.count == 0) continue;
    profile.x.push_back(step.along / step.count / length);
    profile.y.push_back(step.value / step.count);
  }
  return profile;
}

EventProfile profileOfEvents(std::span<const Event> events, const QLineF& line, double thickness) {
  constexpr double kMostBins = 400;
  const double length = line.length();
  if (length == 0) return {};
  EventProfile profile;
  for (const Event& event : events) {
    const std::optional<double> along = placeAlong(line, length, thickness, {event.correctedX(), event.correctedY()});
    if (along) profile.places.push_back({*along / length, event.uncertainty / length});
  }
  const double usual =
      profile.places.empty() ? 0 : valueAtShare(profile.places, &EventProfile::Place::uncertainty, 0.5);
  const auto bins = static_cast<int>(std::clamp(1 / std::max(0.7 * usual, 1e-9), 10.0, kMostBins));
  profile.counts.y.resize(bins);
  for (int bin = 0; bin < bins; ++bin) profile.counts.x.push_back((bin + 0.5) / bins);
  for (const auto& place : profile.places) ++profile.counts.y[std::min(static_cast<int>(place.along * bins), bins - 1)];
  return profile;
}

}  // namespace framepeak
