#include "ui/inputs/reading_dialog.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeView>

#include "core/input/folders.h"
#include "core/input/names/file_series.h"
#include "ui/inputs/file_table.h"
#include "ui/inputs/film_strip.h"
#include "ui/look.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

constexpr int kTypingPauseMs = 250;

QString counted(qsizetype count, const QString& one, const QString& several) {
  return count == 1 ? one : several.arg(look::count(count));
}

QString summaryOf(const Movie& movie) {
  const MovieInfo& info = movie.info();
  QStringList axes{counted(movie.frameCount(), Text::tr("1 frame"), Text::tr("%1 frames"))};
  if (info.channels > 1) axes << Text::tr("%1 channels").arg(look::count(info.channels));
  if (info.slices > 1) axes << Text::tr("%1 slices").arg(look::count(info.slices));
  if (info.positions > 1) axes << Text::tr("%1 positions").arg(look::count(info.positions));
  QString text = axes.join(", ");
  if (!info.files.isEmpty())
    text += counted(info.fileRoles.size(), Text::tr(" from 1 file"), Text::tr(" from %1 files"));
  if (!info.leftOut.isEmpty()) text += Text::tr("; %1 left out").arg(look::count(info.leftOut.size()));
  return text;
}

}  // namespace

ReadingDialog::ReadingDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      pattern_(new QLineEdit),
      guess_(look::button(tr("Guess"), tr("Let Framepeak work out what the names mean"))),
      interleave_(new WholeField(tr("Channels that alternate"),
                                 tr("Some cameras store channels one after another without saying so"))),
      wholeFolder_(look::button(tr("Look at the whole folder"), tr("Not only at the files that were opened"))),
      result_(look::label()),
      strip_(new FilmStrip),
      files_(new FileTable(this)),
      table_(new QTreeView),
      notes_(new QPlainTextEdit) {
  setWindowTitle(tr("How the files are read"));
  layOut();
  pause_.setSingleShot(true);
  pause_.setInterval(kTypingPauseMs);
  connect(&pause_, &QTimer::timeout, this, &ReadingDialog::tryReading);
  connect(pattern_, &QLineEdit::textEdited, this, [this] {
    isGuessing_ = false;
    tryLater();
  });
  connect(guess_, &QPushButton::clicked, this, [this] {
    isGuessing_ = true;
    tryReading();
  });
  connect(interleave_, &QSpinBox::valueChanged, this, &ReadingDialog::tryLater);
  connect(wholeFolder_, &QPushButton::clicked, this, [this] {
    inputs_ = {QFileInfo(absolutePathOf(inputs_.front())).path()};
    tryReading();
  });
  connect(table_, &QTreeView::doubleClicked, this, &ReadingDialog::readInstead);
  connect(&worker_, &Worker::failed, this, &ReadingDialog::showRefusal);
}

void ReadingDialog::layOut() {
  look::describe(pattern_, tr("File names"), tr("Replace the parts of a file's name that change with what they mean"));
  pattern_->setPlaceholderText(tr("such as img_{t}_w{c}.tif"));
  guess_->setAutoDefault(false);
  wholeFolder_->setAutoDefault(false);
  interleave_->setRange(1, 64);
  look::describe(result_, tr("Reading"));
  result_->setFont(look::bold(font()));
  result_->setWordWrap(true);
  look::describe(table_, tr("Files"));
  table_->setModel(files_);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setTextElideMode(Qt::ElideMiddle);
  table_->header()->setStretchLastSection(false);
  table_->header()->setDefaultSectionSize(11 * fontMetrics().horizontalAdvance('0'));
  table_->header()->resizeSection(FileTable::Times, 17 * fontMetrics().horizontalAdvance('0'));
  table_->header()->setSectionResizeMode(FileTable::File, QHeaderView::Stretch);
  look::describe(notes_, tr("Notes on the reading"));
  notes_->setReadOnly(true);
  notes_->setFixedHeight(5 * fontMetrics().lineSpacing() + 12);

  auto* names = new QHBoxLayout;
  names->addWidget(pattern_, 1);
  names->addWidget(guess_);
  auto* pages = new QHBoxLayout;
  pages->addWidget(interleave_);
  pages->addStretch();
  pages->addWidget(wholeFolder_);
  auto* form = new QFormLayout;
  form->addRow(tr("File names"), names);
  form->addRow(QString(), look::dimLabel(tr("{t} time   {c} channel   {z} slice   {p} position   * anything else")));
  form->addRow(tr("Channels that alternate"), pages);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  apply_ = buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole);
  look::describe(apply_, tr("Apply"), tr("Show the movie as it is read here"));
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* column = new QVBoxLayout(this);
  column->addLayout(form);
  column->addSpacing(6);
  for (QWidget* widget : std::initializer_list<QWidget*>{result_, strip_, table_, notes_, buttons}) {
    column->addWidget(widget, widget == table_ ? 1 : 0);
  }
  apply_->setDefault(true);
  look::resizeWithinScreen(this, {92 * fontMetrics().horizontalAdvance('0'), 38 * fontMetrics().lineSpacing()});
}

void ReadingDialog::open() {
  opened_ = session_.movie.get();
  const MovieInfo& info = opened_->info();
  isGuessing_ = info.selection.pattern.isEmpty();
  pattern_->setText(info.selection.pattern);
  interleave_->setValue(info.selection.interleave);
  for (QWidget* widget : std::initializer_list<QWidget*>{pattern_, interleave_})
    widget->setEnabled(!info.files.isEmpty());
  inputs_ = info.inputs;
  tryReading();
  pattern_->setFocus();
  QDialog::open();
}

void ReadingDialog::done(int result) {
  if (result == Accepted && !tried_) return;
  if (result == Accepted && tried_ != opened_) session_.movie.show(tried_);
  pause_.stop();
  worker_.cancel();
  opened_ = tried_ = nullptr;
  QDialog::done(result);
}

void ReadingDialog::tryLater() {
  if (!opened_) return;
  worker_.cancel();
  tried_ = nullptr;
  apply_->setEnabled(false);
  guess_->setEnabled(!isGuessing_);
  result_->setText(tr("Reading…"));
  pause_.start();
}

void ReadingDialog::tryReading() {
  tryLater();
  pause_.stop();
  wholeFolder_->setVisible(QFileInfo(asLocalPath(inputs_.front())).isFile());
  const Selection wanted{.interleave = interleave_->value(),
                         .pattern = isGuessing_ ? QString() : pattern_->text().trimmed()};
  worker_.post({}, [this, opened = opened_, inputs = inputs_, wanted](const Worker::Ticket& ticket) {
    const MovieInfo& info = opened->info();
    std::shared_ptr<const Movie> movie = opened;
    if (inputs != info.inputs || wanted.pattern != info.selection.pattern) {
      movie = openMovie(inputs, wanted, ticket.stop());
    } else if (wanted.interleave != info.selection.interleave) {
      movie = opened->select(wanted);
    }
    // A damaged frame is no reason to hide how the files are ordered. The window reports it.
    QList<QImage> pictures;
    std::ignore = errorFrom([&] { pictures = FilmStrip::picturesOf(*movie, ticket.stop()); });
    ticket.reply([this, movie, pictures] { showReading(movie, pictures); });
  });
}

void ReadingDialog::showReading(const std::shared_ptr<const Movie>& movie, const QList<QImage>& pictures) {
  const MovieInfo& info = movie->info();
  tried_ = movie;
  apply_->setEnabled(true);
  if (isGuessing_) pattern_->setText(info.guessedPattern);
  result_->setText(summaryOf(*movie));
  strip_->setPictures(pictures);
  files_->show(info);
  table_->setEnabled(true);
  table_->setColumnHidden(FileTable::Channel, info.channels == 1);
  table_->setColumnHidden(FileTable::Slice, info.slices == 1);
  table_->setColumnHidden(FileTable::Position, info.positions == 1);
  notes_->setPlainText(info.notes.isEmpty() ? tr("Nothing is in doubt.")
                                            : wording::withoutFlags(info.notes.join('\n'), {}));
}

void ReadingDialog::showRefusal(const Error& error) {
  // The last table stays, greyed, since its names are what the user is typing a pattern for.
  table_->setEnabled(false);
  strip_->setPictures({});
  result_->setText(tr("The files cannot be read this way"));
  notes_->setPlainText(wording::withoutFlags(error.message(), {}));
}

void ReadingDialog::readInstead(const QModelIndex& row) {
  const QString path = files_->leftOutAt(row.row());
  if (path.isEmpty() || !tried_) return;
  worker_.post({}, [this, path, leftOut = tried_->info().leftOut](const Worker::Ticket& ticket) {
    ticket.reply([this, series = seriesContaining(path, leftOut)] {
      inputs_ = series;
      isGuessing_ = true;
      tryReading();
    });
  });
}

}  // namespace framepeak
