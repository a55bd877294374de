#pragma once

#include <QWidget>

#include "core/diagnostics/race.h"

namespace framepeak {

/// A race as bars on one scale: for each contestant the stages of a run, with and without the transfer.
class RaceChart final : public QWidget {
  Q_OBJECT

 public:
  RaceChart();

  void setRace(const Race& race);
  [[nodiscard]] const Race& race() const { return race_; }
  /// The chart on white under `caption`, for a report.
  [[nodiscard]] QImage picture(const QString& caption) const;

 signals:
  void sourceWanted(const QString& variant);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] int line() const { return fontMetrics().height() + 3; }
  [[nodiscard]] QRect rowArea(int index, int chartWidth) const;
  [[nodiscard]] QRect sourceLink(const QRect& row) const;
  [[nodiscard]] const RaceRow* linkAt(QPoint point) const;
  void paint(QPainter& painter, int chartWidth, const QPalette& colours, bool withLinks) const;
  void paintLegend(QPainter& painter, int chartWidth, const QPalette& colours) const;
  void paintLaps(QPainter& painter, const QRect& area, const QString& name, const Laps& laps,
                 const QPalette& colours) const;

  Race race_;
  double longestMs_ = 0;
};

}  // namespace framepeak
