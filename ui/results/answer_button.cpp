#include "ui/results/answer_button.h"

#include <QPainter>

#include "ui/figures/answer_plots.h"
#include "ui/look.h"

namespace framepeak {

AnswerButton::AnswerButton(Quantity quantity) : quantity_(quantity) {
  look::describe(this, titleOf(quantity));
  setCheckable(true);
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  look::setWidthInDigits(this, 24, 28);
}

void AnswerButton::setAnswer(const Answer* answer) {
  setText(answer ? textOf(*answer) : "…");
  setToolTip(answer && !answer->value ? answer->note : meaningOf(quantity_));
  setAccessibleDescription(text() + ' ' + toolTip());
}

QSize AnswerButton::sizeHint() const {
  return {27 * fontMetrics().horizontalAdvance('0'), fontMetrics().height() + 4};
}

void AnswerButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor accent = palette().highlight().color();
  painter.setPen(isChecked() || hasFocus() ? QPen(accent, 1, isChecked() ? Qt::SolidLine : Qt::DashLine)
                                           : QPen(Qt::NoPen));
  painter.setBrush(look::blend(palette().base().color(), accent, isChecked() ? 0.2 : underMouse() ? 0.1 : 0));
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);

  const QRect inside = rect().adjusted(6, 0, -6, 0);
  painter.setPen(palette().windowText().color());
  painter.drawText(inside, Qt::AlignVCenter, titleOf(quantity_));
  // A long value gives up its boldness before it would run into the name.
  const int room = inside.width() - fontMetrics().horizontalAdvance(titleOf(quantity_) + ' ');
  if (QFontMetrics(look::bold(font())).horizontalAdvance(text()) <= room) painter.setFont(look::bold(font()));
  painter.drawText(inside, Qt::AlignVCenter | Qt::AlignRight,
                   painter.fontMetrics().elidedText(text(), Qt::ElideRight, room));
}

}  // namespace framepeak
