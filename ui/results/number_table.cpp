#include "ui/results/number_table.h"

#include <QLocale>

#include <algorithm>
#include <numeric>

#include "ui/look.h"

namespace framepeak {

void NumberTable::setContents(std::vector<Column> columns, int rows) {
  beginResetModel();
  columns_ = std::move(columns);
  rows_ = rows;
  order_.resize(sortedColumn_ >= 0 && sortedColumn_ < columnCount() ? rows : 0);
  std::iota(order_.begin(), order_.end(), 0);
  offered_ = 0;
  offerMore();
  endResetModel();
}

int NumberTable::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

bool NumberTable::canFetchMore(const QModelIndex& parent) const {
  return !parent.isValid() && offered_ < rows_;
}

void NumberTable::fetchMore(const QModelIndex& parent) {
  if (!canFetchMore(parent)) return;
  beginInsertRows({}, offered_, nextOffer() - 1);
  offerMore();
  endInsertRows();
}

QVariant NumberTable::data(const QModelIndex& cell, int role) const {
  if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
  if (role != Qt::DisplayRole) return {};
  const Column& column = columns_[cell.column()];
  const double number = column.number(rowAt(cell.row()));
  return column.decimals ? QLocale().toString(number, 'f', *column.decimals).remove(QLocale().groupSeparator())
                         : look::value(number, 5);
}

QVariant NumberTable::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section >= columnCount()) return {};
  return columns_[section].heading;
}

void NumberTable::sort(int column, Qt::SortOrder order) {
  sortedColumn_ = column;
  descending_ = order == Qt::DescendingOrder;
  setContents(columns_, rows_);
}

int NumberTable::nextOffer() const {
  return offered_ + std::min(rows_ - offered_, std::max(offered_, 500));
}

/// Sorts only as far as the rows on offer.
void NumberTable::offerMore() {
  const int sorted = offered_;
  offered_ = nextOffer();
  if (order_.empty()) return;
  const auto key = [this](int row) {
    const double number = columns_[sortedColumn_].number(row);
    return std::pair(descending_ ? -number : number, row);
  };
  std::partial_sort(order_.begin() + sorted, order_.begin() + offered_, order_.end(),
                    [&](int a, int b) { return key(a) < key(b); });
}

}  // namespace framepeak
