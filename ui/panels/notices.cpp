#include "ui/panels/notices.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

#include "core/input/movie_units.h"
#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {

Notices::Notices(Session& session)
    : session_(session),
      errors_(new Banner(tr("Error"), look::kRed)),
      reading_(new Banner(tr("Question on the files"), look::kBlue)),
      calibration_(new Banner(tr("Question on the calibration"), look::kOrange)),
      button_(look::button(tr("Notes"), tr("Show the notes on this movie"))) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(1);
  for (Banner* banner : {errors_, reading_, calibration_}) column->addWidget(banner);
  button_->setFlat(true);
  button_->setMinimumWidth(1);
  button_->hide();

  connect(button_, &QPushButton::clicked, this, &Notices::unfoldNotes);
  connect(&session_.messages, &Messages::failed, this, &Notices::showError);
  connect(&session_.messages, &Messages::offered, this,
          [this](const QString& message, const QString& offer, const std::function<void()>& accept) {
            errors_->tell({message}, offer, accept);
          });
  connect(&session_.messages, &Messages::noted, this, [this](const QStringList& notes) {
    toldNotes_ = notes;
    showNotes();
  });
  connect(&session_.devices, &DevicePicker::picked, errors_, &QWidget::hide);
  connect(&session_.movie, &MovieOpener::opening, this, [this] {
    errors_->hide();
    toldNotes_.clear();
  });
  connect(&session_.movie, &MovieOpener::changed, this, [this] {
    calibrationQuestion_.clear();
    calibration_->hide();
    askAboutReading();
    askAboutCalibration();
    showNotes();
  });
  connect(&session_.analysis, &Analysis::unitsChanged, this, &Notices::askAboutCalibration);
  connect(&session_.wholeRun, &WholeRun::changed, this, [this] {
    if (!session_.wholeRun.isCurrent()) return;
    askAboutCalibration();
    showNotes();
  });
}

QWidget* Notices::notesButton() const {
  return button_;
}

void Notices::showError(const Error& error) {
  const bool blamesDevice = error.kind() == Error::Kind::Device || error.kind() == Error::Kind::OutOfMemory;
  const bool cpuMayHelp = blamesDevice && session_.devices.current().isOpenCl();
  errors_->tell({wording::withoutFlags(error.message())}, cpuMayHelp ? tr("Use the built-in CPU") : QString(),
                [this] { session_.devices.pick(session_.devices.backends().builtInCpu); });
}

void Notices::askAboutReading() {
  if (!session_.movie.isWhole()) return reading_->hide();
  if (const QStringList series = session_.movie.series();
      series.size() > 1 && session_.movie.get()->frameCount() == 1) {
    return reading_->tell({tr("This file is one of %1 numbered files in its folder.").arg(look::count(series.size()))},
                          tr("Open them all as one movie"), [this, series] { session_.movie.open(series); });
  }
  QStringList doubts;
  for (const QString& note : session_.movie.get()->info().notes) {
    // A note that names a flag asks for a choice.
    if (const QString doubt = wording::withoutFlags(note, {}); doubt != note) doubts << doubt;
  }
  reading_->tell(doubts, tr("How the files are read…"), [this] { emit readingWanted(); });
}

void Notices::askAboutCalibration() {
  if (!session_.movie.isWhole()) return;
  const UserCalibration& given = session_.analysis.calibration();
  const UserCalibration last = session_.work.calibrationOnOffer();
  const bool offersLast = given == UserCalibration() && last != UserCalibration();
  const QString question =
      offersLast ? tr("The last movie of this size had %1.").arg(wording::calibration(last))
                 : doubtAboutGain(session_.movie.get()->info(), given, session_.wholeRun.countsPerPhoton());
  if (std::exchange(calibrationQuestion_, question) == question) return;
  if (question.isEmpty()) return calibration_->hide();
  if (offersLast)
    return calibration_->tell({question}, tr("Use that here"), [this, last] { session_.analysis.calibrate(last); });
  calibration_->tell({question}, tr("Work out the gain…"), [this] { emit gainWanted(); });
}

void Notices::showNotes() {
  notes_ = toldNotes_;
  if (const auto& view = session_.wholeRun.view(); view && view->report) notes_ << view->report->notes;
  if (const auto& movie = session_.movie.get(); session_.movie.isWhole()) {
    notes_ << movie->info().notes;
    if (const qsizetype files = session_.movie.series().size(); files > 1 && movie->frameCount() > 1) {
      notes_ << tr("This is one of %1 numbered files. If they are parts of one movie, open them together.")
                    .arg(look::count(files));
    }
    const Settings settings{.job = session_.analysis.settings().job};
    if (movie->frameCount() == 1) (void)settings.fittedTo(movie->shape(), 1, &notes_);
  }
  notes_.removeDuplicates();
  for (QString& note : notes_) note = wording::withoutFlags(note);
  button_->setVisible(!notes_.isEmpty());
  button_->setAccessibleDescription(notes_.join('\n'));
  if (notes_.isEmpty()) return;
  QString first = fontMetrics().elidedText(notes_.front(), Qt::ElideRight, window()->width() / 3).replace('&', "&&");
  button_->setText(notes_.size() == 1 ? tr("Note: %1").arg(first) : tr("%1 notes: %2").arg(notes_.size()).arg(first));
}

void Notices::unfoldNotes() {
  constexpr int kMostNotes = 12;
  QLabel* text = look::label(notes_.mid(0, kMostNotes).join("\n\n"));
  text->setWordWrap(true);
  text->setMargin(10);
  text->setFixedWidth(80 * fontMetrics().horizontalAdvance('0'));
  text->setFixedHeight(text->heightForWidth(text->width()));
  text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* menu = new QMenu(button_);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  auto* holder = new QWidgetAction(menu);
  holder->setDefaultWidget(text);
  menu->addAction(holder);
  menu->popup(button_->mapToGlobal(QPoint(0, -menu->sizeHint().height())));
}

}  // namespace framepeak
