#pragma once

#include <QAbstractTableModel>

#include "core/output/batch/batch.h"

namespace framepeak {

/// A row for each movie of a batch.
class BatchTable final : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// The other answers follow the count of events, in their order.
  enum Column { Name, Frames, Maxima, Events, Outcome = Events + kQuantities, Columns };

  using QAbstractTableModel::QAbstractTableModel;

  void setRows(std::vector<BatchRow> rows);
  void setRow(int number, const BatchRow& row);
  /// Marks the movie that is being worked on; -1 for none.
  void setRunning(int number);
  [[nodiscard]] const std::vector<BatchRow>& rows() const { return rows_; }
  /// Whether `column` has anything to show.
  [[nodiscard]] bool isFilled(int column) const;
  [[nodiscard]] int count(BatchRow::State state) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : Columns;
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  [[nodiscard]] QString outcomeOf(int number) const;

  std::vector<BatchRow> rows_;
  int running_ = -1;
};

}  // namespace framepeak
