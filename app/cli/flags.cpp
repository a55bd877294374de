#include "app/cli/flags.h"

#include <cmath>

#include "core/base/error.h"

namespace framepeak::cli {

void Flags::refuse(const Flag& flag, const QString& needs, const QString& text) {
  throw Error(Text::tr("%1 needs %2, not \"%3\".").arg(QString(flag.names).section(',', -1), needs, text),
              Error::Kind::Usage);
}

int Flags::toInteger(const Flag& flag, const QString& text, int least) {
  bool isValid = false;
  const int number = text.toInt(&isValid);
  if (!isValid || number < least) refuse(flag, Text::tr("a whole number of %1 or more").arg(least), text);
  return number;
}

double Flags::toReal(const Flag& flag, const QString& text) {
  bool isValid = false;
  const double number = text.toDouble(&isValid);
  if (!isValid || !std::isfinite(number)) refuse(flag, Text::tr("a finite number such as 2.5"), text);
  return number;
}

int Flags::toIndex(const Flag& flag, const QString& text, const QStringList& names) {
  if (!names.contains(text)) refuse(flag, Text::tr("one of %1").arg(names.join(", ")), text);
  return static_cast<int>(names.indexOf(text));
}

}  // namespace framepeak::cli
