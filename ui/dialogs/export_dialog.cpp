#include "ui/dialogs/export_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

#include "ui/look.h"
#include "ui/number_field.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

enum FrameChoice { WholeMovie, ThisFrame, Range };

}  // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      kinds_{
          {&Outputs::csv, "maxima", "csv", tr("List of maxima (CSV)"),
           tr("One row for each maximum: frame, x, y and value.")},
          {&Outputs::maps, "maps", "tif", tr("Maxima maps (TIFF stack)"),
           tr("One page a frame, with the value at each maximum and 0 elsewhere. It opens in ImageJ.")},
          {&Outputs::maps, "map", "png", tr("Maxima maps (PNG pictures)"),
           tr("One picture a frame. The frame's number is added to the name: map_0001.png, and so on.")},
          {&Outputs::difference, "difference", "tif", tr("Difference (TIFF stack)"),
           tr("The difference under the mask, with its sign, one page a frame.")},
          {&Outputs::sum, "sum", "tif", tr("Summed map (TIFF)"),
           tr("All maxima counted into one picture, for measuring.")},
          {&Outputs::sum, "sum", "png", tr("Summed map (PNG)"),
           tr("All maxima counted into one picture, for viewing.")},
          {&Outputs::stats, "stats", "csv", tr("Figures for each frame (CSV)"),
           tr("The timeline's numbers: the count of maxima and the RMS of the difference.")},
          {&Outputs::localizations, "localizations", "csv", tr("Localizations (ThunderSTORM CSV)"),
           tr("Sub-pixel positions in nanometres, which need the pixel size.")},
          {nullptr, "filtered", "tif", tr("The movie under the mask (TIFF)"),
           tr("Every frame and channel filtered by the mask alone, keeping its colour and sample type.")},
      },
      kind_(new QListWidget),
      explanation_(look::dimLabel()),
      form_(new QFormLayout),
      frames_(new QComboBox),
      range_(new QWidget),
      first_(new WholeField(tr("First frame"), tr("The first frame that is exported"))),
      last_(new WholeField(tr("Last frame"), tr("The last frame that is exported"))),
      zoom_(new WholeField(tr("Magnification"), tr("Above 1, maxima are placed by their sub-pixel positions"))),
      pixelSize_(new NumberField(tr("Pixel size"), tr("The width of one pixel in the specimen"))) {
  setWindowTitle(tr("Export"));
  look::describe(kind_, tr("What to export"));
  look::describe(frames_, tr("Frames"), tr("Which frames are exported"));
  for (const Kind& kind : kinds_) kind_->addItem(kind.title);
  kind_->setCurrentRow(0);
  kind_->setSpacing(2);
  kind_->setFixedHeight(kind_->count() * (kind_->sizeHintForRow(0) + 4) + 8);
  explanation_->setWordWrap(true);
  explanation_->setAlignment(Qt::AlignTop);
  explanation_->setMinimumSize(420, 2 * fontMetrics().lineSpacing() + 6);
  frames_->addItems({tr("The whole movie"), tr("This frame"), tr("A range")});
  zoom_->setSuffix("×");
  zoom_->setValue(4);
  pixelSize_->setRange(0, 1e9);
  pixelSize_->setSuffix(tr(" nm"));

  auto* ends = new QHBoxLayout(range_);
  ends->setContentsMargins(0, 0, 0, 0);
  ends->addWidget(first_, 1);
  ends->addWidget(look::label(tr("to")));
  ends->addWidget(last_, 1);
  form_->addRow(tr("&Frames"), frames_);
  form_->addRow(tr("From"), range_);
  form_->addRow(tr("&Magnification"), zoom_);
  form_->addRow(tr("&Pixel size"), pixelSize_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  proceed_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
  auto* column = new QVBoxLayout(this);
  column->addWidget(kind_);
  column->addWidget(explanation_);
  column->addLayout(form_);
  column->addWidget(buttons);
  proceed_->setDefault(true);

  connect(kind_, &QListWidget::currentRowChanged, this, &ExportDialog::refresh);
  connect(frames_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
  connect(pixelSize_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ExportDialog::open() {
  const Movie& movie = *session_.movie.get();
  first_->setRange(1, session_.analysis.resultFrames());
  last_->setRange(1, session_.analysis.resultFrames());
  zoom_->setRange(1, std::min(SummedMap::kMaxZoom, kMaxSide / std::max(movie.shape().width, movie.shape().height)));
  frames_->setItemText(ThisFrame, tr("This frame (%1)").arg(session_.analysis.frame() + 1));
  if (sizedFor_ != movie.info().inputs) {
    sizedFor_ = movie.info().inputs;
    pixelSize_->setValue(movie.info().pixelSizeNm.value_or(0));
    first_->setValue(1);
    last_->setValue(session_.analysis.resultFrames());
  }
  refresh();
  kind_->setFocus();
  QDialog::open();
}

void ExportDialog::openForFilter() {
  kind_->setCurrentRow(kind_->count() - 1);
  open();
}

void ExportDialog::refresh() {
  const Kind& kind = kinds_.at(kind_->currentRow());
  const auto enable = [this](QWidget* field, bool enabled) {
    field->setEnabled(enabled);
    form_->labelForField(field)->setEnabled(enabled);
  };
  explanation_->setText(kind.explanation);
  enable(frames_, kind.output != nullptr);
  enable(range_, kind.output != nullptr && frames_->currentIndex() == Range);
  enable(zoom_, kind.output == &Outputs::sum);
  enable(pixelSize_, kind.output == &Outputs::localizations);
  proceed_->setEnabled(!pixelSize_->isEnabled() || pixelSize_->value() > 0);
}

std::optional<FrameRange> ExportDialog::frames() const {
  if (frames_->currentIndex() == WholeMovie) return {};
  if (frames_->currentIndex() == ThisFrame) return FrameRange{session_.analysis.frame(), 1};
  return FrameRange{std::min(first_->value(), last_->value()) - 1, std::abs(last_->value() - first_->value()) + 1};
}

void ExportDialog::accept() {
  const Kind& kind = kinds_.at(kind_->currentRow());
  const QString path = session_.saver.askPath(this, session_.movie.stem() + '_' + kind.name, kind.suffix);
  if (path.isEmpty()) return;
  QDialog::accept();
  if (!session_.movie.isWhole()) return;
  const Setup setup = session_.analysis.setup();
  if (!kind.output) {
    session_.saver.enqueue(path, [setup, path](const Worker::Ticket& ticket, bool /*replace*/) {
      Engine engine(setup.backends->create(setup.device, {}));
      return filterMovie(engine, setup.movie, setup.settings.mask, path, ticket.control()).notes;
    });
    return;
  }
  Outputs outputs;
  outputs.*kind.output = path;
  if (kind.output == &Outputs::sum) outputs.zoom = zoom_->value();
  if (kind.output == &Outputs::localizations) outputs.pixelSizeNm = pixelSize_->value();
  const bool numbered = kind.output == &Outputs::maps && kind.suffix == "png";
  session_.saver.enqueue(
      numbered ? QString(path).insert(path.lastIndexOf('.'), "_…") : path,
      [setup, outputs, range = frames()](const Worker::Ticket& ticket, bool /*replace*/) {
        Engine engine(setup.backends->create(setup.device, {}));
        engine.openCached(setup.cache);
        return exportRun(engine, setup.movie, setup.settings, range, outputs, ticket.control()).notes;
      });
}

}  // namespace framepeak
