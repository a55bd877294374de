#pragma once

#include <QByteArray>
#include <QString>

namespace framepeak {

/// `text` as one quoted cell of a CSV file. A spreadsheet takes a cell such as `=1+1` for a formula even inside quotes,
/// so that gets an apostrophe first, which keeps it text.
[[nodiscard]] inline QByteArray csvCell(QString text) {
  if (text.isEmpty()) return {};
  if (const QString start = text.trimmed().left(1); !start.isEmpty() && QString("=+-@").contains(start))
    text.prepend('\'');
  return '"' + text.replace('"', "\"\"").toUtf8() + '"';
}

}  // namespace framepeak
