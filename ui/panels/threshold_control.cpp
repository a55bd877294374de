#include "ui/panels/threshold_control.h"

#include <QHBoxLayout>
#include <QSlider>

#include <algorithm>
#include <cmath>

#include "ui/figures/lettering.h"
#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

constexpr int kSliderSteps = 200;
constexpr double kMostSigmas = 50;

/// Through text, so that the result is the very number that a user would type.
double roundedTo(int digits, double number) {
  return QString::number(number, 'g', digits).toDouble();
}

}  // namespace

ThresholdControl::ThresholdControl(Session& session)
    : session_(session),
      slider_(new QSlider(Qt::Horizontal)),
      level_(new NumberField(tr("Threshold"),
                             tr("How strong a peak must be to count: higher finds fewer, and surer ones"))) {
  look::describe(slider_, tr("Threshold slider"), level_->toolTip());
  slider_->setMaximum(kSliderSteps);
  slider_->setFocusPolicy(Qt::TabFocus);
  slider_->setMinimumWidth(30);
  level_->setFixedWidth(6 * fontMetrics().horizontalAdvance('0') + 22);
  level_->setKeyboardTracking(false);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(slider_, 1);
  row->addWidget(level_);

  connect(level_, &QDoubleSpinBox::valueChanged, this, &ThresholdControl::setLevel);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) { setLevel(levelAt(position)); });
  connect(&session_.analysis, &Analysis::settingsChanged, this, &ThresholdControl::showLevel);
  connect(&session_.preview, &Previewer::changed, this, [this] {
    if (!level_->hasFocus()) showLevel();
  });
  showLevel();
}

bool ThresholdControl::isFixed() const {
  return session_.analysis.fitted().maxima.threshold.has_value();
}

/// Past the strongest responses, for a fixed threshold.
double ThresholdControl::sliderTop() const {
  if (!isFixed()) return kMostSigmas;
  return session_.preview.view() ? 1.25 * session_.preview.view()->contrast.strongest : 100;
}

/// The slider's low end is spread out, since that is where noise and events part.
double ThresholdControl::levelAt(int position) const {
  return roundedTo(2, sliderTop() * std::pow(static_cast<double>(position) / kSliderSteps, 2));
}

void ThresholdControl::setLevel(double level) {
  Settings settings = session_.analysis.settings();
  if (isFixed()) {
    settings.maxima.threshold = level;
  } else {
    settings.sigma = level;
  }
  session_.analysis.set(settings, slider_->isSliderDown());
}

void ThresholdControl::showLevel() {
  const Settings settings = session_.analysis.fitted();
  const double level = settings.maxima.threshold.value_or(settings.sigma);
  const QSignalBlocker quietLevel(level_);
  const QSignalBlocker quietSlider(slider_);
  level_->setSuffix(isFixed() ? "" : " σ");
  level_->setRange(isFixed() ? -1e15 : 0.1, 1e15);
  level_->setSingleStep(isFixed() ? lettering::roundStep(sliderTop() / kSliderSteps) : 0.5);
  level_->setValue(level);
  slider_->setMinimum(isFixed() ? 0 : kSliderSteps / 10);
  // Neighbouring positions can round to one level, and an arrow key must be able to leave it.
  if (levelAt(slider_->value()) == level || slider_->isSliderDown()) return;
  slider_->setValue(qRound(kSliderSteps * std::sqrt(std::clamp(level / sliderTop(), 0.0, 1.0))));
}

double suggestedThreshold(const Session& session) {
  const auto view = session.preview.view();
  if (!view) return 0;
  double weakest = view->contrast.response;
  for (const Maximum& maximum : view->preview.maxima) {
    weakest = std::min(weakest, std::abs(view->preview.value(maximum.sum)));
  }
  return roundedTo(2, weakest * 0.9);
}

}  // namespace framepeak
