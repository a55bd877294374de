#include "core/input/names/field_labels.h"

#include <QRegularExpression>

#include "core/input/folders.h"
#include "core/input/reader.h"

namespace framepeak {
namespace {

constexpr double kPlateColumns = 24;

/// The axis that the text before a number names, as in `_ch` or `position`.
std::optional<Axis> axisNamedBy(const QString& text) {
  static const QRegularExpression label(
      "(?:(?<=--)(w)|(?<![a-z])(?:([psm]|(?:xy|posxy|pos|position|stage|site|series|scene|tile|fov|field|fld|well)[-_ "
      "]?)"
      "|(z|(?:slice|plane|posz|zpos)[-_ ]?)"
      "|([cw]|cy|(?:ch|chan|channel|wave|wavelength|cam|camera)[-_ ]?)"
      "|(t|(?:tp|time|timepoint|frame)[-_ ]?)))$");
  // The first group is the well of Olympus ScanR, as in A1--W00001--P00001.
  const int group = label.match(text).lastCapturedIndex();
  return group > 0 ? std::optional(kAxes[std::max(0, group - 2)]) : std::nullopt;
}

/// A capital starts a word too, as in `sampleCh1`.
QString lastWordOf(const FileName& name, int field) {
  static const QRegularExpression word("(?<=[a-z])[A-Z][a-z]+[-_ ]?$");
  return word.match(nameOf(name.path).left(name.fields[field].start)).captured().toLower();
}

bool isWavelength(const NameGroup& group, int field) {
  const FileName& name = group.names.front();
  if (!name.stem.mid(name.fields[field].end).startsWith(u"nm")) return false;
  const std::vector<double> values = group.values(field);
  return values.front() >= 340 && values.back() <= 1100;
}

/// Plate readers have letters of their own.
std::optional<Axis> plateAxisNamedBy(const QString& text, const QString& stem, bool hasWell) {
  static const QRegularExpression rowAndColumn(R"((?<![a-z])r\d\dc\d\d)");
  static const QRegularExpression operetta(R"(^r\d+c\d+f\d+p\d+)");
  const bool hasRow = stem.contains(rowAndColumn);
  if (hasRow && (text.endsWith('r') || text == "c")) return Axis::Position;
  if ((hasRow || hasWell) && text == "f") return Axis::Position;
  if (hasWell && text == "d") return Axis::Channel;
  if (!stem.contains(operetta)) return {};
  return text == "p" ? std::optional(Axis::Slice) : text == "sk" ? std::optional(Axis::Time) : std::nullopt;
}

std::optional<Axis> labelOf(const NameGroup& group, int field, bool hasWell) {
  const FileName& name = group.names.front();
  const QString text = name.textBefore(field);
  const FieldKind kind = group.kinds[field];
  const FieldKind previous = field > 0 ? group.kinds[field - 1] : FieldKind::Number;
  if (kind == FieldKind::Fraction || kind == FieldKind::Row) return {};
  if (kind == FieldKind::Letter) return axisNamedBy(text) == Axis::Position ? Axis::Position : Axis::Channel;
  if (previous == FieldKind::Row) return axisNamedBy(name.stem.mid(name.fields[field - 1].start, 1));
  // Only Micro-Manager 1 has a number without a Fraction at its end.
  if (previous == FieldKind::Letter && field == 2 && group.fieldCount() == 3) return Axis::Slice;
  if (const auto axis = plateAxisNamedBy(text, name.stem, hasWell)) return axis;
  if (const auto axis = axisNamedBy(text)) return axis;
  if (const auto axis = axisNamedBy(lastWordOf(name, field))) return axis;
  return isWavelength(group, field) ? std::optional(Axis::Channel) : std::nullopt;
}

bool isCapital(const FileName& name, int field) {
  return nameOf(name.path).at(name.fields[field].start).isUpper();
}

bool isWell(const NameGroup& group, int row, const FieldLabels& labels) {
  const int column = row + 1;
  bool hasOtherChannel = false;
  bool hasOtherTime = false;
  bool othersVary = false;
  for (int field = 0; field < group.fieldCount(); ++field) {
    if (field == row || field == column) continue;
    hasOtherChannel = hasOtherChannel || labels[field] == Axis::Channel;
    if (!group.varies(field)) continue;
    othersVary = true;
    hasOtherTime = hasOtherTime || labels[field].value_or(Axis::Time) == Axis::Time;
  }
  const FileName& first = group.names.front();
  if (!group.varies(row) && labels[column] == Axis::Channel && !hasOtherChannel) return false;
  static const QRegularExpression wave(R"(_w\d)");
  if (first.stem.contains(wave)) return true;
  if (!group.varies(row) && !(isCapital(first, row) && first.fields[column].digits() == 2)) return false;
  // `F01` to `F20` may just as well count frames, so something else must account for time.
  return hasOtherTime || (othersVary && group.varies(row)) || holdsSeveralPages(first.path);
}

}  // namespace

bool fitsPlate(const NameGroup& group, int field) {
  if (group.kinds[field] != FieldKind::Row || group.kinds[field + 1] != FieldKind::Number) return false;
  return std::ranges::all_of(group.names, [&](const FileName& name) {
    const FieldValue& column = name.fields[field + 1];
    return column.value >= 1 && column.value <= kPlateColumns &&
           (column.digits() == 2 || (column.digits() == 1 && isCapital(name, field)));
  });
}

std::optional<int> findWell(const NameGroup& group) {
  if (group.names.size() < 2) return {};
  std::optional<int> constant;
  for (int field = 0; field < group.fieldCount(); ++field) {
    if (!fitsPlate(group, field) || !isWell(group, field, labelsOf(group, {}))) continue;
    if (group.varies(field) || group.varies(field + 1)) return field;
    constant = field;
  }
  return constant;
}

FieldLabels labelsOf(const NameGroup& group, std::optional<int> well) {
  FieldLabels labels(group.kinds.size());
  for (int field = 0; field < group.fieldCount() && group.names.size() > 1; ++field) {
    labels[field] = labelOf(group, field, well.has_value());
  }
  if (well) labels[*well] = labels[*well + 1] = Axis::Position;
  return labels;
}

}  // namespace framepeak
