#pragma once

#include <QStringList>

#include <vector>

namespace framepeak {

/// What a field of a file name is made of.
enum class FieldKind : std::uint8_t {
  Number,
  Fraction,  ///< Follows every Number: its digits after a point or comma, which most names lack.
  Duration,  ///< Numbers with units, such as `1m30s` or `0.5s`, in seconds.
  Letter,    ///< The `B` of `ChanB`.
  Row,       ///< The `B` of `B02`, which may be the row of a well or just a label.
};

struct FieldValue {
  double value = 0;
  int start = 0;  ///< Where it stands in the stem.
  int end = 0;

  [[nodiscard]] int digits() const { return end - start; }
};

/// A file name, taken apart.
struct FileName {
  QString path;
  QString stem;  ///< In lower case, without folder and ending, and with kIgnored for text that tells nothing.
  std::vector<FieldValue> fields;

  static constexpr QChar kIgnored = u'\1';

  /// The text between field `field` and the one before it.
  [[nodiscard]] QString textBefore(int field) const;
};

/// Names of one folder that differ only in their fields.
struct NameGroup {
  std::vector<FieldKind> kinds;
  std::vector<FileName> names;
  std::vector<bool> isMoment;  ///< For each field: it tells a time, not a count.
  QStringList notes;

  [[nodiscard]] int fieldCount() const { return static_cast<int>(kinds.size()); }
  [[nodiscard]] bool varies(int field) const;
  /// The different values of a field, in ascending order.
  [[nodiscard]] std::vector<double> values(int field) const;
  /// How many different combinations of `fields` the names have.
  [[nodiscard]] std::size_t variety(const std::vector<int>& fields) const;
  /// One group for each combination of `fields`, in the order of first mention.
  [[nodiscard]] std::vector<NameGroup> splitBy(const std::vector<int>& fields) &&;
};

[[nodiscard]] std::vector<double> pick(const FileName& name, const std::vector<int>& fields);

/// Groups come in the order of their first mention.
[[nodiscard]] std::vector<NameGroup> groupByFields(const QStringList& paths);

}  // namespace framepeak
