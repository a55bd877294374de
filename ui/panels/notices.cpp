#include "ui/panels/notices.h"

#include <QVBoxLayout>

#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"

namespace framepeak {

Notices::Notices(Session& session)
    : session_(session), errors_(new Banner(tr("Error"), look::kRed)), notes_(new Banner(tr("Notes"), look::kBlue)) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(1);
  column->addWidget(errors_);
  column->addWidget(notes_);

  connect(&session_.messages, &Messages::failed, this, &Notices::showError);
  connect(&session_.messages, &Messages::offered, this,
          [this](const QString& message, const QString& offer, const std::function<void()>& accept) {
            errors_->tell({message}, offer, accept);
          });
  connect(&session_.messages, &Messages::noted, this, [this](const QStringList& notes) { notes_->tell(notes); });
  connect(&session_.devices, &DevicePicker::picked, errors_, &QWidget::hide);
  connect(&session_.movie, &MovieOpener::opening, errors_, &QWidget::hide);
  connect(&session_.movie, &MovieOpener::changed, this, [this] {
    runNotes_.clear();
    showNotes();
  });
  connect(&session_.wholeRun, &WholeRun::changed, this, &Notices::showRunNotes);
}

void Notices::showError(const Error& error) {
  const bool blamesDevice = error.kind() == Error::Kind::Device || error.kind() == Error::Kind::OutOfMemory;
  const bool cpuMayHelp = blamesDevice && session_.devices.current().isOpenCl();
  errors_->tell({error.message()}, cpuMayHelp ? tr("Use the built-in CPU") : QString(),
                [this] { session_.devices.pick(session_.devices.backends().builtInCpu); });
}

void Notices::showRunNotes() {
  const auto& view = session_.wholeRun.view();
  if (!view || !view->report || view->report->notes == runNotes_) return;
  runNotes_ = view->report->notes;
  showNotes();
}

void Notices::showNotes() {
  if (!session_.movie.isWhole()) {
    notes_->hide();
    return;
  }
  const Movie& movie = *session_.movie.get();
  QStringList notes = movie.info().notes + runNotes_;
  if (movie.frameCount() == 1) (void)session_.analysis.settings().fittedTo(movie.shape(), 1, &notes);
  notes.removeDuplicates();
  const QStringList series = session_.movie.series();
  const QString text = notes.join(' ');
  if (series.size() > 1) {
    notes.prepend(tr("This file is one of %1 numbered files in its folder.").arg(look::count(series.size())));
    notes_->tell(notes, tr("Open them all as one movie"), [this, series] { session_.movie.open(series); });
  } else if (text.contains("--pattern") || text.contains("--interleave")) {
    notes_->tell(notes, tr("How the files are read…"), [this] { emit readingWanted(); });  // It stands for those flags.
  } else {
    notes_->tell(notes);
  }
}

}  // namespace framepeak
