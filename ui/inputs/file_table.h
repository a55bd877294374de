#pragma once

#include <QAbstractTableModel>

#include "core/input/movie.h"

namespace framepeak {

/// A row for each file that is read, in the order of reading, and then one for each that is left out.
class FileTable final : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Column { File, Times, Channel, Slice, Position, Columns };

  using QAbstractTableModel::QAbstractTableModel;

  void show(const MovieInfo& info);
  /// Empty unless that row is of a file that is left out.
  [[nodiscard]] QString leftOutAt(int row) const { return leftOut_.value(row - roles_.size()); }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : Columns;
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  QList<FileRole> roles_;
  QStringList leftOut_;
  int folderLevels_ = 0;  ///< How many folders the pattern names, and so the table too.
};

}  // namespace framepeak
