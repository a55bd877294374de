#include "ui/panels/control_row.h"

#include <QBoxLayout>
#include <QLabel>

#include "ui/look.h"

namespace framepeak {

ControlRow::ControlRow() {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(8, 2, 6, 4);
  row->setSpacing(8);
}

QLabel* ControlRow::addGroup(const QString& caption, const QList<QWidget*>& controls, bool stretches) {
  auto* group = new QWidget;
  auto* grid = new QGridLayout(group);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(1);
  grid->setRowStretch(1, 1);
  QLabel* label = look::dimLabel(caption);
  label->setFont(look::scaled(font(), 0.9));
  label->setMinimumWidth(1);  // On a small screen, the controls come first.
  grid->addWidget(label, 0, 0, 1, -1);
  for (int i = 0; i < controls.size(); ++i) grid->addWidget(controls[i], 1, i);
  static_cast<QBoxLayout*>(layout())->addWidget(group, stretches ? 1 : 0);
  return label;
}

}  // namespace framepeak
