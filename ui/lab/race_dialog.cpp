#include "ui/lab/race_dialog.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>

#include <algorithm>
#include <iterator>

#include "core/diagnostics/race_files.h"
#include "ui/lab/opencl_box.h"
#include "ui/lab/race_view.h"
#include "ui/lab/race_worker.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// In the order of the dropdown.
enum RaceKind { Devices, Variants, WorkGroups, FrameSizes, FrameCounts };

}  // namespace

RaceDialog::RaceDialog(Session& session, RaceWorker& racer, QWidget* parent)
    : QDialog(parent),
      session_(session),
      racer_(racer),
      kind_(new QComboBox),
      device_(new OpenClBox(session.devices)),
      start_(look::button(tr("Race again"), tr("Time each one on the open movie, with the present settings"))),
      view_(new RaceView(session)) {
  setWindowTitle(tr("Compare speed"));
  kind_->addItems(
      {tr("All devices"), tr("Kernel variants"), tr("Work-group sizes"), tr("Frame sizes"), tr("Numbers of frames")});
  look::describe(kind_, tr("What to race"),
                 tr("Race the devices, ways of doing the job on one of them, or more and more work"));
  QPushButton* open = look::button(tr("Add result files…"), tr("Show results from other computers in the same chart"));
  auto* controls = new QHBoxLayout;
  for (QWidget* each : QList<QWidget*>{kind_, device_, start_, new ProgressStrip(racer.worker())})
    controls->addWidget(each);
  controls->addStretch();
  controls->addWidget(open);
  auto* column = new QVBoxLayout(this);
  column->addLayout(controls);
  column->addWidget(view_, 1);
  start_->setDefault(true);
  look::resizeWithinScreen(this, {960, 560});

  connect(start_, &QPushButton::clicked, this, &RaceDialog::start);
  connect(open, &QPushButton::clicked, this, &RaceDialog::openResults);
  connect(kind_, &QComboBox::activated, this, &RaceDialog::start);
  connect(device_, &QComboBox::activated, this, &RaceDialog::start);
  connect(&racer.worker(), &Worker::progressChanged, this, &RaceDialog::refresh);
  connect(&session.movie, &MovieOpener::changed, this, &RaceDialog::refresh);
  connect(
      &session.devices, &DevicePicker::listChanged, this, [this] { waiting_ ? start() : refresh(); },
      Qt::QueuedConnection);
  refresh();
}

void RaceDialog::raceDevices() {
  show();
  raise();
  activateWindow();
  if (racer_.isRacingFor(this)) return;
  kind_->setCurrentIndex(Devices);
  view_->setMeasure(&RaceRow::withTransfer);  // As in the timing panel.
  start();
}

void RaceDialog::openResults() {
  const QStringList paths =
      QFileDialog::getOpenFileNames(isVisible() ? this : parentWidget(), tr("Open race results"),
                                    session_.saver.folder(), tr("Race results (*.csv *.json);;All files (*)"));
  if (paths.isEmpty()) return;
  waiting_ = false;
  racer_.release(this);
  openedFiles_ << paths;
  RaceRows own;
  std::ranges::copy_if(view_->race().rows, std::back_inserter(own),
                       [](const RaceRow& row) { return row.source.isEmpty(); });
  view_->setRace(readRaceFiles(openedFiles_, own));
  show();
  raise();
}

void RaceDialog::reject() {
  waiting_ = false;
  racer_.release(this);
  QDialog::reject();
}

void RaceDialog::start() {
  if (!session_.movie.isWhole()) return refresh();
  if (racer_.isRacingFor(this)) racer_.worker().cancel();
  openedFiles_.clear();
  view_->setRace({});
  waiting_ = session_.devices.isDiscovering();
  refresh();
  if (waiting_) return;

  const int kind = kind_->currentIndex();
  RaceRequest request{deviceContestants(session_.devices.list()), session_.movie.get(), session_.analysis.fitted()};
  request.options.sweep = kind == WorkGroups    ? Sweep::WorkGroup
                          : kind == FrameSizes  ? Sweep::Size
                          : kind == FrameCounts ? Sweep::Frames
                                                : Sweep::None;
  if (kind == Variants || kind == WorkGroups) {
    const std::optional<DeviceInfo> device = device_->device();
    if (!device) return view_->setPlaceholder(OpenClBox::absence());
    request.contestants = kind == Variants ? variantContestants(session_.devices.backends(), *device)
                                           : std::vector<Contestant>{{*device}};
  }
  racer_.start(this, std::move(request), [this](const Race& race, bool /*isFinished*/) { view_->setRace(race); });
}

void RaceDialog::refresh() {
  device_->setVisible(kind_->currentIndex() == Variants || kind_->currentIndex() == WorkGroups);
  kind_->setEnabled(session_.movie.isWhole());
  start_->setEnabled(session_.movie.isWhole() && !waiting_ && !racer_.isRacingFor(this));
  view_->setPlaceholder(waiting_                   ? tr("Waiting for the list of devices…")
                        : racer_.isRacingFor(this) ? tr("Timing a plain loop first, as the yardstick…")
                                                   : tr("Nothing has been timed."));
}

}  // namespace framepeak
