#include "ui/panels/messages.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "ui/look.h"

namespace framepeak {

Banner::Banner(const QString& name, const QColor& accent)
    : accent_(accent),
      text_(look::label()),
      more_(look::button(tr("More"), tr("Show all of these notes, or only the first"))),
      offer_(look::button({}, {})) {
  setAccessibleName(name);
  text_->setWordWrap(true);
  text_->setMinimumWidth(1);  // A long path must not widen the window.
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  text_->setFocusPolicy(Qt::NoFocus);
  QToolButton* dismiss = look::iconButton(look::Glyph::Close, tr("Dismiss"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 3, 6, 3);
  row->addWidget(text_, 1);
  row->addWidget(more_);
  row->addWidget(offer_);
  row->addWidget(dismiss);
  more_->setCheckable(true);
  connect(more_, &QPushButton::toggled, this, &Banner::showLines);
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  connect(offer_, &QPushButton::clicked, this, [this] {
    hide();
    std::exchange(accept_, nullptr)();
  });
  hide();
}

void Banner::tell(const QStringList& lines, const QString& offer, std::function<void()> accept) {
  lines_ = lines;
  more_->setChecked(false);
  showLines();
  setAccessibleDescription(lines.join('\n'));
  offer_->setText(offer);
  look::describe(offer_, offer, offer);
  offer_->setVisible(!offer.isEmpty());
  accept_ = std::move(accept);
  setVisible(!lines.isEmpty());
}

void Banner::showLines() {
  constexpr int kFolded = 2;
  constexpr int kUnfolded = 12;
  text_->setText(lines_.mid(0, more_->isChecked() ? kUnfolded : kFolded).join('\n'));
  more_->setText(tr("%1 more").arg(std::min<qsizetype>(lines_.size(), kUnfolded) - kFolded));
  more_->setVisible(lines_.size() > kFolded);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), look::blend(palette().window().color(), accent_, 0.2));
  painter.fillRect(0, 0, 4, height(), accent_);
}

ProgressStrip::ProgressStrip(Worker& worker) : label_(look::dimLabel()), bar_(new QProgressBar) {
  bar_->setTextVisible(false);
  bar_->setFixedSize(110, 10);
  QToolButton* cancel = look::iconButton(look::Glyph::Close, tr("Cancel"));
  cancel->setIconSize({12, 12});
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 0, 0, 0);
  row->addWidget(label_);
  row->addWidget(bar_);
  row->addWidget(cancel);
  hide();

  delay_.setSingleShot(true);
  delay_.setInterval(250);
  connect(&delay_, &QTimer::timeout, this, &QWidget::show);
  connect(cancel, &QToolButton::clicked, &worker, &Worker::cancel);
  connect(&worker, &Worker::progressChanged, this, [this, &worker] { refresh(worker.progress()); });
}

void ProgressStrip::refresh(const Progress& progress) {
  if (!progress.busy) {
    delay_.stop();
    hide();
    return;
  }
  label_->setText(progress.label);
  setAccessibleName(progress.label);
  bar_->setAccessibleName(progress.label);
  bar_->setRange(0, progress.total);
  bar_->setValue(progress.done);
  if (isHidden() && !delay_.isActive()) delay_.start();
}

}  // namespace framepeak
