#pragma once

#include <array>

#include "ui/views/pane.h"

class QAbstractButton;

namespace framepeak {

class AdviceCard;
struct Session;
struct ShownPanes;

/// The original, the difference and the maxima side by side, with one zoom, pan and crosshair.
class Panes final : public QWidget {
  Q_OBJECT

 public:
  explicit Panes(Session& session);

  [[nodiscard]] Viewport& viewport() { return viewport_; }
  void zoom(double factor);
  void setTool(PaneTool tool);

  void setRings(bool rings);
  void setColours(ColourScheme colours);
  void setSummed(bool summed);
  [[nodiscard]] bool isSummed() const { return summed_; }
  void changeContrast(double factor);
  void resetContrast();

  /// The values under the crosshair, or a hint on what the mouse does.
  [[nodiscard]] QString readout() const;
  /// The zoom, contrast and colours as they stand, for a figure.
  [[nodiscard]] ShownPanes shown() const;

 signals:
  void readoutChanged();
  /// The user has picked something to follow through time.
  void traceWanted();

 private:
  [[nodiscard]] QWidget* makeSwitch();
  void showAll();
  void showPane(int pane);
  void showMarks();
  [[nodiscard]] PaneKind kindIn(int pane) const;
  [[nodiscard]] double& boostOf(int pane);
  void setBoost(int pane, double boost);

  // In panes_picking.cpp.
  void pick(int pane, QPointF point);
  void takeLine(int pane, const QLineF& line);
  void takeRectangle(const QRect& pixels);

  Session& session_;
  Viewport viewport_;
  std::array<double, 5> boosts_{1, 1, 1, 1, 1};  // For each PaneKind.
  PaneTool tool_ = PaneTool::Move;
  std::optional<QPointF> lineStart_;  // Of a line that is made with two clicks.
  ColourScheme colours_ = ColourScheme::Dark;
  bool rings_ = true;
  bool summed_ = false;
  std::array<Pane*, 3> panes_{};
  std::array<QAbstractButton*, 2> switches_{};
  AdviceCard* advice_;
};

}  // namespace framepeak
