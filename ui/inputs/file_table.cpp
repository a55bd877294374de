#include "ui/inputs/file_table.h"

#include <QGuiApplication>
#include <QPalette>

#include "core/input/names/name_pattern.h"
#include "ui/look.h"

namespace framepeak {

void FileTable::show(const MovieInfo& info) {
  beginResetModel();
  roles_ = info.fileRoles;
  leftOut_ = info.leftOut;
  folderLevels_ = depthOfPattern(info.selection.pattern);
  endResetModel();
}

int FileTable::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(roles_.size() + leftOut_.size());
}

QVariant FileTable::data(const QModelIndex& index, int role) const {
  const QString leftOut = leftOutAt(index.row());
  if (role == Qt::ForegroundRole && !leftOut.isEmpty()) return QGuiApplication::palette().placeholderText();
  if (role == Qt::ToolTipRole && !leftOut.isEmpty()) return tr("Double-click to read this series instead");
  if (role != Qt::DisplayRole) return {};
  if (index.column() == File) {
    return (leftOut.isEmpty() ? roles_[index.row()].path : leftOut).section('/', -1 - folderLevels_);
  }
  if (!leftOut.isEmpty()) return index.column() == Times ? tr("left out") : QString();
  const FileRole& file = roles_[index.row()];
  const FileRole::Range range = QList{file.times, file.channels, file.slices, file.positions}[index.column() - Times];
  if (range.first == range.last) return look::count(range.first);
  return tr("%1 to %2").arg(look::count(range.first), look::count(range.last));
}

QVariant FileTable::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
  return QStringList{tr("File"), tr("Time point"), tr("Channel"), tr("Slice"), tr("Position")}.value(section);
}

}  // namespace framepeak
