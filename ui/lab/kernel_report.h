#pragma once

#include <QWidget>

#include "core/diagnostics/race.h"

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace framepeak {

/// How the last try went: right, wrong with its mistakes, or failed with the compiler's messages.
class KernelReport final : public QWidget {
  Q_OBJECT

 public:
  KernelReport();

  void tell(const QString& text);
  void showRow(const RaceRow& row);
  /// Returns the lines of the file that the compiler found errors in.
  QList<int> showFailure(const KernelFailure& failure);

 signals:
  void lineClicked(int line);
  void markWanted(const framepeak::KernelMistake& mistake);

 private:
  void display(const QString& headline, const QColor& colour, const QString& details);
  /// The line of the file that a line of the compiler's messages speaks of, or 0.
  [[nodiscard]] int lineIn(const QString& message) const;

  QLabel* headline_;
  QPushButton* showMark_;
  QPlainTextEdit* details_;
  QString fileName_;
  KernelMistake mistake_;
};

}  // namespace framepeak
