#include "ui/session/saver.h"

#include <QFileDialog>

#include <algorithm>

namespace framepeak {

Saver::Saver(const MovieOpener& movie, Messages& messages) : movie_(movie), messages_(messages) {
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
}

QString Saver::askPath(QWidget* parent, const QString& name, const QStringList& endings) {
  QStringList filters;
  for (const QString& ending : endings) filters << tr("%1 files (*.%2)").arg(ending.toUpper(), ending);
  QFileDialog dialog(parent, tr("Save as"), folder_, filters.join(";;"));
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
