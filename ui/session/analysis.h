#pragma once

#include <QPoint>

#include "core/model/event_filter.h"
#include "ui/session/device_picker.h"
#include "ui/session/movie_opener.h"

namespace framepeak {

/// The settings and the frame on show. With the movie and the device, they are all that results depend on.
class Analysis final : public QObject {
  Q_OBJECT

 public:
  /// How far to zoom in on a pixel: until its surroundings can be made out, or until pixels show their numbers.
  enum class Closeness { Surroundings, Numbers };

  Analysis(const MovieOpener& movie, const DevicePicker& devices);

  /// `settings` must be valid. While `dragging`, more changes are about to follow.
  void set(const Settings& settings, bool dragging = false);
  void change(const std::function<void(Settings&)>& edit);
  void setRegion(std::optional<Region> region);
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// The job's own settings, with a lag that the open movie is long enough for.
  [[nodiscard]] Settings fitted() const;
  [[nodiscard]] Setup setup() const;
  [[nodiscard]] bool hasWholeMovie() const { return movie_.isWhole(); }

  /// `calibration` must be valid. It lasts until another input is opened.
  void calibrate(const UserCalibration& calibration);
  [[nodiscard]] const UserCalibration& calibration() const { return calibration_; }
  /// The movie's own numbers, with the user's in their place.
  [[nodiscard]] const Units& units() const { return units_; }

  /// The bounds are in units(), and follow them. They last until another input is opened.
  void setFilter(const EventFilter& filter);
  [[nodiscard]] const EventFilter& filter() const { return filter_; }

  /// Takes the nearest frame that has a result.
  void setFrame(int frame);
  /// Goes to `frame`, and has the panes zoom in on `pixel`.
  void goTo(int frame, QPoint pixel, Closeness closeness = Closeness::Numbers);
  [[nodiscard]] int frame() const { return frame_; }
  [[nodiscard]] int resultFrames() const;

 signals:
  /// Results so far are of another movie. See MovieOpener::changed.
  void movieChanged(bool samePlace);
  void deviceChanged();
  void settingsChanged(bool dragging);
  void unitsChanged();
  void filterChanged();
  void frameChanged();
  void pixelWanted(QPoint pixel, framepeak::Analysis::Closeness closeness);

 private:
  [[nodiscard]] int nearestFrame(int frame) const;

  const MovieOpener& movie_;
  const DevicePicker& devices_;
  Settings settings_;
  UserCalibration calibration_;
  Units units_;
  EventFilter filter_;
  int frame_ = 0;
};

}  // namespace framepeak
