#include "ui/dialogs/gain_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "core/base/text.h"
#include "ui/look.h"
#include "ui/number_field.h"

namespace framepeak {

std::optional<UserCalibration> editGain(const UserCalibration& given, const MovieInfo& movie, double countsPerPhoton,
                                        QWidget* parent) {
  QDialog dialog(parent);
  dialog.setWindowTitle(Text::tr("Gain"));
  auto* form = new QFormLayout(&dialog);
  const auto addText = [form](const QString& text) {
    QLabel* label = look::label(text);
    label->setWordWrap(true);
    form->addRow(label);
    return label;
  };
  NumberField* electrons = optionalField(Text::tr("Electrons per count"), "e⁻/ADU",
                                         Text::tr("Data sheets also call it the conversion factor or the sensitivity"));
  electrons->setMaximum(1e6);
  electrons->setValue(given.electronsPerCount.value_or(movie.electronsPerCount.value_or(0)));
  auto* emGain = new NumberField(Text::tr("EM gain"), Text::tr("As it was set on an EMCCD; 1 for any other camera"));
  emGain->setRange(1, 1e6);
  emGain->setValue(given.emGain.value_or(1));
  emGain->setButtonSymbols(QSpinBox::NoButtons);

  addText(Text::tr("From the camera's data sheet"))->setFont(look::bold(dialog.font()));
  form->addRow(Text::tr("&Electrons per count"), electrons);
  form->addRow(Text::tr("E&M gain"), emGain);
  QLabel* outcome = addText({});
  addText(Text::tr("Or from the movie itself"))->setFont(look::bold(dialog.font()));
  addText(countsPerPhoton > 0
              ? gainInNoise(countsPerPhoton)
              : Text::tr("Once molecules have been looked for, the noise gives the gain to about 10%."));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  std::optional<double> fromNoise;
  const auto offer = [&](const QString& text, double gain) {
    const double rounded = QString::number(gain, 'g', 3).toDouble();
    QPushButton* button = look::button(text, Text::tr("Take %1 counts a photon").arg(rounded));
    button->setAutoDefault(false);
    form->addRow(button);
    QObject::connect(button, &QPushButton::clicked, &dialog, [&, rounded] {
      fromNoise = rounded;
      dialog.accept();
    });
  };
  if (countsPerPhoton > 0) offer(Text::tr("Use the gain of the noise"), countsPerPhoton);
  if (const auto half = emccdGainInNoise(countsPerPhoton)) offer(Text::tr("Use half of it, for an EMCCD"), *half);
  form->addRow(buttons);

  const auto showOutcome = [&] {
    const bool isKnown = electrons->value() > 0;
    buttons->button(QDialogButtonBox::Ok)->setEnabled(isKnown);
    outcome->setText(
        isKnown ? Text::tr("That makes %1 counts a photon.").arg(look::value(emGain->value() / electrons->value()))
                : QString());
  };
  for (NumberField* field : {electrons, emGain})
    QObject::connect(field, &QDoubleSpinBox::valueChanged, &dialog, showOutcome);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  showOutcome();
  dialog.setMinimumWidth(52 * dialog.fontMetrics().horizontalAdvance('0'));
  if (dialog.exec() != QDialog::Accepted) return {};

  UserCalibration edit{given.pixelSizeNm, given.frameIntervalSeconds, fromNoise};
  if (!fromNoise) std::tie(edit.electronsPerCount, edit.emGain) = std::pair(electrons->value(), emGain->value());
  return edit;
}

}  // namespace framepeak
