#include "core/diagnostics/text_file.h"

#include <QDir>
#include <QFile>
#include <QTextStream>

#include "core/base/error.h"

namespace framepeak {

QString readTextFile(const QString& path) {
  constexpr qint64 kMostCharacters = 4 << 20;
  const auto refusal = [&](const QString& cause) {
    return Error(Text::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), cause));
  };
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) throw refusal(file.errorString());
  QString text = QTextStream(&file).read(kMostCharacters + 1);
  if (text.contains(QChar::Null)) throw refusal(Text::tr("it is not a text file"));
  if (text.size() > kMostCharacters) throw refusal(Text::tr("it is larger than 4 MiB"));
  return text.replace("\r\n", "\n").replace('\r', '\n');
}

}  // namespace framepeak
