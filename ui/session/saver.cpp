#include "ui/session/saver.h"

#include <QFileDialog>
#include <QScopeGuard>

#include <algorithm>

#include "core/input/folders.h"

namespace framepeak {

Saver::Saver(const MovieOpener& movie, Messages& messages) : movie_(movie), messages_(messages) {
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
}

QString Saver::startFolder() const {
  if (!folder_.isEmpty()) return folder_;
  if (!movie_.get() || movie_.get()->info().files.isEmpty()) return QDir::homePath();
  // Beside a folder of frames, and not in it, where an exported TIFF would pass for one more frame.
  return QFileInfo(absolutePathOf(movie_.get()->info().inputs.front())).path();
}

QString Saver::askPath(QWidget* parent, const QString& name, const QStringList& endings) {
  QStringList filters;
  for (const QString& ending : endings) filters << tr("%1 files (*.%2)").arg(ending.toUpper(), ending);
  QFileDialog dialog(parent, tr("Save as"), startFolder(), filters.join(";;"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(endings.front());
  dialog.selectFile(name + '.' + endings.front());
  connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
    dialog.setDefaultSuffix(endings.at(std::max<qsizetype>(0, filters.indexOf(filter))));
  });
  if (dialog.exec() != QDialog::Accepted) return {};
  QString path = dialog.selectedFiles().front();
  folder_ = QFileInfo(path).absolutePath();
  return path;
}

QString Saver::askSeriesPath(QWidget* parent, const QString& name, const QString& ending) {
  QFileDialog dialog(parent, tr("Name a new folder for the pictures"), startFolder());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setLabelText(QFileDialog::FileName, tr("Folder &name:"));
  // A name that is taken would only lead into that folder.
  QString unused = name;
  for (int number = 2; dialog.directory().exists(unused); ++number) unused = name + '_' + QString::number(number);
  dialog.selectFile(unused);
  if (dialog.exec() != QDialog::Accepted) return {};
  QString chosen = dialog.selectedFiles().front();
  if (chosen.endsWith('.' + ending, Qt::CaseInsensitive)) chosen.chop(ending.size() + 1);
  folder_ = QFileInfo(chosen).absolutePath();
  return chosen + '/' + QFileInfo(chosen).fileName() + '.' + ending;
}

void Saver::enqueueSeries(const QString& path, const Write& write) {
  const QString own = QFileInfo(path).path();
  enqueue(own, [=](const Worker::Ticket& ticket, bool replace) {
    const bool isNew = QDir().mkdir(own);
    // Only an empty folder can be removed, as one is whose series failed.
    const QScopeGuard tidy([&] { static_cast<void>(isNew && QDir().rmdir(own)); });
    return write(ticket, replace);
  });
}

void Saver::save(const QString& path, const QByteArray& bytes) {
  const QStringList inputs = movie_.get() ? movie_.get()->info().files : QStringList();
  enqueue(path, [=](const Worker::Ticket& /*ticket*/, bool replace) {
    saveBytes(path, bytes, inputs, ruleFor(replace));
    return QStringList();
  });
}

void Saver::post(const QString& shownPath, const Write& write, bool replace) {
  worker_.post(tr("Saving"), [=, this](const Worker::Ticket& ticket) {
    QStringList notes;
    try {
      notes = write(ticket, replace);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::WouldReplace || replace) throw;
      ticket.reply([=, this] {
        messages_.failWithOffer(error.message(), tr("Replace it anyway"), [=, this] { post(shownPath, write, true); });
      });
      return;
    }
    ticket.reply([this, shownPath, notes] {
      messages_.status(tr("Saved %1").arg(QDir::toNativeSeparators(shownPath)));
      messages_.note(notes);
      emit saved(shownPath);
    });
  });
}

}  // namespace framepeak
