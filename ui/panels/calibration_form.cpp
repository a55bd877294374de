#include "ui/panels/calibration_form.h"

#include <QLayout>
#include <QToolButton>
#include <QToolTip>

#include "core/base/error.h"
#include "ui/dialogs/gain_dialog.h"
#include "ui/look.h"

namespace framepeak {

CalibrationForm::CalibrationForm() : interval_(frameTimeField()) {
  layout()->setContentsMargins({});
  gain_->setSuffix({});
  for (NumberField* field : {pixelSize_, interval_, gain_}) {
    field->setKeyboardTracking(false);
    look::setWidthInDigits(field, 8, 11);
  }
  auto* sheet = new QToolButton;
  sheet->setText("…");
  sheet->setFocusPolicy(Qt::TabFocus);
  look::describe(sheet, tr("Work out the gain"),
                 tr("Take the gain from the camera's data sheet, or from the movie's noise"));
  addGroup(tr("Pixel size"), {pixelSize_});
  addGroup(tr("Interval"), {interval_});
  addGroup(tr("Gain, ADU/photon"), {gain_, sheet});

  const auto onEdit = [this](NumberField* field, auto change) {
    connect(field, &QDoubleSpinBox::valueChanged, this, [=, this] {
      UserCalibration edit = given_;
      change(edit, knownIn(*field));
      take(edit);
    });
  };
  onEdit(pixelSize_, [](UserCalibration& edit, std::optional<double> size) { edit.pixelSizeNm = size; });
  onEdit(interval_, [](UserCalibration& edit, std::optional<double> milliseconds) {
    edit.frameIntervalSeconds = milliseconds ? std::optional(*milliseconds / kMillisecondsInSecond) : std::nullopt;
  });
  onEdit(gain_, [](UserCalibration& edit, std::optional<double> gain) {
    edit = {edit.pixelSizeNm, edit.frameIntervalSeconds, gain};
  });
  connect(sheet, &QToolButton::clicked, this, &CalibrationForm::askForGain);
}

void CalibrationForm::setCalibration(const UserCalibration& given, const MovieInfo& movie) {
  given_ = given;
  movie_ = movie;
  showUnits();
}

void CalibrationForm::askForGain() {
  if (const auto edit = editGain(given_, movie_, countsPerPhoton_, window())) take(*edit);
}

void CalibrationForm::take(const UserCalibration& edit) {
  const std::optional<Error> error = errorFrom([&] { edit.validate(); });
  if (error) QToolTip::showText(mapToGlobal(rect().bottomLeft()), error->message(), this);
  if (!error) given_ = edit;
  showUnits();
  if (!error) emit edited();
}

void CalibrationForm::showUnits() {
  const auto put = [](NumberField* field, double number, int digits) {
    const QSignalBlocker quiet(field);
    field->setValue(QString::number(number, 'g', digits).toDouble());
  };
  // What was typed comes back in full. What was worked out is cut to fit its field.
  const Units units = unitsOf(movie_, given_);
  put(pixelSize_, units.pixelSizeNm.value_or(0), given_.pixelSizeNm ? 12 : 5);
  put(interval_, units.frameIntervalSeconds.value_or(0) * kMillisecondsInSecond, given_.frameIntervalSeconds ? 12 : 5);
  put(gain_, units.gain.value_or(0), given_.gain ? 12 : 4);
}

}  // namespace framepeak
