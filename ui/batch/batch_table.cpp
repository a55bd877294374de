#include "ui/batch/batch_table.h"

#include <QTextDocument>

#include <algorithm>
#include <utility>

#include "core/input/folders.h"
#include "ui/figures/answer_plots.h"
#include "ui/look.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

const Answer* answerIn(const BatchRow& row, int column) {
  const bool isThere =
      column > BatchTable::Events && column < BatchTable::Outcome && row.hasCounts() && !row.answers.empty();
  return isThere ? &row.answers[column - BatchTable::Events] : nullptr;
}

}  // namespace

void BatchTable::setRows(std::vector<BatchRow> rows) {
  beginResetModel();
  rows_ = std::move(rows);
  running_ = -1;
  endResetModel();
}

void BatchTable::setRow(int number, const BatchRow& row) {
  rows_.at(number) = row;
  emit dataChanged(index(number, 0), index(number, Outcome));
}

void BatchTable::setRunning(int number) {
  for (const int row : {std::exchange(running_, number), number}) {
    if (hasIndex(row, Outcome)) emit dataChanged(index(row, Outcome), index(row, Outcome));
  }
}

bool BatchTable::isFilled(int column) const {
  if (column == Name || column == Outcome) return true;
  // The answers need the room.
  if (column < Events) return std::ranges::all_of(rows_, [](const BatchRow& row) { return row.answers.empty(); });
  return std::ranges::any_of(rows_, [=](const BatchRow& row) {
    const Answer* answer = answerIn(row, column);
    return column == Events ? row.events.has_value() : answer && answer->value;
  });
}

int BatchTable::count(BatchRow::State state) const {
  return static_cast<int>(std::ranges::count(rows_, state, &BatchRow::state));
}

int BatchTable::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QString BatchTable::outcomeOf(int number) const {
  const BatchRow& row = rows_[number];
  if (row.state == BatchRow::State::Waiting) return number == running_ ? tr("Running…") : QString();
  if (row.state == BatchRow::State::PassedOver) return tr("Passed over. %1").arg(row.error);
  if (row.state == BatchRow::State::Failed) {
    // The row names the movie already, and its whole path would push the cause out of sight.
    const QString folder = folderOf(row.inputs.value(0));
    return wording::withoutFlags(
        tr("Failed. %1").arg(folder.size() > 1 ? QString(row.error).remove(folder) : row.error));
  }
  return ((row.state == BatchRow::State::Done ? tr("Done.") : tr("Up to date.")) + ' ' +
          wording::withoutFlags(row.notes.join(' ')))
      .trimmed();
}

QVariant BatchTable::data(const QModelIndex& index, int role) const {
  const BatchRow& row = rows_[index.row()];
  const bool isCount = index.column() != Name && index.column() != Outcome;
  const bool hasFailed = row.state == BatchRow::State::Failed;
  if (role == Qt::TextAlignmentRole && isCount) return (Qt::AlignRight | Qt::AlignVCenter).toInt();
  if (role == Qt::ForegroundRole && hasFailed) return look::kRed;
  if (const Answer* answer = answerIn(row, index.column())) {
    return role == Qt::DisplayRole ? textOf(*answer) : role == Qt::ToolTipRole ? answer->note : QVariant();
  }
  if (role == Qt::ToolTipRole) {
    return Qt::convertFromPlainText((row.movie + '\n' + outcomeOf(index.row())).trimmed(), Qt::WhiteSpaceNormal);
  }
  if (role != Qt::DisplayRole) return {};
  if (!isCount) return index.column() == Name ? row.movie : outcomeOf(index.row());
  if (!row.hasCounts() || index.column() > Events) return {};
  if (index.column() == Events) return row.events ? look::count(*row.events) : QString();
  return look::count(index.column() == Frames ? row.frames : row.maxima);
}

QVariant BatchTable::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::TextAlignmentRole && section != Name && section != Outcome)
    return (Qt::AlignRight | Qt::AlignVCenter).toInt();
  if (role != Qt::DisplayRole) return {};
  if (section >= Events && section < Outcome) return titleOf(static_cast<Quantity>(section - Events));
  return QStringList{tr("Movie"), tr("Frames"), tr("Maxima")}.value(section, tr("Outcome"));
}

}  // namespace framepeak
