#pragma once

#include <QWidget>

class QLabel;

namespace framepeak {

/// Controls side by side, in groups with a small caption above each.
class ControlRow : public QWidget {
 protected:
  ControlRow();

  /// Returns the caption, whose parent is the group. The spare room goes to a group that `stretches`.
  QLabel* addGroup(const QString& caption, const QList<QWidget*>& controls, bool stretches = false);
};

}  // namespace framepeak
