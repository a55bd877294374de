#include "ui/lab/kernel_report.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextBlock>

#include <algorithm>

#include "core/diagnostics/lab/kernel_checks.h"
#include "core/diagnostics/race_table.h"
#include "ui/look.h"

namespace framepeak {

KernelReport::KernelReport()
    : headline_(look::label()),
      showMark_(look::button(tr("Show the wrong marks"), tr("Show them in the panes, beside the right ones"))),
      details_(new QPlainTextEdit) {
  headline_->setAccessibleName(tr("Verdict"));
  headline_->setWordWrap(true);
  headline_->setFont(look::bold(font()));
  showMark_->setAutoDefault(false);
  details_->setAccessibleName(tr("Details"));
  details_->setReadOnly(true);
  details_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  details_->setMinimumHeight(3 * details_->fontMetrics().lineSpacing());
  details_->setMaximumHeight(11 * details_->fontMetrics().lineSpacing());
  auto* row = new QHBoxLayout;
  row->addWidget(headline_, 1);
  row->addWidget(showMark_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(row);
  column->addWidget(details_);

  connect(showMark_, &QPushButton::clicked, this, [this] { emit markWanted(mistake_); });
  connect(details_, &QPlainTextEdit::cursorPositionChanged, this, [this] {
    const int line = lineIn(details_->textCursor().block().text());
    if (line > 0 && details_->hasFocus()) emit lineClicked(line);
  });
}

void KernelReport::display(const QString& headline, const QColor& colour, const QString& details) {
  QPalette colours;
  if (colour.isValid())
    colours.setColor(QPalette::WindowText, look::blend(colour, palette().windowText().color(), 0.2));
  headline_->setPalette(colours);
  headline_->setText(headline);
  details_->setPlainText(details);
  details_->setVisible(!details.isEmpty());
  showMark_->hide();
}

void KernelReport::tell(const QString& text) {
  display(text, {}, {});
}

void KernelReport::showRow(const RaceRow& row) {
  if (row.matches) {
    return display(tr("✓ Right on the movie and on all %1 checks. Kernels alone: %2 ms.")
                       .arg(QString::number(kernelChecks().size()), row.kernels.text()),
                   look::kGreen, {});
  }
  const auto first = std::ranges::find_if(row.mistakes, &KernelMistake::hasWrongMark);
  const bool hasMark = first != row.mistakes.end();
  if (hasMark) mistake_ = *first;
  display(hasMark ? tr("✗ Wrong. %1").arg(mistake_.summary()) : tr("✗ It writes outside its buffers."), look::kRed,
          mistakesInWords(row));
  showMark_->setVisible(hasMark);
}

QList<int> KernelReport::showFailure(const KernelFailure& failure) {
  fileName_ = failure.contestant.options.variant;
  QStringList messages = failure.message.split('\n');
  const QString headline = messages.takeFirst();
  display("✗ " + headline, look::kRed, messages.join('\n'));
  QList<int> lines;
  for (const QString& message : std::as_const(messages)) {
    if (const int line = lineIn(message); line > 0 && message.contains("error")) lines << line;
  }
  return lines;
}

int KernelReport::lineIn(const QString& message) const {
  return QRegularExpression(QRegularExpression::escape(fileName_) + R"(:(\d+))").match(message).captured(1).toInt();
}

}  // namespace framepeak
