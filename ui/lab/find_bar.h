#pragma once

#include <QTextDocument>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace framepeak {

/// Finds text in an editor while it is typed. It is hidden until open() is called.
class FindBar final : public QWidget {
 public:
  explicit FindBar(QPlainTextEdit& editor);

  /// Starts with the editor's selection, if there is one.
  void open();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// Goes round at the ends. `mayStay` lets the present match count.
  void seek(QTextDocument::FindFlags direction, bool mayStay = false);
  void leave();

  QPlainTextEdit& editor_;
  QLineEdit* words_;
  QLabel* count_;
};

}  // namespace framepeak
