#pragma once

#include <QStringList>

#include <functional>

namespace framepeak::cli {

struct Flag {
  QByteArray names;       ///< Such as "-o,--output".
  const char* valueName;  ///< Such as "FILE".
  const char* help;
  bool isRequired = false;
  bool isValueOptional = false;  ///< Given alone, the flag has an empty value.
};

/// Where a command declares its flags. It keeps CLI11, which is slow to compile, to one source file.
class Flags {
 public:
  virtual ~Flags() = default;

  /// The heading in --help for the flags that follow.
  virtual void group(const char* heading) = 0;
  /// `read` gets the flag's value if it was given, and may throw a usage Error.
  virtual void value(const Flag& flag, std::function<void(const QString&)> read) = 0;
  /// A flag that may be given many times, with one value each.
  virtual void repeated(const Flag& flag, QStringList& values) = 0;
  virtual void toggle(const char* names, const char* help, bool& isOn) = 0;
  /// The arguments that are no flags.
  virtual void arguments(const char* name, const char* help, QStringList& values, bool areRequired = true) = 0;

  void text(const Flag& flag, QString& target) {
    value(flag, [&target](const QString& text) { target = text; });
  }
  /// `target` is an int or an optional one.
  void integer(const Flag& flag, auto& target, int least) {
    value(flag, [&target, flag, least](const QString& text) { target = toInteger(flag, text, least); });
  }
  /// `target` is a double or an optional one.
  void real(const Flag& flag, auto& target) {
    value(flag, [&target, flag](const QString& text) { target = toReal(flag, text); });
  }
  /// `names` are in the order of the enumerators.
  template <class Enum>
  void choice(const Flag& flag, Enum& target, const QStringList& names) {
    value(flag, [&target, flag, names](const QString& text) { target = Enum{toIndex(flag, text, names)}; });
  }

  /// Throws a usage Error that says what the flag `needs` in place of `text`.
  [[noreturn]] static void refuse(const Flag& flag, const QString& needs, const QString& text);

 private:
  static int toInteger(const Flag& flag, const QString& text, int least);
  static double toReal(const Flag& flag, const QString& text);
  static int toIndex(const Flag& flag, const QString& text, const QStringList& names);
};

}  // namespace framepeak::cli
