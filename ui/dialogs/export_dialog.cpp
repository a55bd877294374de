#include "ui/dialogs/export_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <algorithm>

#include "core/output/export.h"
#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

enum FrameChoice { WholeMovie, ThisFrame, Range };

bool isSeries(const OutputKind& kind) {
  return kind.merging == Merging::None && isPngPath(kind.fileName);
}

}  // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      kinds_(new QListWidget),
      format_(look::choice({}, tr("Format"), tr("What the file holds, and in which form"))),
      explanation_(look::label()),
      form_(new QFormLayout),
      frames_(look::choice({tr("The whole movie"), tr("This frame"), tr("A range")}, tr("Frames"),
                           tr("Which frames are exported"))),
      range_(new QWidget),
      first_(new WholeField(tr("First frame"), tr("The first frame that is exported"))),
      last_(new WholeField(tr("Last frame"), tr("The last frame that is exported"))),
      zoom_(new WholeField(tr("Magnification"), tr("Above 1, points are placed by their sub-pixel positions"))) {
  setWindowTitle(tr("Export"));
  look::describe(kinds_, tr("What to export"));
  kinds_->addItems({tr("Table"), tr("Maps"), tr("Sum"), tr("Figure")});
  zoom_->setSuffix("×");
  zoom_->setValue(4);
  layOut();

  connect(kinds_, &QListWidget::currentRowChanged, this, &ExportDialog::offerFormats);
  connect(kinds_, &QListWidget::itemDoubleClicked, proceed_, &QPushButton::click);
  connect(format_, &QComboBox::activated, this, &ExportDialog::refresh);
  connect(frames_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
  for (WholeField* end : {first_, last_}) connect(end, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
}

void ExportDialog::layOut() {
  const int digit = fontMetrics().horizontalAdvance('0');
  kinds_->setSpacing(4);
  kinds_->setFixedWidth(kinds_->sizeHintForColumn(0) + 8 * digit);
  explanation_->setWordWrap(true);
  explanation_->setAlignment(Qt::AlignTop);
  explanation_->setFixedSize(52 * digit, 4 * fontMetrics().lineSpacing());

  auto* ends = new QHBoxLayout(range_);
  ends->setContentsMargins(0, 0, 0, 0);
  ends->addWidget(first_, 1);
  ends->addWidget(look::label(tr("to")));
  ends->addWidget(last_, 1);
  form_->setHorizontalSpacing(10);
  form_->addRow(tr("F&ormat"), format_);
  form_->addRow(explanation_);
  form_->addRow(tr("&Frames"), frames_);
  form_->addRow(tr("From"), range_);
  form_->addRow(tr("&Magnification"), zoom_);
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
  if (rangedFor_.lock() != movie) {
    rangedFor_ = movie;
    first_->setValue(1);
    last_->setValue(analysis.resultFrames());
  }
  if (std::exchange(offeredFor_, analysis.settings().job) != analysis.settings().job) {
    kinds_->setCurrentRow(static_cast<int>(ExportGroup::Table));
    offerFormats();
  }
  refresh();
  kinds_->setFocus();
  QDialog::open();
}

void ExportDialog::openForFilter() {
  if (session_.analysis.settings().findsMolecules())
    return session_.messages.status(tr("The mask belongs to the maxima (Ctrl+M)."));
  open();
  kinds_->setCurrentRow(static_cast<int>(ExportGroup::Maps));
  format_->setCurrentIndex(format_->count() - 1);
  refresh();
}

void ExportDialog::offerFormats() {
  choices_ =
      exportChoices(static_cast<ExportGroup>(std::max(kinds_->currentRow(), 0)), session_.analysis.settings().job);
  format_->clear();
  for (const ExportChoice& each : choices_) format_->addItem(each.title);
  refresh();
}

const ExportChoice& ExportDialog::choice() const {
  return choices_.at(format_->currentIndex());
}

void ExportDialog::refresh() {
  if (choices_.empty()) return;
  const OutputKind* picked = choice().output;
  const bool lacksPixelSize =
      picked && picked->pixelSize == OptionUse::Required && !session_.analysis.units().pixelSizeNm;
  QString explanation = choice().explanation;
  if (lacksPixelSize) explanation += ' ' + tr("Type it into the bar above the pictures first.");
  if (picked && isSeries(*picked)) {
    const int count = frames().value_or(FrameRange{0, session_.analysis.resultFrames()}).count;
    explanation += ' ' + (count == 1 ? tr("That is one file, in a folder of its own.")
                                     : tr("That is %1 files, in a folder of their own.").arg(look::count(count)));
  }
  explanation_->setText(explanation);
  form_->setRowVisible(frames_, picked != nullptr);
  form_->setRowVisible(range_, picked && frames_->currentIndex() == Range);
  form_->setRowVisible(zoom_, picked && picked->usesZoom);
  proceed_->setText(choice().figure ? tr("Preview…") : tr("Export…"));
  proceed_->setEnabled(!lacksPixelSize);
}

std::optional<FrameRange> ExportDialog::frames() const {
  if (frames_->currentIndex() == WholeMovie) return {};
  if (frames_->currentIndex() == ThisFrame) return FrameRange{session_.analysis.frame(), 1};
  return FrameRange{std::min(first_->value(), last_->value()) - 1, std::abs(last_->value() - first_->value()) + 1};
}

void ExportDialog::accept() {
  const ExportChoice picked = choice();
  if (!picked.figure && !(picked.output ? exportOutput(*picked.output) : exportFiltered())) return;
  QDialog::accept();
  if (picked.figure)
    emit figureWanted(*picked.figure, static_cast<ExportGroup>(kinds_->currentRow()) == ExportGroup::Maps);
}

bool ExportDialog::exportFiltered() {
  const QString path = session_.saver.askPath(this, session_.movie.stem() + "_filtered", "tif");
  if (path.isEmpty() || !session_.movie.isWhole()) return false;
  session_.saver.enqueue(path, [setup = session_.analysis.setup(), path](const Worker::Ticket& ticket, bool replace) {
    Engine engine(setup.backends->create(setup.device, {}));
    return filterMovie(engine, setup.movie, setup.settings.maxima.mask, path, ticket.control(), Saver::ruleFor(replace))
        .notes;
  });
  return true;
}

bool ExportDialog::exportOutput(const OutputKind& picked) {
  Saver& saver = session_.saver;
  const QFileInfo usual(picked.fileName);
  const QString name = session_.movie.stem() + '_' + usual.baseName();
  const QString path =
      isSeries(picked) ? saver.askSeriesPath(this, name, usual.suffix()) : saver.askPath(this, name, usual.suffix());
  if (path.isEmpty() || !session_.movie.isWhole()) return false;

  const Analysis& analysis = session_.analysis;
  const Outputs outputs{.paths = {{picked.flag, path}},
                        .zoom = picked.usesZoom ? zoom_->value() : 1,
                        .calibration = analysis.calibration(),
                        .keep = analysis.filter()};
  const auto write = [setup = analysis.setup(), outputs, range = frames()](const Worker::Ticket& ticket, bool replace) {
    Outputs ruled = outputs;
    ruled.replace = Saver::ruleFor(replace);
    Engine engine(setup.backends->create(setup.device, {}));
    engine.openCached(setup.cache);
    return exportRun(engine, setup.movie, setup.settings, range, ruled, ticket.control()).notes;
  };
  isSeries(picked) ? saver.enqueueSeries(path, write) : saver.enqueue(path, write);
  return true;
}

}  // namespace framepeak
