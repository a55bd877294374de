#pragma once

#include <QWidget>

#include <optional>

namespace framepeak {

struct Session;

/// Plots the maxima and the RMS of every frame, and the brightness of the traced pixel. A click goes to that frame.
class Timeline final : public QWidget {
  Q_OBJECT

 public:
  explicit Timeline(Session& session);

  [[nodiscard]] double positionOf(int frame) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] int laneCount() const;
  [[nodiscard]] QRect plotArea() const;
  [[nodiscard]] QRect lane(int index) const;
  void paintPlots(QPainter& painter) const;
  void paintAxis(QPainter& painter) const;
  void paintCaptions(QPainter& painter) const;
  template <class Value>
  void paintSeries(QPainter& painter, int index, const std::vector<Value>& values, const QColor& colour,
                   bool fromZero) const;
  void redraw();

  Session& session_;
  QPixmap plots_;  // Kept, so that a step costs the same in a movie of any length.
};

}  // namespace framepeak
