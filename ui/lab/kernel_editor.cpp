#include "ui/lab/kernel_editor.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>

#include "ui/lab/kernel_colours.h"
#include "ui/look.h"

namespace framepeak {

KernelEditor::KernelEditor() : gutter_(new QWidget(this)), colours_(new KernelColours(this)) {
  setAccessibleName(tr("Kernel editor"));
  setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::blockCountChanged, this, &KernelEditor::fitGutter);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
  fitGutter();
}

QTextCursor KernelEditor::cursorAt(int line) const {
  return QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
}

void KernelEditor::goToLine(int line) {
  setTextCursor(cursorAt(line));
  centerCursor();
  setFocus();
}

void KernelEditor::markLines(const QList<int>& lines) {
  QTextCharFormat format;
  format.setBackground(look::blend(palette().base().color(), look::kRed, 0.25));
  format.setProperty(QTextFormat::FullWidthSelection, true);
  QList<QTextEdit::ExtraSelection> marks;
  for (const int line : lines) marks.append({cursorAt(line), format});
  setExtraSelections(marks);
}

void KernelEditor::replaceText(const QString& text) {
  const int line = textCursor().blockNumber() + 1;
  const int scrolled = verticalScrollBar()->value();
  QTextCursor all(document());
  all.select(QTextCursor::Document);
  all.insertText(text);
  setTextCursor(cursorAt(line));
  verticalScrollBar()->setValue(scrolled);
}

bool KernelEditor::eventFilter(QObject* watched, QEvent* event) {
  if (watched != gutter_ || event->type() != QEvent::Paint) return QPlainTextEdit::eventFilter(watched, event);
  paintGutter();
  return true;
}

void KernelEditor::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) colours_->rehighlight();
}

void KernelEditor::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  fitGutter();
}

void KernelEditor::keyPressEvent(QKeyEvent* event) {
  if (isReadOnly() || (event->modifiers() & ~Qt::KeypadModifier) != 0) return QPlainTextEdit::keyPressEvent(event);
  if (event->key() == Qt::Key_Tab && !textCursor().hasSelection()) return insertPlainText("  ");
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QPlainTextEdit::keyPressEvent(event);
  const QString before = textCursor().block().text().left(textCursor().positionInBlock());
  static const QRegularExpression indent(R"(^\s*)");
  insertPlainText('\n' + indent.match(before).captured() + (before.endsWith('{') ? "  " : ""));
  ensureCursorVisible();
}

void KernelEditor::fitGutter() {
  const int gutterWidth = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99)) + "  ");
  setViewportMargins(gutterWidth, 0, 0, 0);
  gutter_->setGeometry(QRect(contentsRect().topLeft(), QSize(gutterWidth, viewport()->height())));
}

void KernelEditor::paintGutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), palette().window());
  painter.setPen(palette().placeholderText().color());
  painter.setFont(font());
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
    if (top > gutter_->height()) break;
    painter.drawText(QRectF(0, top, gutter_->width() - fontMetrics().averageCharWidth(), fontMetrics().height()),
                     Qt::AlignRight, QString::number(block.blockNumber() + 1));
  }
}

}  // namespace framepeak
