#pragma once

#include <QJsonObject>
#include <QTimer>

#include "ui/session/ruler.h"

namespace framepeak {

/// Keeps what the user has set for each movie, and brings it back when that movie is opened again: the settings with
/// the region, the calibration, the filter and the line. It is stored with the user's own files, never beside the
/// movie.
class KeptWork final : public QObject {
 public:
  KeptWork(const MovieOpener& movie, Analysis& analysis, Ruler& ruler, Messages& messages);
  ~KeptWork() override { save(); }

  /// The last calibration of another movie that has the open one's size; empty if there was none.
  [[nodiscard]] const UserCalibration& calibrationOnOffer() const { return onOffer_; }
  /// Whether the open movie came with work of its own.
  [[nodiscard]] bool wasRestored() const { return wasRestored_; }
  void forgetAll();

 private:
  void turnToMovie();
  void restore(const QJsonObject& work);
  void noteChange();
  void save();

  const MovieOpener& movie_;
  Analysis& analysis_;
  Ruler& ruler_;
  Messages& messages_;
  QString key_;   // Of the movie that the work belongs to.
  QString size_;  // Its width and height.
  QJsonObject unsaved_;
  UserCalibration onOffer_;
  bool wasRestored_ = false;
  QTimer rest_;  // A dragged slider must not write to the disk at every step.
};

}  // namespace framepeak
