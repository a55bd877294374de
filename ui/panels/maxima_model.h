#pragma once

#include <QAbstractTableModel>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ui/look.h"
#include "ui/session/results.h"

namespace framepeak {

/// One frame's maxima as a table. It hands a view a few rows at a time, as a dense frame has a million.
class MaximaModel final : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  void setView(std::shared_ptr<const FrameView> view) {
    beginResetModel();
    view_ = std::move(view);
    order_.clear();
    offered_ = 0;
    offerMore();
    endResetModel();
  }

  [[nodiscard]] QPoint pixelIn(int row) const { return {maximumIn(row).x, maximumIn(row).y}; }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : offered_; }
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 3; }
  [[nodiscard]] bool canFetchMore(const QModelIndex& parent) const override {
    return !parent.isValid() && offered_ < total();
  }
  void fetchMore(const QModelIndex& parent) override {
    if (!canFetchMore(parent)) return;
    beginInsertRows({}, offered_, nextOffer() - 1);
    offerMore();
    endInsertRows();
  }

  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
    if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    return role == Qt::DisplayRole ? look::value(numberOf(maximumIn(cell.row()), cell.column()), 5) : QVariant();
  }
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{"x", "y", tr("Value")}.value(section);
  }

  /// Column -1 is reading order.
  void sort(int column, Qt::SortOrder order) override {
    column_ = column;
    descending_ = order == Qt::DescendingOrder;
    setView(view_);
  }

 private:
  [[nodiscard]] int total() const { return view_ ? static_cast<int>(view_->preview.maxima.size()) : 0; }
  [[nodiscard]] int nextOffer() const { return offered_ + std::min(total() - offered_, std::max(offered_, 500)); }
  [[nodiscard]] const Maximum& maximumIn(int row) const {
    return view_->preview.maxima[column_ < 0 ? row : order_[row]];
  }
  [[nodiscard]] double numberOf(const Maximum& maximum, int column) const {
    return column == 0 ? maximum.x : column == 1 ? maximum.y : view_->preview.value(maximum.sum);
  }

  /// Sorts only as far as the rows on offer.
  void offerMore() {
    const int sorted = offered_;
    offered_ = nextOffer();
    if (column_ < 0) return;
    if (sorted == 0) {
      order_.resize(total());
      std::iota(order_.begin(), order_.end(), 0);
    }
    const auto key = [this](int index) {
      const double number = numberOf(view_->preview.maxima[index], column_);
      return std::pair(descending_ ? -number : number, index);
    };
    std::partial_sort(order_.begin() + sorted, order_.begin() + offered_, order_.end(),
                      [&](int a, int b) { return key(a) < key(b); });
  }

  std::shared_ptr<const FrameView> view_;
  std::vector<int> order_;
  int offered_ = 0;
  int column_ = -1;
  bool descending_ = false;
};

}  // namespace framepeak
