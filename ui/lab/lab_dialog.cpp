#include "ui/lab/lab_dialog.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QSplitter>
#include <QWindow>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/lab/kernel_editor.h"
#include "ui/lab/kernel_page.h"
#include "ui/lab/kernel_report.h"
#include "ui/lab/opencl_box.h"
#include "ui/lab/race_view.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// For each entry of the dropdown.
constexpr std::array kSweeps{Sweep::None, Sweep::None, Sweep::WorkGroup, Sweep::Size, Sweep::Frames};
constexpr int kWithLessons = 1;
constexpr int kMostTries = 8;

bool isLesson(const Contestant& contestant) {
  return std::ranges::count(lessons(), contestant.kernel) > 0;
}

/// The ladder comes first and in its order, then the tries, and then Framepeak's own code.
std::pair<int, QString> placeInChart(const RaceRow& row) {
  if (isLesson(row.contestant)) return {0, row.contestant.options.variant};
  return {row.contestant.kernel ? 1 : 2, {}};
}

}  // namespace

LabDialog::LabDialog(Session& session, RaceWorker& racer, QWidget* parent)
    : QDialog(parent, Qt::Window),
      session_(session),
      racer_(racer),
      page_(new KernelPage(session)),
      report_(new KernelReport),
      view_(new RaceView(session)),
      kind_(new QComboBox),
      device_(new OpenClBox(session.devices)),
      threshold_(new WholeField(tr("Kernel's threshold"), tr("The argument `threshold` of your kernel"))),
      back_(look::button(tr("Restore the panes"),
                         tr("Go back to the movie, settings and frame from before the wrong mark"))),
      tries_(page_->results().tries) {
  setWindowTitle(tr("Kernel lab"));
  kind_->addItems(
      {tr("This file"), tr("With all lessons"), tr("Work-group sizes"), tr("Frame sizes"), tr("Numbers of frames")});
  look::describe(kind_, tr("What to race"),
                 tr("Race this file once, beside the lessons, or again and again in a sweep"));
  threshold_->setRange(-65'536, 65'535);
  threshold_->setValue(kLabThreshold);
  threshold_->setPrefix(tr("threshold "));
  QPushButton* start = look::button(tr("Run (F5)"), tr("Build the kernel, check it, and race it"));
  start->setShortcut(Qt::Key_F5);
  start->setFont(look::bold(font()));
  back_->hide();
  look::setWidthInDigits(device_, 10, 60);
  look::setWidthInDigits(kind_, 10, 30);

  auto* controls = new QHBoxLayout;
  for (QWidget* each : QList<QWidget*>{start, kind_, device_, threshold_}) controls->addWidget(each);
  controls->addStretch();
  auto* results = new QWidget;
  auto* column = new QVBoxLayout(results);
  column->setContentsMargins({});
  column->addLayout(controls);
  column->addWidget(new ProgressStrip(racer.worker()), 0, Qt::AlignLeft);
  column->addWidget(report_);
  column->addWidget(back_, 0, Qt::AlignRight);
  column->addWidget(view_, 1);
  auto* splitter = new QSplitter;
  splitter->addWidget(page_);
  splitter->addWidget(results);
  splitter->setChildrenCollapsible(false);
  splitter->setHandleWidth(10);
  splitter->setSizes({700, 600});
  (new QVBoxLayout(this))->addWidget(splitter);
  look::resizeWithinScreen(this, {1340, 700});
  // Unlike a dialog it can go behind the main window, whose panes it would cover on a laptop.
  create();
  windowHandle()->setTransientParent(nullptr);
  setAttribute(Qt::WA_QuitOnClose, false);
  for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);

  const auto invite = [this] {
    page_->editor().markLines({});
    report_->tell(tr("Press F5 to build, check and race the kernel."));
  };
  invite();
  view_->setPlaceholder(tr("Each try gets a bar here, beside Framepeak's own kernel and the built-in CPU."));
  view_->setRace({.rows = page_->results().rows});
  page_->editor().setFocus();
  connect(start, &QPushButton::clicked, this, &LabDialog::run);
  connect(back_, &QPushButton::clicked, this, &LabDialog::goBack);
  // The settings of the lab must not be kept as those of the movie that is left.
  connect(&session.movie, &MovieOpener::opening, this, &LabDialog::goBack);
  connect(page_, &KernelPage::turned, this, invite);
  connect(page_, &KernelPage::reloaded, this, [this] {
    if (isVisible()) run();
  });
  connect(report_, &KernelReport::lineClicked, &page_->editor(), &KernelEditor::goToLine);
  connect(report_, &KernelReport::markWanted, this, [this](const KernelMistake& mistake) {
    wrongMark_.show(mistake, last_.movie);
    back_->show();
  });
  connect(
      &session.devices, &DevicePicker::listChanged, this,
      [this] {
        if (waiting_) run();
      },
      Qt::QueuedConnection);
  connect(&racer.worker(), &Worker::progressChanged, this, [this] {
    if (!racer_.isRacingFor(this) && std::exchange(awaitsVerdict_, false)) report_->tell(tr("Cancelled."));
  });
}

void LabDialog::reject() {
  waiting_ = false;
  page_->keepDraft();
  racer_.release(this);
  goBack();
  QDialog::reject();
}

void LabDialog::keyPressEvent(QKeyEvent* event) {
  // A dialog would close, which nobody expects of an editor.
  if (event->key() != Qt::Key_Escape) return QDialog::keyPressEvent(event);
  if (racer_.isRacingFor(this)) racer_.worker().cancel();
}

std::shared_ptr<const Movie> LabDialog::movieToRace() {
  std::shared_ptr<const Movie> movie = wrongMark_.usersMovie();
  if (movie && movie->frameCount() > 1 &&
      (movie->shape().type == SampleType::UInt16 || movie->shape().type == SampleType::UInt8)) {
    return movie;
  }
  if (!sample_) sample_ = openMovie({"sample:blinking"});
  return sample_;
}

std::vector<Contestant> LabDialog::contestants(const Contestant& own) const {
  std::vector<Contestant> others{{own.device}};
  if (last_.options.sweep != Sweep::WorkGroup) others.push_back({session_.devices.backends().builtInCpu});
  if (kind_->currentIndex() == kWithLessons) {
    for (const KernelFile& lesson : lessons()) others.push_back(kernelContestant(own.device, lesson));
  }
  std::erase_if(others, [&](const Contestant& other) {
    return other.kernel == own.kernel || std::ranges::any_of(earlierRows_, [&](const RaceRow& row) {
             return row.contestant.device.id == other.device.id && row.contestant.kernel == other.kernel;
           });
  });
  others.insert(others.begin(), own);
  return others;
}

void LabDialog::run() {
  page_->keepDraft();
  page_->editor().markLines({});
  waiting_ = session_.devices.isDiscovering();
  if (waiting_) return report_->tell(tr("Waiting for the list of devices…"));
  const std::optional<DeviceInfo> device = device_->device();
  if (!device) return report_->tell(OpenClBox::absence());

  threshold_->interpretText();
  RaceRequest request{{}, movieToRace(), labSettings(threshold_->value())};
  request.options.sweep = kSweeps.at(kind_->currentIndex());
  // An eighth of the usual work keeps a try on a laptop to a few seconds.
  if (device->type != DeviceType::DiscreteGpu) request.options.mostPixels /= 8;
  const bool isSameWork = request.movie == last_.movie && request.settings == last_.settings &&
                          request.options.sweep == Sweep::None && last_.options.sweep == Sweep::None &&
                          last_.contestants.front().device.id == device->id;
  const auto isTry = [](const RaceRow& row) { return placeInChart(row).first == 1; };
  // Tries from the last time stay until chart() can tell whether their work was the same. Their rivals run again.
  const bool isFirst = !last_.movie && request.options.sweep == Sweep::None;
  earlierRows_ = isSameWork || isFirst ? view_->race().rows : RaceRows();
  if (isFirst)
    std::erase_if(earlierRows_,
                  [&](const RaceRow& row) { return !isTry(row) || row.contestant.device.id != device->id; });
  if (std::ranges::count_if(earlierRows_, isTry) >= kMostTries)
    earlierRows_.erase(std::ranges::find_if(earlierRows_, isTry));
  if (!isSameWork) view_->setRace({.rows = earlierRows_});
  const Contestant own = kernelContestant(*device, page_->kernel());
  std::erase_if(earlierRows_, [&](const RaceRow& row) { return isLesson(own) && row.contestant.kernel == own.kernel; });
  last_ = std::move(request);
  last_.contestants = contestants(own);
  ++tries_;
  racer_.start(this, last_, [this, own](const Race& race, bool isFinished) {
    if (awaitsVerdict_) giveVerdict(race, own, isFinished);
    chart(race, own);
  });
  report_->tell(tr("Building, checking and racing %1…").arg(own.options.variant));
  awaitsVerdict_ = true;
}

void LabDialog::giveVerdict(const Race& race, const Contestant& own, bool isFinished) {
  const auto isOwn = [&](const auto& entry) { return entry.contestant.kernel == own.kernel; };
  auto row = std::ranges::find_if(race.rows, [&](const RaceRow& each) { return isOwn(each) && !each.matches; });
  // In a sweep, a kernel that is right so far may still go wrong.
  if (row == race.rows.end() && (isFinished || last_.options.sweep == Sweep::None))
    row = std::ranges::find_if(race.rows, isOwn);

  if (const auto failure = std::ranges::find_if(race.failures, isOwn); failure != race.failures.end()) {
    const QList<int> lines = report_->showFailure(*failure);
    page_->editor().markLines(lines);
    if (!lines.isEmpty() && page_->kernel() == own.kernel) page_->editor().goToLine(lines.front());
  } else if (row != race.rows.end()) {
    report_->showRow(*row);
  } else if (isFinished) {
    report_->tell(race.notes.join('\n'));
  } else {
    return;
  }
  awaitsVerdict_ = false;
}

void LabDialog::chart(Race race, const Contestant& own) {
  for (RaceRow& row : race.rows) {
    if (row.contestant.kernel != own.kernel || last_.options.sweep != Sweep::None || isLesson(own)) continue;
    row.contestant.options.variant += tr(" (try %1)").arg(tries_);
  }
  if (!race.rows.empty()) {
    std::erase_if(earlierRows_, [&](const RaceRow& row) { return !row.work.isSameAs(race.rows.front().work); });
  }
  race.rows.insert(race.rows.begin(), earlierRows_.begin(), earlierRows_.end());
  std::ranges::stable_sort(race.rows, {}, placeInChart);
  for (const KernelFailure& failure : race.failures) {
    if (failure.contestant.kernel != own.kernel) race.notes << failure.message;
  }
  if (const auto movie = wrongMark_.usersMovie(); movie && movie != sample_ && last_.movie == sample_) {
    race.notes << tr("The lab needs two or more unsigned frames of 8 or 16 bits, so it uses sample:blinking.");
  }
  view_->setRace(race);
  page_->keepResults({race.rows, tries_});
}

void LabDialog::goBack() {
  back_->hide();
  wrongMark_.restore();
}

}  // namespace framepeak
