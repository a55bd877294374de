#include "core/model/event_columns.h"

namespace framepeak {
namespace {

using enum EventColumn::Measure;

double uncertaintyOf(const Event& event, const Units& units) {
  return units.across(event.uncertainty);
}

/// Counts are shown as the camera gave them, but its own offset is no photons.
double offsetOf(const Event& event, const Units& units) {
  return units.gain ? units.light(event.background - event.darkLevel) : event.background;
}

constexpr EventColumn kColumns[] = {
    {"frame", Whole, 9, [](const Event& e, const Units&) { return e.frame + 1.0; }},
    {"x", Length, 8, [](const Event& e, const Units& units) { return units.alongX(e.correctedX()); }},
    {"y", Length, 8, [](const Event& e, const Units& units) { return units.alongY(e.correctedY()); }},
    {"sigma", Length, 5, [](const Event& e, const Units& units) { return units.across(e.width); }},
    {"intensity", Light, 6, [](const Event& e, const Units& units) { return units.light(e.intensity); }},
    {"uncertainty", Length, 5, uncertaintyOf},
    {"snr", Ratio, 4, [](const Event& e, const Units&) { return double{e.significance}; }},
    {"direction", Whole, 1, [](const Event& e, const Units&) { return e.rises ? 1.0 : -1.0; }},
    {"offset", Light, 5, offsetOf},
    {"bkgstd", Light, 4, [](const Event& e, const Units& units) { return units.light(e.backgroundNoise); }},
    {"uncertainty_xy", Length, 5, uncertaintyOf, true},
    {"detections", Whole, 9, [](const Event& e, const Units&) { return static_cast<double>(e.detections); }},
};

}  // namespace

QString EventColumn::heading(const Units& units) const {
  if (measure == Length) return QString("%1 [%2]").arg(name, units.lengthUnit());
  if (measure == Light) return QString("%1 [%2]").arg(name, units.gain ? "photon" : "ADU");
  return name;
}

std::span<const EventColumn> eventColumns() {
  return kColumns;
}

}  // namespace framepeak
