#include "ui/panels/settings_bar.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QStandardItemModel>
#include <QTextDocument>

#include <cmath>

#include "core/engine/device_choice.h"
#include "ui/look.h"
#include "ui/number_field.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

constexpr int kSliderSteps = 200;
constexpr double kMostSigmas = 50;

QComboBox* makeChoice(const QStringList& items, const QString& name, const QString& tip) {
  auto* box = new QComboBox;
  box->addItems(items);
  box->setFocusPolicy(Qt::TabFocus);
  look::describe(box, name, tip);
  return box;
}

/// Through text, so that the result is the very number that a user would type.
double roundedTo(int digits, double number) {
  return QString::number(number, 'g', digits).toDouble();
}

}  // namespace

SettingsBar::SettingsBar(Session& session)
    : QToolBar(tr("Settings")),
      session_(session),
      device_(makeChoice({}, tr("Device"), tr("What does the computing; every device finds the same maxima"))),
      lag_(new WholeField(tr("Lag"), tr("How many frames later the subtracted frame is; 0 subtracts nothing"))),
      mask_(makeChoice(Mask::names() << tr("Custom…"), tr("Mask"),
                       tr("Smooths the difference, so that noise makes fewer false maxima"))),
      direction_(makeChoice({tr("Falling"), tr("Rising"), tr("Both")}, tr("Direction"),
                            tr("Find spots that go dark (falling), that light up (rising), or both"))),
      neighbourhood_(makeChoice({tr("Square"), tr("Cross")}, tr("Neighbourhood"),
                                tr("The shape of the area in which a maximum must be the highest pixel"))),
      radius_(new WholeField(tr("Radius"), tr("How far the neighbourhood reaches, in pixels"))),
      thresholdKind_(makeChoice({tr("Automatic"), tr("Fixed")}, tr("Threshold kind"),
                                tr("Automatic follows the noise at each pixel; fixed is one number for all"))),
      slider_(new QSlider(Qt::Horizontal)),
      level_(new NumberField(tr("Threshold"),
                             tr("How strong a maximum must be to count: higher finds fewer, and surer ones"))) {
  setMovable(false);
  toggleViewAction()->setVisible(false);
  device_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  device_->setMinimumContentsLength(17);
  radius_->setRange(1, Settings::kMaxRadius);
  look::describe(slider_, tr("Threshold slider"), level_->toolTip());
  slider_->setMaximum(kSliderSteps);
  slider_->setFocusPolicy(Qt::TabFocus);
  slider_->setMinimumWidth(70);
  const int digit = fontMetrics().horizontalAdvance('0');
  level_->setFixedWidth(7 * digit + 24);
  lag_->setFixedWidth(3 * digit + 28);
  for (QAbstractSpinBox* box : QList<QAbstractSpinBox*>{lag_, radius_, level_}) box->setKeyboardTracking(false);

  deviceCaption_ = addGroup({}, {device_});
  deviceCaption_->setObjectName("deviceCaption");
  addSeparator();
  addGroup(tr("Lag"), {lag_});
  addGroup(tr("Mask"), {mask_});
  addGroup(tr("Direction"), {direction_});
  addGroup(tr("Neighbourhood"), {neighbourhood_, radius_});
  addGroup(tr("Threshold"), {thresholdKind_, slider_, level_});
  addSeparator();

  connectControls();
  connect(&session_.devices, &DevicePicker::listChanged, this, &SettingsBar::showDevices);
  connect(&session_.devices, &DevicePicker::currentChanged, this, &SettingsBar::showDevices);
  connect(&session_.movie, &MovieOpener::changed, this, &SettingsBar::showSettings);
  connect(&session_.analysis, &Analysis::settingsChanged, this, &SettingsBar::showSettings);
  connect(&session_.preview, &Previewer::changed, this, [this] {
    if (!level_->hasFocus()) showLevel();
  });
  showDevices();
  showSettings();
}

QLabel* SettingsBar::addGroup(const QString& caption, const QList<QWidget*>& controls) {
  auto* group = new QWidget;
  auto* grid = new QGridLayout(group);
  grid->setContentsMargins(4, 0, 4, 2);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(1);
  QLabel* label = look::dimLabel(caption);
  label->setFont(look::scaled(font(), 0.9));
  grid->addWidget(label, 0, 0, 1, -1);
  for (int i = 0; i < controls.size(); ++i) grid->addWidget(controls[i], 1, i);
  addWidget(group);
  return label;
}

void SettingsBar::addButton(QAction* action) {
  QPushButton* button = look::button(action->iconText(), action->toolTip());
  button->setEnabled(action->isEnabled());
  connect(button, &QPushButton::clicked, action, &QAction::trigger);
  connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
  addGroup({}, {button});
}

void SettingsBar::connectControls() {
  connect(device_, &QComboBox::activated, this,
          [this](int i) { session_.devices.pick(session_.devices.list().devices.at(i)); });
  connect(lag_, &QSpinBox::valueChanged, this, [this](int lag) { change([lag](Settings& s) { s.lag = lag; }); });
  connect(radius_, &QSpinBox::valueChanged, this, [this](int r) { change([r](Settings& s) { s.radius = r; }); });
  connect(direction_, &QComboBox::activated, this,
          [this](int i) { change([i](Settings& s) { s.direction = static_cast<Direction>(i); }); });
  connect(neighbourhood_, &QComboBox::activated, this,
          [this](int i) { change([i](Settings& s) { s.neighbourhood = static_cast<Neighbourhood>(i); }); });
  connect(mask_, &QComboBox::activated, this, [this](int i) {
    if (i < Mask::names().size()) {
      change([i](Settings& s) { s.mask = Mask::parse(Mask::names().at(i)); });
    } else {
      emit maskEditorWanted();
      showSettings();
    }
  });
  connect(thresholdKind_, &QComboBox::activated, this, [this](int fixed) {
    change([&](Settings& s) {
      s.threshold = fixed ? std::optional(s.threshold.value_or(suggestedThreshold())) : std::nullopt;
    });
  });
  connect(level_, &QDoubleSpinBox::valueChanged, this, &SettingsBar::setLevel);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) { setLevel(levelAt(position)); });
}

void SettingsBar::change(const std::function<void(Settings&)>& edit) {
  Settings settings = session_.analysis.settings();
  edit(settings);
  session_.analysis.set(settings, slider_->isSliderDown());
}

void SettingsBar::setLevel(double level) {
  change([level](Settings& s) { (s.threshold ? *s.threshold : s.sigma) = level; });
}

/// Past the strongest responses, for a fixed threshold.
double SettingsBar::sliderTop() const {
  if (!session_.analysis.settings().threshold) return kMostSigmas;
  return session_.preview.view() ? 1.25 * session_.preview.view()->contrast.strongest : 100;
}

/// The slider's low end is spread out, since that is where noise and events part.
double SettingsBar::levelAt(int position) const {
  return roundedTo(2, sliderTop() * std::pow(static_cast<double>(position) / kSliderSteps, 2));
}

/// A fixed threshold that keeps about the maxima that are on show.
double SettingsBar::suggestedThreshold() const {
  const auto& view = session_.preview.view();
  if (!view) return 0;
  double weakest = view->contrast.response;
  for (const Maximum& maximum : view->preview.maxima) {
    weakest = std::min(weakest, std::abs(view->preview.value(maximum.sum)));
  }
  return roundedTo(2, weakest * 0.9);
}

void SettingsBar::showDevices() {
  const DeviceList& list = session_.devices.list();
  device_->clear();
  const auto add = [this](const QString& text, const QString& tip, bool enabled) {
    auto* item = new QStandardItem(text);
    item->setToolTip(Qt::convertFromPlainText(tip, Qt::WhiteSpaceNormal));
    item->setEnabled(enabled);
    qobject_cast<QStandardItemModel*>(device_->model())->appendRow(item);
  };
  for (const DeviceInfo& device : list.devices) {
    const QString kind = deviceTypeName(device.type) + ", " + device.driver;
    add(device.usable() ? device.name : device.name + " — " + device.problem, device.usable() ? kind : device.problem,
        device.usable());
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

void SettingsBar::showSettings() {
  const Settings settings = session_.analysis.fitted();
  const QSignalBlocker quietLag(lag_);
  const QSignalBlocker quietRadius(radius_);
  lag_->setMaximum(session_.movie.get() ? session_.movie.get()->frameCount() - 1 : kMaxFrames);
  lag_->setValue(settings.lag);
  radius_->setValue(settings.radius);
  const auto named = Mask::names().indexOf(settings.mask.text());
  mask_->setCurrentIndex(named >= 0 ? static_cast<int>(named) : mask_->count() - 1);
  direction_->setCurrentIndex(static_cast<int>(settings.direction));
  neighbourhood_->setCurrentIndex(static_cast<int>(settings.neighbourhood));
  thresholdKind_->setCurrentIndex(settings.threshold ? 1 : 0);
  showLevel();
}

void SettingsBar::showLevel() {
  const Settings& settings = session_.analysis.settings();
  const double level = settings.threshold.value_or(settings.sigma);
  const QSignalBlocker quietLevel(level_);
  const QSignalBlocker quietSlider(slider_);
  level_->setSuffix(settings.threshold ? "" : " σ");
  level_->setRange(settings.threshold ? -1e15 : 0.1, 1e15);
  level_->setSingleStep(settings.threshold ? look::roundStep(sliderTop() / kSliderSteps) : 0.5);
  level_->setValue(level);
  slider_->setMinimum(settings.threshold ? 0 : kSliderSteps / 10);
  // Neighbouring positions can round to one level, and an arrow key must be able to leave it.
  if (levelAt(slider_->value()) == level || slider_->isSliderDown()) return;
  slider_->setValue(qRound(kSliderSteps * std::sqrt(std::clamp(level / sliderTop(), 0.0, 1.0))));
}

}  // namespace framepeak
