#pragma once

#include <QPlainTextEdit>

namespace framepeak {

class KernelColours;

/// An editor for OpenCL C, with syntax colours, line numbers, and lines marked as faulty.
class KernelEditor final : public QPlainTextEdit {
  Q_OBJECT

 public:
  KernelEditor();

  /// Lines count from 1, as a compiler's do.
  void goToLine(int line);
  void markLines(const QList<int>& lines);
  /// Unlike setPlainText(), it can be undone, and the view stays where it is.
  void replaceText(const QString& text);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QTextCursor cursorAt(int line) const;
  void fitGutter();
  void paintGutter();

  QWidget* gutter_;
  KernelColours* colours_;
};

}  // namespace framepeak
