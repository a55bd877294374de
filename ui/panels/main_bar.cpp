#include "ui/panels/main_bar.h"

#include <QAbstractItemView>
#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTextDocument>

#include <algorithm>

#include "core/engine/device_words.h"
#include "ui/look.h"
#include "ui/panels/calibration_form.h"
#include "ui/panels/settings_bar.h"
#include "ui/panels/threshold_control.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

QPushButton* buttonFor(QAction* action, const QString& text) {
  QPushButton* button = look::button(text, action->toolTip());
  button->setMinimumWidth(button->fontMetrics().horizontalAdvance(text) + (action->isCheckable() ? 28 : 12));
  button->setEnabled(action->isEnabled());
  button->setCheckable(action->isCheckable());
  QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
  QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
  QObject::connect(action, &QAction::toggled, button, &QPushButton::setChecked);
  return button;
}

}  // namespace

MainBar::MainBar(Session& session, QAction* compare, QAction* unfoldSettings, QAction* exportFiles)
    : session_(session),
      device_(look::choice({}, tr("Device"), tr("What does the computing; every device finds the same"))),
      target_(look::choice({tr("Maxima"), tr("Molecules")}, tr("Find"),
                           tr("Maxima are the peaks of each difference: a molecule can give two, or none.\n"
                              "Molecules are fitted, with one event each time that one goes dark."))),
      drift_(look::tickBox(tr("Correct"), tr("Measure how the specimen moved, and take that out of the positions"))),
      calibration_(new CalibrationForm),
      more_(buttonFor(unfoldSettings, tr("Settings"))) {
  device_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  device_->setMinimumWidth(100);
  device_->setMaximumWidth(52 * fontMetrics().averageCharWidth());
  more_->setIcon(look::icon(look::Glyph::Down));
  more_->setIconSize({12, 12});
  deviceCaption_ = addGroup({}, {device_, buttonFor(compare, tr("Compare"))});
  deviceCaption_->setObjectName("deviceCaption");
  drift_->setAccessibleName(tr("Correct drift"));
  addGroup(tr("Find"), {target_});
  addGroup(tr("Drift"), {drift_});
  thresholdCaption_ = addGroup({}, {new ThresholdControl(session)});
  layout()->addWidget(calibration_);
  static_cast<QBoxLayout*>(layout())->addStretch();
  moreCaption_ = addGroup({}, {more_});
  moreCaption_->setObjectName("settingsCaption");
  addGroup({}, {buttonFor(exportFiles, tr("Export…"))});

  connect(device_, &QComboBox::activated, this,
          [this](int i) { session_.devices.pick(session_.devices.list().devices.at(i)); });
  connect(target_, &QComboBox::activated, this,
          [this](int i) { session_.analysis.change([i](Settings& s) { s.job = static_cast<Job>(i); }); });
  connect(drift_, &QCheckBox::clicked, this, [this](bool ticked) {
    session_.analysis.change([ticked](Settings& s) { s.molecules.drift = ticked; });
    if (ticked) emit driftTicked();
  });
  connect(more_, &QPushButton::toggled, this,
          [this](bool open) { more_->setIcon(look::icon(open ? look::Glyph::Up : look::Glyph::Down)); });
  connect(&session_.devices, &DevicePicker::listChanged, this, &MainBar::showDevices);
  connect(&session_.devices, &DevicePicker::currentChanged, this, &MainBar::showDevices);
  connect(&session_.analysis, &Analysis::settingsChanged, this, &MainBar::showSettings);
  connect(calibration_, &CalibrationForm::edited, this,
          [this] { session_.analysis.calibrate(calibration_->calibration()); });
  connect(&session_.analysis, &Analysis::unitsChanged, this, &MainBar::showCalibration);
  connect(&session_.wholeRun, &WholeRun::changed, this,
          [this] { calibration_->setCountsPerPhoton(session_.wholeRun.countsPerPhoton()); });
  showDevices();
  showSettings();
  showCalibration();
}

void MainBar::showCalibration() {
  const auto& movie = session_.movie.get();
  calibration_->setEnabled(movie != nullptr);
  calibration_->setCalibration(session_.analysis.calibration(), movie ? movie->info() : MovieInfo());
}

void MainBar::showSettings() {
  const Settings settings = session_.analysis.fitted();
  target_->setCurrentIndex(static_cast<int>(settings.job));
  drift_->parentWidget()->setVisible(settings.findsMolecules());
  drift_->setChecked(settings.molecules.drift);
  thresholdCaption_->setText(settings.maxima.threshold ? tr("Threshold, in ADU") : tr("Threshold, × noise"));
  // Settings are remembered, and one that is folded away must not shape the result unseen.
  const int changed = SettingsBar::changedIn(session_.analysis.settings());
  moreCaption_->setText(changed > 0 ? tr("%1 changed").arg(changed) : QString());
}

void MainBar::showDevices() {
  const DeviceList& list = session_.devices.list();
  device_->clear();
  const auto add = [this](const QString& text, const QString& tip, bool enabled) {
    auto* item = new QStandardItem(text);
    item->setToolTip(Qt::convertFromPlainText(tip, Qt::WhiteSpaceNormal));
    item->setEnabled(enabled);
    qobject_cast<QStandardItemModel*>(device_->model())->appendRow(item);
  };
  const QStringList labels = deviceLabels(list);
  for (const DeviceInfo& device : list.devices) {
    const QString& label = labels[device_->count()];
    if (device.usable()) {
      add(label, QStringList{device.name, device.id, device.driver}.join(", "), true);
    } else {
      add(label + " — " + (device.timedOut ? tr("It did not answer in time. Pick it to try again.") : device.problem),
          device.problem, device.timedOut);
    }
    if (device.id == session_.devices.current().id) device_->setCurrentIndex(device_->count() - 1);
  }
  for (const QString& note : list.notes) add(note, note, false);
  device_->view()->setMinimumWidth(std::min(device_->view()->sizeHintForColumn(0) + 40, 900));

  const bool anyOpenCl = std::any_of(list.devices.begin(), list.devices.end(),
                                     [](const DeviceInfo& device) { return device.isOpenCl() && device.usable(); });
  deviceCaption_->setText(session_.devices.isDiscovering() ? tr("Device (looking for more…)")
                          : anyOpenCl                      ? tr("Device")
                                                           : tr("Device (no OpenCL device)"));
}

}  // namespace framepeak
