#include "ui/panels/settings_bar.h"

#include <QComboBox>
#include <QJsonObject>
#include <QLabel>
#include <QPushButton>

#include "ui/dialogs/setting_dialogs.h"
#include "ui/look.h"
#include "ui/panels/threshold_control.h"
#include "ui/session/session.h"

namespace framepeak {

SettingsBar::SettingsBar(Session& session)
    : session_(session),
      lag_(new WholeField(tr("Lag"), tr("How many frames later the subtracted frame is; 0 subtracts nothing"))),
      mask_(look::choice(Mask::names() << tr("Custom…"), tr("Mask"),
                         tr("Smooths the difference, so that noise makes fewer false maxima"))),
      direction_(look::choice({tr("Falling"), tr("Rising"), tr("Both")}, tr("Direction"),
                              tr("Find spots that go dark (falling), that light up (rising), or both"))),
      neighbourhood_(look::choice({tr("Square"), tr("Cross")}, tr("Neighbourhood"),
                                  tr("The shape of the area in which a maximum must be the highest pixel"))),
      radius_(new WholeField(tr("Radius"), tr("How far the neighbourhood reaches, in pixels"))),
      thresholdKind_(look::choice({tr("Automatic"), tr("Fixed")}, tr("Threshold kind"),
                                  tr("Automatic follows the noise at each pixel; fixed is one number for all"))),
      spotWidth_(new NumberField(tr("Spot width"),
                                 tr("A spot's standard deviation in pixels. Leave it empty to have it measured"))) {
  const int digit = fontMetrics().horizontalAdvance('0');
  lag_->setFixedWidth(3 * digit + 28);
  radius_->setRange(1, MaximaSettings::kMaxRadius);
  spotWidth_->setRange(0, MoleculeSettings::kMostSpotWidth);
  spotWidth_->setSuffix(tr(" px"));
  spotWidth_->setSpecialValueText(tr("measured"));
  spotWidth_->setButtonSymbols(QSpinBox::NoButtons);
  spotWidth_->setFixedWidth(12 * digit);
  for (QAbstractSpinBox* box : QList<QAbstractSpinBox*>{lag_, radius_, spotWidth_}) box->setKeyboardTracking(false);
  QPushButton* defaults = look::button(tr("Defaults"), tr("Put the method's settings and the threshold back"));
  connect(defaults, &QPushButton::clicked, this,
          [this] { session_.analysis.set({.job = session_.analysis.settings().job}); });

  addGroup(tr("Lag"), {lag_});
  addGroup(tr("Mask"), {mask_});
  addGroup(tr("Direction"), {direction_});
  addGroup(tr("Neighbourhood"), {neighbourhood_, radius_});
  addGroup(tr("Threshold kind"), {thresholdKind_});
  addGroup(tr("Spot width"), {spotWidth_});
  addGroup({}, {}, true);
  addGroup({}, {defaults});

  connectControls();
  connect(&session_.analysis, &Analysis::movieChanged, this, &SettingsBar::showSettings);
  connect(&session_.analysis, &Analysis::settingsChanged, this, &SettingsBar::showSettings);
  showSettings();
}

int SettingsBar::changedIn(const Settings& settings) {
  const QJsonObject chosen = settings.forJob(settings.job).toJson();
  // These have controls of their own, which are always in sight.
  const QJsonObject plain = Settings{.job = settings.job,
                                     .sigma = settings.sigma,
                                     .region = settings.region,
                                     .molecules = {.drift = settings.findsMolecules() && settings.molecules.drift}}
                                .toJson();
  return static_cast<int>(
      std::ranges::count_if(chosen.keys(), [&](const QString& key) { return chosen[key] != plain[key]; }));
}

void SettingsBar::connectControls() {
  Analysis& analysis = session_.analysis;
  connect(lag_, &QSpinBox::valueChanged, this,
          [&](int lag) { analysis.change([lag](Settings& s) { s.maxima.lag = lag; }); });
  connect(radius_, &QSpinBox::valueChanged, this,
          [&](int r) { analysis.change([r](Settings& s) { s.maxima.radius = r; }); });
  connect(direction_, &QComboBox::activated, this,
          [&](int i) { analysis.change([i](Settings& s) { s.direction = static_cast<Direction>(i); }); });
  connect(neighbourhood_, &QComboBox::activated, this, [&](int i) {
    analysis.change([i](Settings& s) { s.maxima.neighbourhood = static_cast<Neighbourhood>(i); });
  });
  connect(mask_, &QComboBox::activated, this, [&](int i) {
    if (i < Mask::names().size()) {
      analysis.change([i](Settings& s) { s.maxima.mask = Mask::parse(Mask::names().at(i)); });
    } else {
      editMask(session_, window());
      showSettings();
    }
  });
  connect(thresholdKind_, &QComboBox::activated, this, [&](int fixed) {
    analysis.change([&](Settings& s) {
      s.maxima.threshold =
          fixed ? std::optional(s.maxima.threshold.value_or(suggestedThreshold(session_))) : std::nullopt;
    });
  });
  connect(spotWidth_, &QDoubleSpinBox::valueChanged, this, [&](double width) {
    Settings settings = analysis.settings();
    settings.molecules.spotWidth = width > 0 ? std::optional(width) : std::nullopt;
    if (const auto error = errorFrom([&] { settings.validate(); })) {
      session_.messages.fail(*error);
      showSettings();
    } else {
      analysis.set(settings);
    }
  });
}

void SettingsBar::showSettings() {
  const Settings settings = session_.analysis.fitted();
  const QSignalBlocker quietLag(lag_);
  const QSignalBlocker quietRadius(radius_);
  const QSignalBlocker quietWidth(spotWidth_);
  lag_->setMaximum(session_.movie.get() ? session_.movie.get()->frameCount() - 1 : kMaxFrames);
  lag_->setValue(settings.maxima.lag);
  radius_->setValue(settings.maxima.radius);
  const auto named = Mask::names().indexOf(settings.maxima.mask.text());
  mask_->setCurrentIndex(named >= 0 ? static_cast<int>(named) : mask_->count() - 1);
  direction_->setCurrentIndex(static_cast<int>(settings.direction));
  neighbourhood_->setCurrentIndex(static_cast<int>(settings.maxima.neighbourhood));
  thresholdKind_->setCurrentIndex(settings.maxima.threshold ? 1 : 0);
  spotWidth_->setValue(settings.molecules.spotWidth.value_or(0));
  for (const QWidget* each : QList<QWidget*>{lag_, mask_, neighbourhood_, thresholdKind_})
    each->parentWidget()->setHidden(settings.findsMolecules());
  spotWidth_->parentWidget()->setVisible(settings.findsMolecules());
}

}  // namespace framepeak
