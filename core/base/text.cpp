#include "core/base/text.h"

#include <QCoreApplication>
#include <QLocale>

namespace framepeak {

QString Text::tr(const char* text, const char* disambiguation, int n) {
  return QCoreApplication::translate("framepeak::Text", text, disambiguation, n);
}

QString exactText(double number) {
  return QString::number(number, 'g', QLocale::FloatingPointShortest);
}

}  // namespace framepeak
