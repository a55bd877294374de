#pragma once

#include <QRegularExpression>
#include <QStringList>

namespace framepeak::opencl {

/// A compiler's messages with `name` before each LINE:COLUMN of the source. Every driver has a name of its own for
/// that, such as `<kernel>` or a temporary file. Places in the driver's headers stay as they are.
[[nodiscard]] inline QString withFileName(const QString& log, const QString& name) {
  static const QRegularExpression place(R"(^(?:(?:error|warning|note): )?+(\S.*?)(?<!\.h):\d+:\d+[: ])");
  static const QRegularExpression macroPlace(" <Spelling=[^>]*>");
  QStringList lines = log.split('\n');
  for (QString& line : lines) {
    const QRegularExpressionMatch match = place.match(line.remove(macroPlace));
    if (match.hasMatch()) line.replace(match.capturedStart(1), match.capturedLength(1), name);
  }
  return lines.join('\n');
}

}  // namespace framepeak::opencl
