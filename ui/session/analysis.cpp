#include "ui/session/analysis.h"

#include <algorithm>
#include <utility>

#include "core/input/movie_units.h"

namespace framepeak {

Analysis::Analysis(const MovieOpener& movie, const DevicePicker& devices) : movie_(movie), devices_(devices) {
  connect(&devices, &DevicePicker::currentChanged, this, &Analysis::deviceChanged);
  connect(&movie, &MovieOpener::changed, this, [this](bool samePlace) {
    if (!samePlace) settings_.region.reset();
    if (!samePlace) filter_ = {};
    frame_ = samePlace ? nearestFrame(frame_) : 0;
    emit movieChanged(samePlace);
    calibrate(samePlace ? calibration_ : UserCalibration());
  });
}

void Analysis::set(const Settings& settings, bool dragging) {
  if (settings == settings_) return;
  settings_ = settings;
  frame_ = nearestFrame(frame_);
  emit settingsChanged(dragging);
}

void Analysis::change(const std::function<void(Settings&)>& edit) {
  Settings changed = settings_;
  edit(changed);
  set(changed);
}

void Analysis::setRegion(std::optional<Region> region) {
  change([&](Settings& settings) { settings.region = region; });
}

Settings Analysis::fitted() const {
  Settings fitted = settings_.forJob(settings_.job);
  if (movie_.get()) fitted.maxima.lag = std::min(fitted.maxima.lag, movie_.get()->frameCount() - 1);
  return fitted;
}

Setup Analysis::setup() const {
  return {.backends = &devices_.backends(),
          .device = devices_.current(),
          .movie = movie_.get(),
          .cache = movie_.cache(),
          .settings = fitted()};
}

void Analysis::calibrate(const UserCalibration& calibration) {
  calibration_ = calibration;
  const Units before = std::exchange(units_, unitsOf(movie_.get() ? movie_.get()->info() : MovieInfo(), calibration_));
  setFilter(filter_.converted(before, units_));
  emit unitsChanged();
}

void Analysis::setFilter(const EventFilter& filter) {
  if (std::exchange(filter_, filter) != filter) emit filterChanged();
}

int Analysis::resultFrames() const {
  return movie_.get() ? movie_.get()->frameCount() - fitted().maxima.lag : 0;
}

int Analysis::nearestFrame(int frame) const {
  return std::clamp(frame, 0, std::max(0, resultFrames() - 1));
}

void Analysis::setFrame(int frame) {
  if (nearestFrame(frame) == frame_) return;
  frame_ = nearestFrame(frame);
  emit frameChanged();
}

void Analysis::goTo(int frame, QPoint pixel, Closeness closeness) {
  setFrame(frame);
  emit pixelWanted(pixel, closeness);
}

}  // namespace framepeak
