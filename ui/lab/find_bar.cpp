#include "ui/lab/find_bar.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

#include "core/base/text.h"
#include "ui/look.h"

namespace framepeak {

FindBar::FindBar(QPlainTextEdit& editor) : editor_(editor), words_(new QLineEdit), count_(look::dimLabel()) {
  look::describe(words_, Text::tr("Text to find"));
  look::describe(count_, Text::tr("Matches"));
  words_->setPlaceholderText(Text::tr("Find"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(words_, 1);
  row->addWidget(count_);
  const auto addButton = [&](look::Glyph glyph, const QString& name, const auto& act) {
    QToolButton* button = look::iconButton(glyph, name);
    row->addWidget(button);
    connect(button, &QToolButton::clicked, this, act);
  };
  addButton(look::Glyph::Up, Text::tr("Previous match (Shift+Enter)"), [this] { seek(QTextDocument::FindBackward); });
  addButton(look::Glyph::Down, Text::tr("Next match (Enter)"), [this] { seek({}); });
  addButton(look::Glyph::Close, Text::tr("Stop finding (Esc)"), [this] { leave(); });
  connect(words_, &QLineEdit::textEdited, this, [this] { seek({}, true); });
  hide();
}

void FindBar::open() {
  if (editor_.textCursor().hasSelection()) words_->setText(editor_.textCursor().selectedText());
  count_->clear();
  show();
  words_->selectAll();
  words_->setFocus();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) return leave();
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QWidget::keyPressEvent(event);
  seek(event->modifiers().testFlag(Qt::ShiftModifier) ? QTextDocument::FindBackward : QTextDocument::FindFlags());
}

void FindBar::seek(QTextDocument::FindFlags direction, bool mayStay) {
  const QString words = words_->text();
  const QTextDocument& text = *editor_.document();
  QTextCursor from = editor_.textCursor();
  if (mayStay) from.setPosition(from.selectionStart());
  QTextCursor found = text.find(words, from, direction);
  if (found.isNull()) found = text.find(words, direction ? text.characterCount() - 1 : 0, direction);
  editor_.setTextCursor(found.isNull() ? from : found);
  count_->setText(words.isEmpty() ? QString()
                                  : Text::tr("%1 found").arg(text.toPlainText().count(words, Qt::CaseInsensitive)));
}

void FindBar::leave() {
  hide();
  editor_.setFocus();
}

}  // namespace framepeak
