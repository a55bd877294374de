#pragma once

#include <QTimer>
#include <QWidget>

#include <array>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSlider;
class QSpinBox;
class QToolButton;

namespace framepeak {

struct Session;

/// Steps and plays through the frames, and picks the channel, slice and position where the data has several.
class FrameBar final : public QWidget {
  Q_OBJECT

 public:
  explicit FrameBar(Session& session);

  void setPlaying(bool playing);
  [[nodiscard]] bool isPlaying() const { return player_.isActive(); }
  /// Takes the nearest rate on offer.
  void setRate(int framesPerSecond);
  [[nodiscard]] int rate() const;
  void askForFrame();

 private:
  struct Axis {
    QLabel* label;
    QSpinBox* box;
  };

  Axis addAxis(QHBoxLayout* row, const QString& name, const QString& tip);
  void select();
  void playOn();
  void showFrame();
  void showMovie();
  void showRegion();

  Session& session_;
  QToolButton* play_;
  QComboBox* rate_;
  QSlider* slider_;
  QSpinBox* number_;
  QLabel* total_;
  QToolButton* region_;
  std::array<Axis, 3> axes_{};  // Channel, slice, position.
  QTimer player_;
};

}  // namespace framepeak
