#include "ui/dialogs/setting_dialogs.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

#include "ui/look.h"
#include "ui/number_field.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

QDialogButtonBox* addButtons(QDialog& dialog, QFormLayout* form) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  form->addRow(buttons);
  return buttons;
}

QSpinBox* numberBox(const QString& name, int least, int most, int value) {
  auto* box = new WholeField(name);
  box->setRange(least, most);
  box->setValue(value);
  return box;
}

class MaskDialog final : public QDialog {
 public:
  MaskDialog(Session& session, QWidget* parent) : QDialog(parent), session_(session) {
    const Mask& mask = session.analysis.settings().maxima.mask;
    setWindowTitle(Text::tr("Custom mask"));
    size_->addItems({"3 × 3", "5 × 5"});
    size_->setCurrentIndex(mask.radius() == 2 ? 1 : 0);
    look::describe(size_, Text::tr("Mask size"), Text::tr("How many pixels the mask covers"));
    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    for (int dy = -2; dy <= 2; ++dy) {
      for (int dx = -2; dx <= 2; ++dx) {
        const int reach = std::max(std::abs(dx), std::abs(dy));
        QSpinBox* box = numberBox(Text::tr("Weight at %1, %2").arg(dx).arg(dy), -Mask::kMaxTotalWeight,
                                  Mask::kMaxTotalWeight, reach <= mask.radius() ? mask.weight(dx, dy) : 0);
        box->setButtonSymbols(QSpinBox::NoButtons);
        box->setAlignment(Qt::AlignCenter);
        box->setMinimumHeight(32);
        grid->addWidget(box, dy + 2, dx + 2);
        cells_.emplace_back(reach, box);
        connect(box, &QSpinBox::valueChanged, this, &MaskDialog::apply);
      }
    }
    divisor_ = numberBox(Text::tr("Divisor"), 1, std::numeric_limits<int>::max(), mask.divisor);
    divisor_->setToolTip(Text::tr("Dividing by the sum of the weights keeps the picture's brightness"));
    verdict_->setWordWrap(true);
    verdict_->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* form = new QFormLayout(this);
    form->addRow(Text::tr("&Size"), size_);
    form->addRow(grid);
    form->addRow(Text::tr("&Divide by"), divisor_);
    form->addRow(verdict_);
    ok_ = addButtons(*this, form)->button(QDialogButtonBox::Ok);
    connect(size_, &QComboBox::currentIndexChanged, this, &MaskDialog::apply);
    connect(divisor_, &QSpinBox::valueChanged, this, &MaskDialog::apply);
    apply();
  }

 private:
  void apply() {
    QStringList weights;
    for (const auto& [reach, box] : cells_) {
      box->setEnabled(reach <= size_->currentIndex() + 1);
      if (box->isEnabled()) weights << QString::number(box->value());
    }
    Settings settings = session_.analysis.settings();
    const auto error = errorFrom(
        [&] { settings.maxima.mask = Mask::parse(weights.join(',') + '/' + QString::number(divisor_->value())); });
    verdict_->setText(error ? Text::tr("Without their signs, the weights may add up to 32,767 at most.")
                            : Text::tr("The weights add up to %1.").arg(settings.maxima.mask.weightSum()));
    ok_->setEnabled(!error);
    session_.analysis.set(settings);
  }

  Session& session_;
  QComboBox* size_ = new QComboBox;
  std::vector<std::pair<int, QSpinBox*>> cells_;  // Each with its distance from the centre.
  QSpinBox* divisor_;
  QLabel* verdict_ = look::dimLabel();
  QPushButton* ok_;
};

}  // namespace

void editMask(Session& session, QWidget* parent) {
  const Mask before = session.analysis.settings().maxima.mask;
  if (MaskDialog(session, parent).exec() == QDialog::Accepted) return;
  Settings settings = session.analysis.settings();
  settings.maxima.mask = before;
  session.analysis.set(settings);
}

void editRegion(Session& session, QWidget* parent) {
  const FrameShape shape = session.movie.get()->shape();
  const Region before = session.analysis.settings().regionOf(shape);
  QDialog dialog(parent);
  dialog.setWindowTitle(Text::tr("Region"));
  auto* form = new QFormLayout(&dialog);
  const auto add = [form](const QString& name, int least, int most, int value) {
    QSpinBox* box = numberBox(name, least, most, value);
    form->addRow(name, box);
    return box;
  };
  form->addRow(look::dimLabel(Text::tr("Only what lies inside this rectangle counts.")));
  const QSpinBox* left = add(Text::tr("Left (x)"), 0, shape.width - 1, before.x);
  const QSpinBox* top = add(Text::tr("Top (y)"), 0, shape.height - 1, before.y);
  const QSpinBox* width = add(Text::tr("Width"), 1, shape.width, before.width);
  const QSpinBox* height = add(Text::tr("Height"), 1, shape.height, before.height);
  addButtons(dialog, form);
  if (dialog.exec() != QDialog::Accepted) return;
  session.analysis.setRegion(Region{left->value(), top->value(), std::min(width->value(), shape.width - left->value()),
                                    std::min(height->value(), shape.height - top->value())});
}

}  // namespace framepeak
