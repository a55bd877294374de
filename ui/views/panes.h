#pragma once

#include "ui/views/pane.h"

class QAbstractButton;

namespace framepeak {

struct Session;

/// The original, the difference and the maxima side by side, with one zoom, pan and crosshair.
class Panes final : public QWidget {
  Q_OBJECT

 public:
  explicit Panes(Session& session);

  [[nodiscard]] Viewport& viewport() { return viewport_; }
  void zoom(double factor);
  /// Zooms in on `pixel` and puts the crosshair there.
  void goTo(QPoint pixel);

  void setRings(bool rings);
  void setSummed(bool summed);
  [[nodiscard]] bool isSummed() const { return summed_; }
  void changeGain(double factor);
  void resetGain();

  /// The values under the crosshair, or a hint on what the mouse does.
  [[nodiscard]] QString readout() const;
  /// The panes as they stand, labelled, on white for a report; null while there is no frame.
  [[nodiscard]] QImage figure() const;

 signals:
  void summedChanged(bool summed);
  void readoutChanged();

 private:
  void showAll();
  void showPane(int pane);
  [[nodiscard]] Picture::Kind kindIn(int pane) const;
  [[nodiscard]] double& gainOf(int pane);
  void setGain(int pane, double gain);

  Session& session_;
  Viewport viewport_;
  std::shared_ptr<const FrameView> frame_;
  std::array<double, 4> gains_{1, 1, 1, 1};  // For each Picture::Kind.
  bool rings_ = true;
  bool summed_ = false;
  std::array<Pane*, 3> panes_;
  std::array<QAbstractButton*, 2> switches_;
};

}  // namespace framepeak
