#include "ui/results/speed_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

#include "core/diagnostics/race_standings.h"
#include "core/engine/device_words.h"
#include "ui/lab/race_plots.h"
#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

enum Column { Device, Bar, Speed, Standing, Besides, ColumnCount };

/// Draws the share from 0 to 1 that a cell holds.
class BarDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QRectF bar = option.rect.adjusted(4, 3, -4, -3);
    bar.setWidth(bar.width() * index.data(Qt::UserRole).toDouble());
    painter->fillRect(bar, look::kBlue);
  }
};

QString standingOf(const RaceRow& row, const RaceRow& fastest, const RaceRows& all) {
  if (all.size() < 2) return {};
  const auto isBehind = [&](const RaceRow& each) { return isClearlyFaster(fastest.withTransfer, each.withTransfer); };
  if (!isBehind(row))
    return std::ranges::count_if(all, isBehind) + 1 < std::ssize(all) ? Text::tr("tied") : Text::tr("fastest");
  return Text::tr("takes %1× as long")
      .arg(look::value(row.withTransfer.median.total / fastest.withTransfer.median.total, 2));
}

QString besidesOf(const Speeds::Row& row, Job job) {
  QStringList parts;
  if (row.timed && job == Job::Maxima && row.device.isOpenCl() && !row.device.sharesMemory) {
    parts << Text::tr("%1 without the upload").arg(framesASecond(*row.timed, row.timed->resident.median.total));
  }
  QStringList once;
  const auto add = [&](const QString& name, double milliseconds) {
    if (milliseconds >= 1) once << name + ' ' + look::duration(milliseconds);
  };
  add(Text::tr("compiling"), row.firstRun.compile);
  add(Text::tr("reading"), row.firstRun.read);
  add(job == Job::Molecules ? Text::tr("calibration") : Text::tr("noise fit"), row.firstRun.noise);
  if (!once.isEmpty()) parts << Text::tr("Once: %1").arg(once.join(", "));
  return parts.join("  ·  ");
}

}  // namespace

SpeedTable::SpeedTable() {
  look::describe(
      this, Text::tr("Speeds"),
      Text::tr("Each device runs the race's laps: the same frames, from the computer's memory to the "
               "results.\nThe slowest and the fastest lap are in brackets. What is spent once is left out."));
  setColumnCount(ColumnCount);
  setHeaderHidden(true);
  setRootIsDecorated(false);
  setFrameShape(QFrame::NoFrame);
  setSelectionMode(NoSelection);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setItemDelegateForColumn(Bar, new BarDelegate(this));
  viewport()->setAutoFillBackground(false);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setMinimumHeight(fontMetrics().height() + 2);
  setColumnWidth(Bar, 8 * fontMetrics().height());
  for (const Column column : {Device, Speed, Standing})
    header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
}

void SpeedTable::showRows(const Session& session) {
  clear();
  RaceRows timed;
  for (const Speeds::Row& row : session.speeds.rows()) {
    if (row.timed) timed.push_back(*row.timed);
  }
  const auto fastest =
      std::ranges::min_element(timed, {}, [](const RaceRow& row) { return row.withTransfer.median.total; });
  const DeviceList& list = session.devices.list();
  const QStringList labels = deviceLabels(list);
  for (const Speeds::Row& row : session.speeds.rows()) {
    auto* item = new QTreeWidgetItem(this);
    item->setText(Device,
                  labels.value(std::ranges::find(list.devices, row.device.id, &DeviceInfo::id) - list.devices.begin()));
    if (row.device.id == session.devices.current().id) item->setFont(Device, look::bold(font()));
    item->setText(Besides, row.problem.isEmpty() ? besidesOf(row, session.analysis.settings().job) : row.problem);
    item->setForeground(Besides, palette().placeholderText());
    if (!row.timed) {
      item->setText(Speed, row.problem.isEmpty() ? Text::tr("timing…") : Text::tr("not timed"));
      continue;
    }
    const Laps& laps = row.timed->withTransfer;
    item->setData(Bar, Qt::UserRole, fastest->withTransfer.median.total / laps.median.total);
    item->setText(Speed, Text::tr("%1 frames a second (%2–%3)  ")
                             .arg(framesASecond(*row.timed, laps.median.total), framesASecond(*row.timed, laps.slowest),
                                  framesASecond(*row.timed, laps.fastest)));
    item->setText(Standing, standingOf(*row.timed, *fastest, timed) + "  ");
  }
  if (topLevelItemCount() == 1 && std::ranges::count_if(list.devices, &DeviceInfo::usable) > 1) {
    auto* hint = new QTreeWidgetItem(this, {Text::tr("Pick another device, and it gets a row here.")});
    hint->setFirstColumnSpanned(true);
    hint->setForeground(Device, palette().placeholderText());
  }
}

}  // namespace framepeak
