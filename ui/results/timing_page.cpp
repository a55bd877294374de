// The speed of each device that has been tried, and where the time of the last run through the whole movie went.
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include <array>

#include "core/engine/device_words.h"
#include "ui/look.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/results/speed_table.h"
#include "ui/results/time_account.h"

namespace framepeak {
namespace {

QBrush brushFor(TimeAccount::Stage stage, const QPalette& palette) {
  if (stage == TimeAccount::Stage::Overlap) return {palette.windowText().color(), Qt::BDiagPattern};
  const std::array<QColor, 10> colours{look::kRed, look::kPink, look::kOrange, 0x8fd0f5, look::kGreen,
                                       0x2a6fb0,   0x8a63c9,    0xe3d54a,      0x7b8089, 0xb4b9c1};
  return colours.at(static_cast<int>(stage));
}

/// The stages end to end, over the sum that they make. Whatever sticks out past the wall time is their overlap.
class TimeSum final : public QWidget {
 public:
  TimeSum() {
    setAccessibleName(Text::tr("Timing"));
    setFixedHeight(kBarHeight + 8 + 2 * fontMetrics().height());
  }

  void setAccount(TimeAccount account) {
    account_ = std::move(account);
    QStringList terms;
    QStringList meanings;
    for (const TimeAccount::Entry& entry : account_.entries) {
      terms << entry.name + ' ' + account_.text(entry.milliseconds);
      meanings << entry.name + ": " + entry.meaning;
    }
    setAccessibleDescription(
        terms.isEmpty() ? QString() : terms.join(", ") + Text::tr("; wall time %1").arg(account_.text(account_.wall)));
    setToolTip(meanings.join('\n'));
    update();
  }
  [[nodiscard]] const TimeAccount& account() const { return account_; }

 private:
  static constexpr int kBarHeight = 14;

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(0, 0, width(), kBarHeight, palette().mid());
    if (account_.entries.empty()) return;
    paintBar(painter);
    paintSum(painter);
  }

  void paintBar(QPainter& painter) const {
    const double perMillisecond = width() / (account_.wall - std::min(0.0, account_.entries.back().milliseconds));
    double left = 0;
    for (const TimeAccount::Entry& entry : account_.entries) {
      const QRectF piece(left, 0, entry.milliseconds * perMillisecond, kBarHeight);
      painter.fillRect(piece.normalized(), brushFor(entry.stage, palette()));
      left = piece.right();
    }
  }

  void paintSum(QPainter& painter) const {
    const int line = fontMetrics().height();
    const int top = kBarHeight + 6;
    const int digit = fontMetrics().horizontalAdvance('0');
    const int swatch = line * 2 / 3;
    const int pitch = std::min(17 * digit, width() / static_cast<int>(account_.entries.size() + 1));
    int left = 0;
    const auto paintTerm = [&](const QString& sign, const QString& name, int indent, double milliseconds) {
      painter.setPen(palette().placeholderText().color());
      painter.drawText(QRect(left - 3 * digit, top + line, 3 * digit - 2, line), Qt::AlignCenter, sign);
      painter.drawText(QRect(left + indent, top, pitch, line), Qt::AlignVCenter, name);
      painter.setPen(palette().windowText().color());
      painter.drawText(QRect(left, top + line, pitch, line), Qt::AlignVCenter, account_.text(std::abs(milliseconds)));
      left += pitch;
    };
    for (const TimeAccount::Entry& entry : account_.entries) {
      painter.fillRect(left, top + (line - swatch) / 2, swatch, swatch, brushFor(entry.stage, palette()));
      paintTerm(entry.milliseconds < 0 ? "−" : "+", entry.name, swatch + 4, entry.milliseconds);
    }
    painter.setFont(look::bold(font()));
    paintTerm("=", Text::tr("Wall time"), 0, account_.wall);
  }

  TimeAccount account_;
};

class TimingPage final : public ResultPage {
 public:
  explicit TimingPage(Session& session) : ResultPage(session) {
    save_->setText(Text::tr("Save"));
    look::describe(save_, Text::tr("Save the timing"), Text::tr("Save these times as a figure or a table"));
    save_->setAutoRaise(true);
    save_->setFocusPolicy(Qt::TabFocus);
    save_->setPopupMode(QToolButton::InstantPopup);
    save_->setMenu(new QMenu(save_));
    save_->menu()->addAction(Text::tr("As a &figure…"), this,
                             [this] { savePlotFigure(session_, this, plot(), "timing"); });
    save_->menu()->addAction(Text::tr("As &CSV…"), this, [this] { savePlotCsv(session_, this, plot(), "timing"); });
    device_->setObjectName("timedDevice");
    device_->setFont(look::bold(font()));
    facts_->setObjectName("timingFacts");
    verdict_->setWordWrap(false);
    verdict_->setAlignment(Qt::AlignVCenter);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* heading = new QHBoxLayout;
    heading->setSpacing(4);
    heading->addWidget(facts_);
    heading->addWidget(device_);
    heading->addSpacing(6);
    heading->addWidget(verdict_, 1);
    heading->addWidget(save_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 2, 4, 0);
    column->setSpacing(1);
    column->addWidget(speeds_, 1);
    column->addLayout(heading);
    column->addWidget(sum_);
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.speeds, &Speeds::changed);
    refreshOn(session.devices, &DevicePicker::listChanged);
  }

 private:
  void refresh() override {
    const auto& view = session_.wholeRun.view();
    const RunReport* run = view && view->report ? &*view->report : nullptr;
    sum_->setAccount(run ? accountFor(*run) : TimeAccount());
    verdict_->setText(sum_->account().verdict);
    save_->setEnabled(run != nullptr);
    // Times are shown only with the name of the device that made them.
    device_->setText(run ? plainName(run->device) : QString());
    facts_->setText(!run                 ? Text::tr("The times appear once the whole movie has been analysed.")
                    : run->wasRemembered ? Text::tr("Last run, reusing earlier fits, on")
                    : run->wasResident   ? Text::tr("Last run, with the frames already on")
                                         : Text::tr("Last run, on"));
    speeds_->showRows(session_);
    session_.speeds.fillIn();
  }

  [[nodiscard]] Plot plot() const {
    Plot plot{.title = Text::tr("Timing on %1").arg(device_->text()),
              .x = {Text::tr("time"), "ms"},
              .y = {Text::tr("stage")}};
    PlotSeries& times = plot.series.emplace_back(PlotSeries{Text::tr("time"), PlotSeries::Style::Bars});
    const auto add = [&](const QString& name, double milliseconds) {
      plot.rows << (milliseconds < 0 ? Text::tr("%1 (taken off)").arg(name) : name);
      times.x.push_back(std::abs(milliseconds));
      times.labels << sum_->account().text(milliseconds);
    };
    for (const TimeAccount::Entry& entry : sum_->account().entries) add(entry.name, entry.milliseconds);
    add(Text::tr("Wall time"), sum_->account().wall);
    return plot;
  }

  SpeedTable* speeds_ = new SpeedTable;
  QLabel* device_ = look::label();
  QLabel* facts_ = look::dimLabel();
  QToolButton* save_ = new QToolButton;
  TimeSum* sum_ = new TimeSum;
  QLabel* verdict_ = factsLabel("verdict");
};

}  // namespace

ResultPage* timingPage(Session& session) {
  return new TimingPage(session);
}

}  // namespace framepeak
