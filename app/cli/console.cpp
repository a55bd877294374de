#include "app/cli/console.h"

#include <unistd.h>

#include <QJsonDocument>
#include <QJsonObject>

#include <cstdio>

#include "core/output/files/output_file.h"

namespace framepeak::cli {
namespace {

void toStandardError(const QString& text) {
  std::fputs(text.toUtf8().constData(), stderr);
  std::fflush(stderr);
}

}  // namespace

void print(const QString& text) {
  OutputFile(kStandardOutput).write((text.endsWith('\n') ? text : text + '\n').toUtf8());
}

void print(const QJsonObject& json) {
  OutputFile(kStandardOutput).write(QJsonDocument(json).toJson());
}

void tell(const QString& text) {
  toStandardError(text + '\n');
}

void tellNotes(const QStringList& notes) {
  for (const QString& note : notes) tell(Text::tr("Note: %1").arg(note));
}

void ProgressBar::clear() {
  if (width_ > 0) toStandardError('\r' + QString(width_, ' ') + '\r');
  width_ = 0;
}

RunControl ProgressBar::control(const std::stop_token& stop) {
  if (!isatty(fileno(stderr))) return {stop};
  return {stop, [this](int done, int total) { show(done, total); }};
}

void ProgressBar::show(int done, int total) {
  constexpr double kRedrawMs = 100;
  constexpr qint64 kCells = 40;
  if (sinceDrawn_.milliseconds() < kRedrawMs || total <= 0) return;
  sinceDrawn_ = {};
  const QString cells = QString(kCells * done / total, '#').leftJustified(kCells, '.');
  const QString line = label_ + QString("[%1] %2/%3").arg(cells).arg(done).arg(total);
  width_ = line.size();
  toStandardError('\r' + line);
}

}  // namespace framepeak::cli
