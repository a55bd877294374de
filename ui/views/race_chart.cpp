#include "ui/views/race_chart.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/look.h"

namespace framepeak {
namespace {

constexpr int kMargin = 14;

/// Writes `text` at the left of `area`, and takes the room that it used from `area`.
void write(QPainter& painter, QRect& area, const QString& text, const QColor& colour) {
  const QString fitted = painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width());
  painter.setPen(colour);
  painter.drawText(area, Qt::AlignVCenter, fitted);
  area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(fitted) + 14);
}

}  // namespace

RaceChart::RaceChart() {
  setAccessibleName(tr("Race results"));
  setMouseTracking(true);
  setMinimumWidth(760);
}

void RaceChart::setRace(const Race& race) {
  race_ = race;
  longestMs_ = 1e-3;
  for (const RaceRow& row : race_.rows) {
    for (const Laps& laps : {row.withTransfer, row.resident}) {
      longestMs_ = std::max({longestMs_, laps.slowest, laps.median.upload + laps.median.kernel + laps.median.download});
    }
  }
  setAccessibleDescription(race_.rows.empty() ? QString() : raceTable(race_));
  setMinimumHeight(rowArea(static_cast<int>(race_.rows.size()), 0).top());
  update();
}

QRect RaceChart::rowArea(int index, int chartWidth) const {
  const int rowHeight = 4 * line() + 16;
  return {kMargin, 2 * line() + 8 + index * rowHeight, chartWidth - 2 * kMargin, rowHeight};
}

QRect RaceChart::sourceLink(const QRect& row) const {
  const int linkWidth = fontMetrics().horizontalAdvance(tr("Source"));
  return {row.right() - linkWidth, row.top() + 6, linkWidth + 1, line()};
}

const RaceRow* RaceChart::linkAt(QPoint point) const {
  for (int i = 0; i < static_cast<int>(race_.rows.size()); ++i) {
    const RaceRow& row = race_.rows[i];
    if (row.contestant.device.isOpenCl() && sourceLink(rowArea(i, width())).contains(point)) return &row;
  }
  return nullptr;
}

void RaceChart::mouseMoveEvent(QMouseEvent* event) {
  setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void RaceChart::mousePressEvent(QMouseEvent* event) {
  if (const RaceRow* row = linkAt(event->pos())) emit sourceWanted(row->contestant.options.variant);
}

void RaceChart::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (!race_.rows.empty()) paint(painter, width(), palette(), true);
}

QImage RaceChart::picture(const QString& caption) const {
  constexpr int kWidth = 1000;
  constexpr int kRatio = 2;
  QRect captionBox(kMargin, minimumHeight() + 6, kWidth - 2 * kMargin, 0);
  captionBox.setHeight(fontMetrics().boundingRect(captionBox, Qt::TextWordWrap, caption).height() + kMargin);
  QImage sheet(QSize(kWidth, captionBox.bottom()) * kRatio, QImage::Format_RGB32);
  sheet.fill(Qt::white);
  QPainter painter(&sheet);
  painter.scale(kRatio, kRatio);
  painter.setFont(look::fixedSize(font()));
  paint(painter, kWidth, look::lightPalette(), false);
  painter.setPen(Qt::black);
  painter.drawText(captionBox, Qt::TextWordWrap, caption);
  painter.end();
  return sheet;
}

void RaceChart::paint(QPainter& painter, int chartWidth, const QPalette& colours, bool withLinks) const {
  paintLegend(painter, chartWidth, colours);
  const QFont plain = painter.font();
  const QColor dim = colours.placeholderText().color();
  for (int i = 0; i < static_cast<int>(race_.rows.size()); ++i) {
    const RaceRow& row = race_.rows[i];
    const QRect area = rowArea(i, chartWidth);
    painter.fillRect(area.left(), area.top(), area.width(), 1, colours.mid());
    const auto lineAt = [&](int index) {
      return QRect(area.left(), area.top() + 6 + index * line(), area.width(), line());
    };

    QRect heading = lineAt(0).adjusted(0, 0, -sourceLink(area).width() - 8, 0);
    painter.setFont(look::bold(plain));
    write(painter, heading, painter.fontMetrics().elidedText(row.label(), Qt::ElideMiddle, area.width() * 2 / 5),
          colours.text().color());
    painter.setFont(plain);
    write(painter, heading, row.matches ? tr("✓ identical") : tr("✗ different result"),
          row.matches ? look::kGreen : look::kRed);
    write(painter, heading,
          tr("kernel at %1% of its %2 GB/s")
              .arg(look::value(100 * row.bandwidthShare, 2), look::value(row.bandwidth / 1e9, 3)),
          dim);
    if (row.contestant.device.isOpenCl()) {
      write(painter, heading, tr("compile %1").arg(look::duration(row.compileMs)), dim);
      if (QRect link = sourceLink(area).adjusted(0, 0, 4, 0); withLinks)
        write(painter, link, tr("Source"), look::kBlue);
    }
    paintLaps(painter, lineAt(1), tr("including transfer"), row.withTransfer, colours);
    paintLaps(painter, lineAt(2), tr("already on the device"), row.resident, colours);
    QRect verdict = lineAt(3);
    write(painter, verdict, row.verdict, colours.text().color());
  }
}

void RaceChart::paintLegend(QPainter& painter, int chartWidth, const QPalette& colours) const {
  QRect area(kMargin, 6, chartWidth - 2 * kMargin, line());
  QRect reference = area;
  write(painter, reference,
        tr("%1 frames of %2 × %3. A plain one-thread C++ loop takes %4; each speed-up is over that.")
            .arg(look::count(race_.frames.count), QString::number(race_.shape.width),
                 QString::number(race_.shape.height), look::duration(race_.plainLoopMs)),
        colours.text().color());
  area.translate(0, line());
  const QList<std::pair<QString, QColor>> keys{
      {tr("upload"), look::kBlue},
      {tr("kernel"), look::kOrange},
      {tr("download"), look::kGreen},
      {tr("wall time: median, with fastest to slowest"), colours.mid().color()}};
  for (const auto& [name, colour] : keys) {
    painter.fillRect(area.left(), area.center().y() - 4, 10, 10, colour);
    area.setLeft(area.left() + 15);
    write(painter, area, name, colours.placeholderText().color());
  }
}

void RaceChart::paintLaps(QPainter& painter, const QRect& area, const QString& name, const Laps& laps,
                          const QPalette& colours) const {
  const int digit = fontMetrics().horizontalAdvance('0');
  const QRectF track = area.adjusted(20 * digit, 2, -40 * digit, -2);
  const double perMs = track.width() / longestMs_;
  const Timing& median = laps.median;
  painter.fillRect(QRectF(track.topLeft(), QSizeF(std::max(1.0, median.total * perMs), track.height())), colours.mid());
  double left = track.left();
  for (const auto& [time, colour] : {std::pair(median.upload, look::kBlue), std::pair(median.kernel, look::kOrange),
                                     std::pair(median.download, look::kGreen)}) {
    painter.fillRect(QRectF(left, track.top() + 2, time * perMs, track.height() - 4), colour);
    left += time * perMs;
  }
  const double from = track.left() + laps.fastest * perMs;
  const double to = track.left() + laps.slowest * perMs;
  const double middle = track.center().y();
  painter.setPen(colours.text().color());
  painter.drawLines(QList{QLineF(from, middle, to, middle), QLineF(from, middle - 3, from, middle + 3),
                          QLineF(to, middle - 3, to, middle + 3)});

  constexpr int kRight = Qt::AlignRight | Qt::AlignVCenter;
  painter.drawText(area.adjusted(0, 0, -30 * digit, 0), kRight, look::duration(median.total));
  painter.drawText(area, kRight, tr("%1×").arg(look::value(laps.speedUp, 3)));
  painter.setPen(colours.placeholderText().color());
  painter.drawText(area, Qt::AlignVCenter, name);
  painter.drawText(area.adjusted(area.width() - 29 * digit, 0, 0, 0), Qt::AlignVCenter,
                   tr("(%1 to %2)").arg(look::duration(laps.fastest), look::duration(laps.slowest)));
}

}  // namespace framepeak
