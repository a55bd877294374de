#include "ui/views/advice_card.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <algorithm>

#include "ui/look.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {

AdviceCard::AdviceCard(Session& session)
    : session_(session), card_(new QWidget(this)), headline_(look::label()), finding_(look::label()) {
  constexpr int kMostOffers = 5;
  setAccessibleName(tr("Advice"));
  setMouseTracking(true);                  // Or the pane would not hear of the mouse.
  card_->setPalette(look::darkPalette());  // A bright card would flash as the movie plays.
  card_->setAutoFillBackground(true);
  card_->setCursor(Qt::ArrowCursor);
  card_->setAttribute(Qt::WA_NoMousePropagation);
  headline_->setObjectName("adviceHeadline");
  headline_->setFont(look::bold(font()));
  finding_->setObjectName("adviceFinding");
  finding_->setWordWrap(true);
  auto* column = new QVBoxLayout(card_);
  column->setContentsMargins(10, 7, 10, 8);
  column->setSpacing(4);
  column->addWidget(headline_);
  for (int i = 0; i < kMostOffers; ++i) {
    column->addWidget(buttons_.emplace_back(look::button({}, {})));
    connect(buttons_.back(), &QPushButton::clicked, this, [this, i] {
      const Offer offer = offers_.at(i);
      parentWidget()->setFocus();
      session_.analysis.set(offer.settings);
      session_.analysis.setFrame(offer.frame);
    });
  }
  column->addWidget(finding_);  // Last, so that no button moves from under the mouse when it arrives.
  connect(&session_.adviser, &Adviser::changed, this, &AdviceCard::refresh);
  connect(&session_.wholeRun, &WholeRun::changed, this, &AdviceCard::refresh);
  hide();
}

void AdviceCard::setCoversSum(bool coversSum) {
  coversSum_ = coversSum;
  refresh();
}

std::vector<AdviceCard::Offer> AdviceCard::offers() const {
  const Analysis& analysis = session_.analysis;
  std::vector<Offer> offers;
  // The adviser tries a few frames only. Once the whole movie is done, the next frame with maxima is known for sure.
  const bool knowsAll = session_.wholeRun.isCurrent();
  if (knowsAll) {
    const Overview& overview = session_.wholeRun.view()->overview;
    if (const auto next = overview.nextFrameWithPoints(analysis.frame())) {
      offers.push_back({tr("Go to frame %1").arg(*next + 1), counted(overview.counts()[*next], analysis.settings().job),
                        analysis.settings(), *next});
    }
  }
  const std::optional<Advice>& advice = session_.adviser.advice();
  if (!advice) return offers;
  for (const Remedy& remedy : advice->remedies) {
    if (knowsAll && remedy.kind == Remedy::Kind::OtherFrame) continue;
    Settings settings = remedy.settings;
    settings.molecules = analysis.settings().molecules;  // A trial leaves out what its job does not use.
    if (settings.findsMolecules()) settings.maxima = analysis.settings().maxima;
    offers.push_back({remedy.label(), remedy.mayBeNoise ? tr("may be noise") : counted(remedy.count, settings.job),
                      settings, remedy.frame});
  }
  return offers;
}

void AdviceCard::refresh() {
  const Adviser::Empty empty = session_.adviser.empty();
  setVisible(empty == Adviser::Empty::Movie || (empty == Adviser::Empty::Frame && !coversSum_));
  if (isHidden()) return;
  const Settings& settings = session_.analysis.settings();
  headline_->setText((empty == Adviser::Empty::Frame ? tr("No %1 in this frame")
                      : settings.region              ? tr("No %1 in the region")
                                                     : tr("No %1 in the whole movie"))
                         .arg(pluralOf(settings.job)));
  const std::optional<Advice>& advice = session_.adviser.advice();
  offers_ = offers();
  offers_.resize(std::min<std::size_t>(offers_.size(), buttons_.size()));
  QString finding = advice ? advice->finding() : QString();
  // The method's own notes say why it can serve no such movie.
  const auto& whole = session_.wholeRun.view();
  if (empty == Adviser::Empty::Movie && settings.findsMolecules() && whole && whole->report &&
      !whole->report->notes.isEmpty()) {
    finding = whole->report->notes.join(' ');
  } else if (advice && offers_.empty())
    finding += ' ' + tr("No other setting finds any. Is this the right movie and channel?");
  finding_->setText(finding);
  finding_->setVisible(advice.has_value());
  fitIn();
}

/// In a low pane, the least promising offers make way.
void AdviceCard::fitIn() {
  const int cardWidth = std::min(width() - 8, 46 * fontMetrics().horizontalAdvance('0'));
  const auto neededHeight = [&] {
    card_->layout()->invalidate();
    return card_->layout()->hasHeightForWidth() ? card_->heightForWidth(cardWidth) : card_->sizeHint().height();
  };
  for (int i = 0; i < buttons_.size(); ++i) buttons_[i]->setVisible(i < std::ssize(offers_));
  for (int i = 0; i < std::ssize(offers_); ++i) {
    const auto& [label, yield, settings, frame] = offers_[i];
    const QString line = QString("%1 (%2)").arg(label, yield);
    const bool fits = fontMetrics().horizontalAdvance(line) < cardWidth - 34;
    buttons_[i]->setText(fits ? line : QString("%1\n(%2)").arg(label, yield));
    look::describe(buttons_[i], label, line);
  }
  for (auto i = std::ssize(offers_) - 1; i > 0 && neededHeight() > height(); --i) buttons_[i]->hide();
  const int top = std::clamp(height() - neededHeight(), 0, height() / 5);
  card_->setGeometry((width() - cardWidth) / 2, top, cardWidth, neededHeight());
}

void AdviceCard::resizeEvent(QResizeEvent* /*event*/) {
  fitIn();
}

}  // namespace framepeak
