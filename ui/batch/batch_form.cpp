#include "ui/batch/batch_form.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include <utility>

#include "core/input/folders.h"
#include "core/input/movie_units.h"
#include "ui/dialogs/export_choices.h"
#include "ui/figures/figure_page.h"
#include "ui/look.h"

namespace framepeak {
namespace {

constexpr const char* kResultsFolder = "results";

struct FigureChoice {
  QString title;
  QString fileName;
  FigureKind show = FigureKind::Sum;
};

QList<FigureChoice> figureChoices() {
  return {{Text::tr("None")},
          {Text::tr("Summed map (PNG)"), "figure.png"},
          {Text::tr("Summed map (SVG)"), "figure.svg"},
          {Text::tr("Summed map (PDF)"), "figure.pdf"},
          {Text::tr("Sum beside the widefield (PNG)"), "figure.png", FigureKind::Comparison},
          {Text::tr("Animation with rings (GIF)"), "figure.gif", FigureKind::Overlay},
          {Text::tr("Animation of the panes (GIF)"), "figure.gif", FigureKind::Panes}};
}

QString pathIn(const QLineEdit* field) {
  return QDir::fromNativeSeparators(field->text());
}

}  // namespace

BatchForm::BatchForm()
    : form_(new QFormLayout(this)),
      movies_(new QLineEdit),
      results_(new QLineEdit),
      pattern_(new QLineEdit),
      outputs_(new QListWidget),
      figure_(look::choice({}, tr("Figure"), tr("A picture of each movie for people, with a scale bar and a caption"))),
      zoom_(new WholeField(tr("Magnification"),
                           tr("Of the sum. Above 1, points are placed by their sub-pixel positions"))),
      pixelSize_(pixelSizeField()),
      interval_(frameTimeField()),
      gain_(gainField()) {
  form_->setContentsMargins(0, 0, 0, 0);
  addFolderRow(tr("Movies"), tr("Every movie in this folder and its subfolders is done"), movies_);
  addFolderRow(tr("Results"),
               tr("Gets summary.csv, and a folder for each movie. A plain name is a folder among the movies."),
               results_);
  movies_->setPlaceholderText(tr("a folder of movies"));
  results_->setPlaceholderText(kResultsFolder);
  look::describe(pattern_, tr("File names"),
                 tr("As in img_{t}_w{c}.tif: {t} time, {c} channel, {z} slice, {p} position, * anything else"));
  pattern_->setPlaceholderText(tr("all"));

  look::describe(outputs_, tr("What to save"));
  for (const OutputKind& kind : outputKinds())
    (new QListWidgetItem(kind.title, outputs_))->setCheckState(Qt::Unchecked);
  // Every batch writes the first, the list of maxima.
  outputs_->item(0)->setCheckState(Qt::Checked);
  outputs_->item(0)->setFlags(Qt::NoItemFlags);
  outputs_->setMinimumWidth(outputs_->sizeHintForColumn(0) + 12);
  for (const FigureChoice& choice : figureChoices()) figure_->addItem(choice.title);
  zoom_->setRange(1, SummedMap::kMaxZoom);
  zoom_->setSuffix("×");
  zoom_->setValue(4);
  for (NumberField* field : {pixelSize_, interval_, gain_}) field->setSpecialValueText(tr("as each file states"));

  form_->addRow(tr("File names"), pattern_);
  form_->addRow(tr("Save"), outputs_);
  form_->addRow(tr("Figure"), figure_);
  form_->addRow(tr("Magnification"), zoom_);
  form_->addRow(tr("Pixel size"), pixelSize_);
  form_->addRow(tr("Frame interval"), interval_);
  form_->addRow(tr("Gain"), gain_);
  suggestOutputsFor(Job::Maxima);

  for (QLineEdit* field : {movies_, results_, pattern_})
    connect(field, &QLineEdit::textChanged, this, &BatchForm::moviesChanged);
  connect(outputs_, &QListWidget::itemChanged, this, &BatchForm::keepOneFormat);
  connect(figure_, &QComboBox::currentIndexChanged, this, &BatchForm::showOptions);
}

void BatchForm::addFolderRow(const QString& name, const QString& tip, QLineEdit* field) {
  look::describe(field, name, tip);
  QPushButton* choose = look::button(tr("Choose…"), tip);
  choose->setAccessibleName(tr("Choose: %1").arg(name));
  choose->setAutoDefault(false);
  connect(choose, &QPushButton::clicked, this, [this, name, field] {
    const QString folder =
        QFileDialog::getExistingDirectory(this, name, pathIn(field->text().isEmpty() ? movies_ : field));
    if (!folder.isEmpty()) field->setText(QDir::toNativeSeparators(folder));
  });
  auto* row = new QHBoxLayout;
  row->addWidget(field, 1);
  row->addWidget(choose);
  form_->addRow(name, row);
}

void BatchForm::setFolder(const QString& movies) {
  movies_->setText(QDir::toNativeSeparators(absolutePathOf(movies)));
  pattern_->clear();
}

void BatchForm::suggestFrom(const MovieInfo& movie) {
  if (movie.files.isEmpty() || !movies_->text().isEmpty()) return;
  // A folder of frames is one movie, so its fellows lie beside it.
  const bool isFolderOfFrames =
      movie.fileRoles.size() > 1 && movie.leftOut.isEmpty() && movie.fileRoles.front().times.last == 1;
  const QString folder = QFileInfo(movie.files.front()).path();
  movies_->setText(QDir::toNativeSeparators(isFolderOfFrames ? QFileInfo(folder).path() : folder));
  pattern_->setText(movie.selection.pattern);
}

void BatchForm::suggestOutputsFor(Job job) {
  if (std::exchange(job_, job) == job) return;
  int height = 8;
  for (int row = 0; row < outputs_->count(); ++row) {
    const OutputKind& kind = outputKinds()[row];
    QListWidgetItem* item = outputs_->item(row);
    item->setText(wordedFor(job, kind.title));
    item->setToolTip(wordedFor(job, kind.explanation));
    item->setHidden(!isOfferedFor(job, kind));
    if (row > 0 && item->isHidden()) item->setCheckState(Qt::Unchecked);
    if (item->isHidden()) continue;
    if (kind.flag == kEventsFlag || kind.flag == kAnswersFlag) item->setCheckState(Qt::Checked);
    height += outputs_->sizeHintForRow(row);
  }
  outputs_->setMinimumHeight(height);
  showOptions();
}

void BatchForm::setCalibration(const UserCalibration& given) {
  const Units units = unitsOf({}, given);
  pixelSize_->setValue(units.pixelSizeNm.value_or(0));
  interval_->setValue(units.frameIntervalSeconds.value_or(0) * kMillisecondsInSecond);
  gain_->setValue(units.gain.value_or(0));
}

/// The formats of one output share its flag, and a run writes each flag once.
void BatchForm::keepOneFormat(QListWidgetItem* changed) {
  const int picked = outputs_->row(changed);
  for (int row = 0; row < outputs_->count() && changed->checkState() == Qt::Checked; ++row) {
    if (row != picked && outputKinds()[row].flag == outputKinds()[picked].flag)
      outputs_->item(row)->setCheckState(Qt::Unchecked);
  }
  showOptions();
}

void BatchForm::showOptions() {
  bool usesZoom = false;
  bool usesPixelSize = figure_->currentIndex() > 0 || job_ == Job::Molecules;
  for (int row = 0; row < outputs_->count(); ++row) {
    if (outputs_->item(row)->checkState() != Qt::Checked) continue;
    const OutputKind& kind = outputKinds()[row];
    usesZoom = usesZoom || kind.usesZoom;
    usesPixelSize = usesPixelSize || kind.pixelSize != OptionUse::Ignored;
  }
  zoom_->setEnabled(usesZoom);
  form_->setRowVisible(interval_, job_ == Job::Molecules);
  form_->setRowVisible(gain_, job_ == Job::Molecules);
  pixelSize_->setEnabled(usesPixelSize);
}

BatchOrder BatchForm::order() const {
  BatchOrder order;
  if (movies_->text().isEmpty()) return order;
  order.inputs = {pathIn(movies_)};
  // A results folder without a path lies among the movies, since a window has no current folder that users know of.
  order.folder = QDir(absolutePathOf(pathIn(movies_)))
                     .absoluteFilePath(results_->text().isEmpty() ? kResultsFolder : asLocalPath(pathIn(results_)));
  order.selection.pattern = pattern_->text().trimmed();
  for (int row = 0; row < outputs_->count(); ++row) {
    if (outputs_->item(row)->checkState() == Qt::Checked)
      order.outputs.paths[outputKinds()[row].flag] = outputKinds()[row].fileName;
  }
  if (zoom_->isEnabled()) order.outputs.zoom = zoom_->value();
  UserCalibration& calibration = order.outputs.calibration;
  if (pixelSize_->isEnabled()) calibration.pixelSizeNm = knownIn(*pixelSize_);
  if (job_ == Job::Molecules) {
    calibration.frameIntervalSeconds = knownIn(*interval_, kMillisecondsInSecond);
    calibration.gain = knownIn(*gain_);
  }

  const FigureChoice figure = figureChoices()[figure_->currentIndex()];
  order.figureName = figure.fileName;
  order.figure = {.show = figure.show,
                  .pixelSizeNm = order.outputs.calibration.pixelSizeNm,
                  .isSmooth = figure.show == FigureKind::Comparison};
  order.renderer = &figureRenderer();
  return order;
}

}  // namespace framepeak
