// Debian's Qt is built on libstdc++, so a build with libc++ lacks those of its functions that take or give standard
// types. The preset "libcxx" links these in their place. A Mac's Qt needs none of this.
#include <QJsonObject>
#include <QProcess>

std::string QByteArray::toStdString() const {
  return {constData(), static_cast<std::size_t>(size())};
}

QJsonObject::QJsonObject(std::initializer_list<std::pair<QString, QJsonValue>> args) : QJsonObject() {
  for (const auto& [key, value] : args) insert(key, value);
}

/// Only Linux asks for it, to end a child with its parent. So this build does without, as a Mac does.
void QProcess::setChildProcessModifier(const std::function<void()>& /*modifier*/) {}

/// Qt Test's tables register their lists' conversions, and never use them.
bool QMetaType::registerConverterFunction(const ConverterFunction& /*f*/, QMetaType /*from*/, QMetaType /*to*/) {
  return false;
}

bool QMetaType::registerMutableViewFunction(const MutableViewFunction& /*f*/, QMetaType /*from*/, QMetaType /*to*/) {
  return false;
}
