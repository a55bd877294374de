#pragma once

#include <QAbstractTableModel>

#include <functional>
#include <optional>
#include <vector>

namespace framepeak {

/// Numbers in rows that can be sorted. It hands a view a few rows at a time, as there may be a million.
class NumberTable final : public QAbstractTableModel {
 public:
  struct Column {
    QString heading;
    std::function<double(int row)> number;  ///< The row is counted before any sorting.
    std::optional<int> decimals;            ///< Without it, each number shows five digits.
  };

  using QAbstractTableModel::QAbstractTableModel;

  void setContents(std::vector<Column> columns, int rows);
  /// Which row stands at `place` after the sorting.
  [[nodiscard]] int rowAt(int place) const { return order_.empty() ? place : order_[place]; }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : offered_; }
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] bool canFetchMore(const QModelIndex& parent) const override;
  void fetchMore(const QModelIndex& parent) override;
  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  void sort(int column, Qt::SortOrder order) override;

 private:
  [[nodiscard]] int nextOffer() const;
  void offerMore();

  std::vector<Column> columns_;
  int rows_ = 0;
  int offered_ = 0;
  std::vector<int> order_;  // Empty while the rows are as they came.
  int sortedColumn_ = -1;
  bool descending_ = false;
};

}  // namespace framepeak
