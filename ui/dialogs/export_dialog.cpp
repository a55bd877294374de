#include "ui/dialogs/export_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <algorithm>

#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

enum FrameChoice { WholeMovie, ThisFrame, Range };

int rowOf(const QString& flag) {
  const auto found = std::ranges::find(outputKinds(), flag, &OutputKind::flag);
  return 1 + (found == outputKinds().end() ? 0 : static_cast<int>(found - outputKinds().begin()));
}

}  // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      kinds_(new QListWidget),
      explanation_(look::label()),
      form_(new QFormLayout),
      frames_(look::choice({tr("The whole movie"), tr("This frame"), tr("A range")}, tr("Frames"),
                           tr("Which frames are exported"))),
      range_(new QWidget),
      first_(new WholeField(tr("First frame"), tr("The first frame that is exported"))),
      last_(new WholeField(tr("Last frame"), tr("The last frame that is exported"))),
      zoom_(new WholeField(tr("Magnification"), tr("Above 1, maxima are placed by their sub-pixel positions"))),
      pixelSize_(pixelSizeField()),
      gain_(gainField()) {
  setWindowTitle(tr("Export"));
  look::describe(kinds_, tr("What to export"));
  const auto offer = [this](const QString& title, const QString& explanation) {
    (new QListWidgetItem(title, kinds_))->setData(Qt::AccessibleDescriptionRole, explanation);
  };
  offer(tr("Figure or animation for a report"), tr("A picture for people, with marks, a scale bar and a caption, as "
                                                   "PNG, SVG, PDF or GIF. The next step shows it."));
  for (const OutputKind& each : outputKinds()) offer(each.title, each.explanation);
  offer(tr("The movie under the mask (TIFF)"),
        tr("Every frame and channel filtered by the mask alone, keeping its colour and sample type."));
  kinds_->setCurrentRow(rowOf("csv"));
  zoom_->setSuffix("×");
  zoom_->setValue(4);
  layOut();

  connect(kinds_, &QListWidget::currentRowChanged, this, &ExportDialog::refresh);
  connect(kinds_, &QListWidget::itemDoubleClicked, proceed_, &QPushButton::click);
  connect(frames_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
  connect(pixelSize_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
}

void ExportDialog::layOut() {
  kinds_->setSpacing(2);
  kinds_->setFixedWidth(kinds_->sizeHintForColumn(0) + 24);
  kinds_->setMinimumHeight(kinds_->count() * (kinds_->sizeHintForRow(0) + 4) + 8);
  explanation_->setWordWrap(true);
  explanation_->setAlignment(Qt::AlignTop);
  explanation_->setFixedSize(42 * fontMetrics().horizontalAdvance('0'), 5 * fontMetrics().lineSpacing());

  auto* ends = new QHBoxLayout(range_);
  ends->setContentsMargins(0, 0, 0, 0);
  ends->addWidget(first_, 1);
  ends->addWidget(look::label(tr("to")));
  ends->addWidget(last_, 1);
  form_->setHorizontalSpacing(10);
  form_->addRow(explanation_);
  form_->addRow(tr("&Frames"), frames_);
  form_->addRow(tr("From"), range_);
  form_->addRow(tr("&Magnification"), zoom_);
  form_->addRow(tr("&Pixel size"), pixelSize_);
  form_->addRow(tr("&Gain"), gain_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  proceed_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
  auto* grid = new QGridLayout(this);
  grid->setHorizontalSpacing(14);
  grid->addWidget(kinds_, 0, 0);
  grid->addLayout(form_, 0, 1);
  grid->addWidget(buttons, 1, 0, 1, 2);
  proceed_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ExportDialog::open() {
  const Analysis& analysis = session_.analysis;
  const auto& movie = session_.movie.get();
  first_->setRange(1, analysis.resultFrames());
  last_->setRange(1, analysis.resultFrames());
  zoom_->setRange(1, std::min(SummedMap::kMaxZoom, kMaxSide / std::max(movie->shape().width, movie->shape().height)));
  frames_->setItemText(ThisFrame, tr("This frame (%1)").arg(analysis.frame() + 1));
  pixelSize_->setValue(analysis.units().pixelSizeNm.value_or(0));
  gain_->setValue(analysis.units().gain.value_or(0));
  if (rangedFor_.lock() != movie) {
    rangedFor_ = movie;
    first_->setValue(1);
    last_->setValue(analysis.resultFrames());
  }
  if (analysis.settings().findsMolecules() != wasForMolecules_) {
    wasForMolecules_ = !wasForMolecules_;
    kinds_->setCurrentRow(rowOf(wasForMolecules_ ? "events" : "csv"));
  }
  refresh();
  kinds_->setFocus();
  QDialog::open();
}

void ExportDialog::openForFilter() {
  open();
  kinds_->setCurrentRow(kinds_->count() - 1);
}

const OutputKind* ExportDialog::kind() const {
  const int index = kinds_->currentRow() - 1;
  return index >= 0 && index < std::ssize(outputKinds()) ? &outputKinds()[index] : nullptr;
}

void ExportDialog::refresh() {
  const OutputKind* picked = kind();
  explanation_->setText(kinds_->currentItem()->data(Qt::AccessibleDescriptionRole).toString());
  form_->setRowVisible(frames_, picked != nullptr);
  form_->setRowVisible(range_, picked && frames_->currentIndex() == Range);
  form_->setRowVisible(zoom_, picked && picked->usesZoom);
  form_->setRowVisible(pixelSize_, picked && picked->pixelSize != OptionUse::Ignored);
  form_->setRowVisible(gain_, picked && picked->usesGain);
  proceed_->setEnabled(!picked || picked->pixelSize != OptionUse::Required || pixelSize_->value() > 0);
}

std::optional<FrameRange> ExportDialog::frames() const {
  if (frames_->currentIndex() == WholeMovie) return {};
  if (frames_->currentIndex() == ThisFrame) return FrameRange{session_.analysis.frame(), 1};
  return FrameRange{std::min(first_->value(), last_->value()) - 1, std::abs(last_->value() - first_->value()) + 1};
}

void ExportDialog::accept() {
  if (kinds_->currentRow() == 0) {
    QDialog::accept();
    emit figureWanted();
    return;
  }
  const OutputKind* picked = kind();
  const QFileInfo name(picked ? picked->fileName : "filtered.tif");
  const QString path = session_.saver.askPath(this, session_.movie.stem() + '_' + name.baseName(), name.suffix());
  if (path.isEmpty()) return;
  QDialog::accept();
  if (!session_.movie.isWhole()) return;
  picked ? exportOutput(*picked, path) : exportFiltered(path);
}

void ExportDialog::exportFiltered(const QString& path) {
  session_.saver.enqueue(path, [setup = session_.analysis.setup(), path](const Worker::Ticket& ticket, bool replace) {
    Engine engine(setup.backends->create(setup.device, {}));
    return filterMovie(engine, setup.movie, setup.settings.maxima.mask, path, ticket.control(), Saver::ruleFor(replace))
        .notes;
  });
}

void ExportDialog::exportOutput(const OutputKind& picked, const QString& path) {
  session_.analysis.calibrate({.pixelSizeNm = knownIn(*pixelSize_), .gain = knownIn(*gain_)});
  const Setup setup = session_.analysis.setup();
  Outputs outputs{.paths = {{picked.flag, path}},
                  .calibration = session_.analysis.calibration(),
                  .keep = session_.analysis.filter()};
  if (picked.usesZoom) outputs.zoom = zoom_->value();
  const bool isNumbered = picked.flag == "maps" && path.endsWith(".png", Qt::CaseInsensitive);
  session_.saver.enqueue(
      isNumbered ? QString(path).insert(path.lastIndexOf('.'), "_…") : path,
      [setup, outputs, range = frames()](const Worker::Ticket& ticket, bool replace) mutable {
        outputs.replace = Saver::ruleFor(replace);
        Engine engine(setup.backends->create(setup.device, {}));
        engine.openCached(setup.cache);
        return exportRun(engine, setup.movie, setup.settings, range, outputs, ticket.control()).notes;
      });
}

}  // namespace framepeak
