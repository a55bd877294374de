#include "ui/dialogs/race_dialog.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "ui/dialogs/reports.h"
#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"
#include "ui/views/race_chart.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

enum RaceKind { Devices, Variants, WorkGroups };

}  // namespace

RaceDialog::RaceDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      kind_(new QComboBox),
      device_(new QComboBox),
      start_(look::button(tr("Race again"), tr("Time each one on the open movie, with the present settings"))),
      status_(look::dimLabel()),
      chart_(new RaceChart),
      notes_(look::dimLabel()) {
  setWindowTitle(tr("Compare speed"));
  kind_->addItems({tr("All devices"), tr("Kernel variants"), tr("Work-group sizes")});
  look::describe(kind_, tr("What to race"), tr("Race the devices, or ways of doing the job on one OpenCL device"));
  look::describe(device_, tr("OpenCL device"), tr("The device on which the variants or sizes race"));
  device_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  device_->setMinimumContentsLength(26);
  notes_->setWordWrap(true);
  auto* controls = new QHBoxLayout;
  for (QWidget* each : QList<QWidget*>{kind_, device_, start_, status_}) controls->addWidget(each);
  controls->addStretch();
  controls->addWidget(new ProgressStrip(worker_));
  auto* scroll = new QScrollArea;
  scroll->setWidget(chart_);
  scroll->setWidgetResizable(true);
  scroll->setAccessibleName(tr("Race chart"));

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  savers_ = {look::button(tr("Save as CSV…"), tr("Save the times as a table, with the hardware and drivers")),
             look::button(tr("Save as PNG…"), tr("Save the chart as a picture, with the hardware and drivers"))};
  for (QPushButton* saver : savers_) buttons->addButton(saver, QDialogButtonBox::ActionRole);
  QPushButton* source = look::button(tr("Kernel source"), tr("Read the OpenCL code of each variant"));
  buttons->addButton(source, QDialogButtonBox::HelpRole);
  auto* column = new QVBoxLayout(this);
  column->addLayout(controls);
  column->addWidget(scroll, 1);
  column->addWidget(notes_);
  column->addWidget(buttons);
  start_->setDefault(true);
  resize(960, 620);

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(start_, &QPushButton::clicked, this, &RaceDialog::start);
  connect(kind_, &QComboBox::activated, this, &RaceDialog::start);
  connect(device_, &QComboBox::activated, this, &RaceDialog::start);
  connect(source, &QPushButton::clicked, this, [this] { showKernelSource(session_, {}, this); });
  connect(chart_, &RaceChart::sourceWanted, this,
          [this](const QString& name) { showKernelSource(session_, name, this); });
  connect(savers_[0], &QPushButton::clicked, this, [this] {
    const QString path = session_.saver.askPath(this, session_.movie.stem() + "_race", "csv");
    if (!path.isEmpty()) session_.saver.save(path, raceCsv(chart_->race()));
  });
  connect(savers_[1], &QPushButton::clicked, this, &RaceDialog::savePicture);
  connect(&worker_, &Worker::failed, this, [this](const Error& error) {
    notes_->setText(error.message());
    refresh();
  });
  connect(&worker_, &Worker::progressChanged, this, [this] {
    session_.quiet.set(worker_.progress().busy);
    refresh();
  });
  connect(&session_.devices, &DevicePicker::listChanged, this, &RaceDialog::showDevices);
  showDevices();
}

void RaceDialog::raceDevices() {
  show();
  raise();
  activateWindow();
  if (session_.quiet.isOn()) return;
  kind_->setCurrentIndex(Devices);
  start();
}

void RaceDialog::reject() {
  waiting_ = false;
  worker_.cancel();
  QDialog::reject();
}

void RaceDialog::start() {
  worker_.cancel();
  chart_->setRace({});
  notes_->clear();
  waiting_ = session_.devices.isDiscovering();
  if (!waiting_ && session_.movie.isWhole()) {
    racedMovie_ = session_.movie.get()->info().name;
    if (kind_->currentIndex() == Devices) {
      race(deviceContestants(session_.devices.list()));
    } else if (device_->count() == 0) {
      notes_->setText(tr("This race needs an OpenCL device, and there is none. See Devices ▸ Device details."));
    } else {
      const DeviceInfo& device = session_.devices.list().devices.at(device_->currentData().toInt());
      race(kind_->currentIndex() == Variants ? variantContestants(session_.devices.backends(), device)
                                             : workGroupContestants(device));
    }
  }
  refresh();
}

void RaceDialog::race(const std::vector<Contestant>& contestants) {
  session_.quiet.set(true);  // Other work on the same cores or card would make the times unfair.
  worker_.post(tr("Racing"), [this, contestants, setup = session_.analysis.setup()](const Worker::Ticket& ticket) {
    session_.quiet.waitUntilIdle(ticket.stop());
    const auto show = [&](const Race& soFar) {
      ticket.reply([this, soFar] {
        chart_->setRace(soFar);
        notes_->setText(soFar.notes.join('\n'));
        refresh();
      });
    };
    show(runRace(*setup.backends, contestants, setup.movie, setup.settings,
                 {.control = ticket.control(), .onRow = show}));
  });
}

void RaceDialog::showDevices() {
  device_->clear();
  const std::vector<DeviceInfo>& devices = session_.devices.list().devices;
  for (int i = 0; i < static_cast<int>(devices.size()); ++i) {
    if (!devices[i].isOpenCl() || !devices[i].usable()) continue;
    device_->addItem(devices[i].name, i);
    if (devices[i].id == session_.devices.current().id) device_->setCurrentIndex(device_->count() - 1);
  }
  if (waiting_) start();
  refresh();
}

void RaceDialog::refresh() {
  device_->setVisible(kind_->currentIndex() != Devices && device_->count() > 0);
  start_->setEnabled(session_.movie.isWhole() && !waiting_);
  const bool beforeFirstRow = session_.quiet.isOn() && chart_->race().rows.empty();
  status_->setText(waiting_         ? tr("Waiting for the list of devices…")
                   : beforeFirstRow ? tr("Timing a plain loop first, as the yardstick…")
                                    : QString());
  notes_->setVisible(!notes_->text().isEmpty());
  for (QPushButton* saver : savers_) saver->setEnabled(!chart_->race().rows.empty());
}

void RaceDialog::savePicture() {
  const QString path = session_.saver.askPath(this, session_.movie.stem() + "_race", "png");
  if (path.isEmpty()) return;
  const Race& race = chart_->race();
  QStringList caption{racedMovie_ + "  ·  " + wording::settings({.settings = race.settings})};
  for (const RaceRow& row : race.rows) caption << row.contestant.device.name + ": " + row.contestant.device.driver;
  caption << race.notes << "Framepeak " FRAMEPEAK_VERSION;
  caption.removeDuplicates();
  QBuffer png;
  if (chart_->picture(caption.join('\n')).save(&png, "PNG")) session_.saver.save(path, png.data());
}

}  // namespace framepeak
