#include "core/input/names/moments.h"

#include <QDate>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/input/folders.h"

namespace framepeak {
namespace {

constexpr double kSecondsInDay = 86'400;
/// No movie counts this far, but a computer's clock does.
constexpr int kTimeStampDigits = 10;

bool allHave(const NameGroup& group, int field, int digits) {
  return std::ranges::all_of(group.names, [&](const FileName& name) { return name.fields[field].digits() == digits; });
}

int mostDigits(const NameGroup& group, int field) {
  int most = 0;
  for (const FileName& name : group.names) most = std::max(most, name.fields[field].digits());
  return most;
}

double median(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Turns hhmmss into seconds, if every name has a valid one. A count that gets to 60 has not.
bool readAsClock(NameGroup& group, int field) {
  const auto isValid = [&](const FileName& name) {
    const auto value = static_cast<int>(name.fields[field].value);
    return value / 10'000 < 24 && value / 100 % 100 < 60 && value % 100 < 60;
  };
  if (!allHave(group, field, 6) || !std::ranges::all_of(group.names, isValid)) return false;
  if (group.values(field).back() < 100) return false;
  for (FileName& name : group.names) {
    const auto value = static_cast<int>(name.fields[field].value);
    const int seconds = value / 10'000 * 3600 + value / 100 % 100 * 60 + value % 100;
    name.fields[field].value = seconds;
  }
  return true;
}

/// Turns yyyyMMdd into a count of days, if every name has a valid date.
bool readAsDate(NameGroup& group, int field) {
  const auto dateOf = [&](const FileName& name) {
    const auto value = static_cast<int>(name.fields[field].value);
    return value / 1'000'000 == 20 ? QDate(value / 10'000, value / 100 % 100, value % 100) : QDate();
  };
  const auto isValid = [&](const FileName& name) { return dateOf(name).isValid(); };
  if (!allHave(group, field, 8) || !std::ranges::all_of(group.names, isValid)) return false;
  for (FileName& name : group.names) name.fields[field].value = static_cast<double>(dateOf(name).toJulianDay());
  return true;
}

/// Gives .5 and .25 the same number of digits. A count such as .9, .10 shows itself by a needless zero.
bool readAsDecimals(NameGroup& group, int field) {
  const int most = mostDigits(group, field);
  const auto hasNeedlessZero = [&](const FileName& name) {
    return name.fields[field].digits() > 1 && std::fmod(name.fields[field].value, 10) == 0;
  };
  if (allHave(group, field, most) || std::ranges::any_of(group.names, hasNeedlessZero)) return false;
  for (FileName& name : group.names) name.fields[field].value *= std::pow(10, most - name.fields[field].digits());
  return true;
}

/// Reads the fields of a group from left to right.
class MomentFinder {
 public:
  MomentFinder(NameGroup& group, const FieldLabels& labels) : group_(group), labels_(labels) {
    for (int field = 0; field < group.fieldCount(); ++field) {
      if (mostDigits(group, field) > 0) fields_.push_back(field);
    }
  }

  void run() {
    int head = -1;
    double scale = 1;
    for (int i = 0; i < std::ssize(fields_); ++i) {
      const int field = fields_[i];
      const bool isFraction = group_.kinds[field] == FieldKind::Fraction;
      const bool isClock = readAsClock(group_, field);
      const bool isDecimal = isFraction && readAsDecimals(group_, field);
      const double base = isClock ? kSecondsInDay : baseOf(i);
      group_.isMoment[field] = readAsDate(group_, field) || isClock || isDecimal ||
                               group_.kinds[field] == FieldKind::Duration ||
                               mostDigits(group_, field) >= kTimeStampDigits;
      if (!followsOn(i) || (head >= 0 && !isFraction && labels_[head].value_or(Axis::Time) != Axis::Time)) head = -1;
      scale *= base;
      if (!group_.varies(field)) continue;
      if (head >= 0 && (isDecimal || belongTogether(head, field, base))) {
        merge(head, field, scale);
      } else {
        head = field;
        headIsClock_ = base == 24 || base == 60 || isClock;
        if (base == 24 || isClock) crossMidnight(field, base);
      }
      scale = 1;
    }
  }

 private:
  /// Whether only punctuation stands between the `i`th field and the one before.
  [[nodiscard]] bool followsOn(int i) const {
    static const QRegularExpression punctuation("^(?:[-_.,: ]{0,2}|t| at )$");
    if (i < 1 || i >= std::ssize(fields_)) return false;
    const FieldKind kind = group_.kinds[fields_[i]];
    const FieldKind before = group_.kinds[fields_[i - 1]];
    if (kind == FieldKind::Fraction) return true;
    return kind == FieldKind::Number && before != FieldKind::Letter && before != FieldKind::Row &&
           group_.names.front().textBefore(fields_[i]).contains(punctuation);
  }

  /// The value at which the `i`th field would start again from 0, if it is part of a time.
  [[nodiscard]] double baseOf(int i) const {
    const int digits = mostDigits(group_, fields_[i]);
    const auto isPair = [&](int k) { return mostDigits(group_, fields_[k]) <= 2; };
    const double largest = group_.values(fields_[i]).back();
    if (digits <= 2 && largest < 24 && followsOn(i + 1) && followsOn(i + 2) && allHave(group_, fields_[i + 1], 2) &&
        allHave(group_, fields_[i + 2], 2) && !(followsOn(i + 3) && allHave(group_, fields_[i + 3], 2))) {
      return 24;
    }
    const bool isThird = followsOn(i) && followsOn(i - 1) && isPair(i - 1) && isPair(i - 2);
    const bool isSecond =
        followsOn(i) && allHave(group_, fields_[i - 1], 2) && group_.kinds[fields_[i]] == FieldKind::Number;
    const bool isMiddle = followsOn(i) && followsOn(i + 1) && isPair(i - 1) && allHave(group_, fields_[i + 1], 2);
    return digits == 2 && largest < 60 && (isSecond || isThird || isMiddle) ? 60 : std::pow(10, digits);
  }

  /// A count starts afresh for each value of `head`. A time runs on, and carries over into `head` at `base`.
  bool belongTogether(int head, int field, double base) {
    std::map<double, std::set<double>> runs;
    for (const FileName& name : group_.names) runs[name.fields[head].value].insert(name.fields[field].value);
    std::vector<double> inside;
    std::vector<double> across;
    std::set<double> starts;
    double last = 0;
    for (const auto& [key, run] : runs) {
      if (!starts.empty()) across.push_back(base - last + *run.begin());
      starts.insert(*run.begin());
      std::transform(std::next(run.begin()), run.end(), run.begin(), std::back_inserter(inside), std::minus());
      last = *run.rbegin();
    }
    const bool isFraction = group_.kinds[field] == FieldKind::Fraction;
    const bool isClock = base == 24 || base == 60 || base == kSecondsInDay;
    if (inside.empty()) return isFraction || isClock || headIsClock_;

    const double step = median(inside);
    // A frame every 90 seconds moves the minutes on by 1 and 2 in turn.
    const double longest = std::max(1.5 * step, isClock ? std::ranges::max(inside) : 0);
    const bool carries = median(across) <= longest && (step > 1 || isFraction || isClock);
    if (carries && step == 1 && starts.size() == 1 && last == base - 1) {
      group_.notes << Text::tr(
                          "The numbers in names such as %1 are taken for one time. If they count movies and their "
                          "frames, say so with --pattern.")
                          .arg(nameOf(group_.names.front().path));
    }
    const bool headIsPadded = headIsClock_ || group_.isMoment[head] || mostDigits(group_, head) > 1;
    return carries || (step != 1 && starts.size() > 1 && (isFraction || headIsPadded));
  }

  void merge(int head, int field, double scale) {
    // Counting from the first value keeps a date with microseconds within the precision of a double.
    const double first = group_.values(head).front();
    for (FileName& name : group_.names) {
      name.fields[head].value = (name.fields[head].value - first) * scale + std::exchange(name.fields[field].value, 0);
      name.fields[head].end = name.fields[field].end;
    }
    group_.isMoment[head] = true;
    headIsClock_ = true;
  }

  /// With no date to tell, the small hours follow the late evening.
  void crossMidnight(int field, double day) {
    const std::vector<double> values = group_.values(field);
    const auto isDaytime = [&](double value) { return value >= day / 4 && value < day * 3 / 4; };
    if (values.front() >= day / 4 || values.back() < day * 3 / 4 || std::ranges::any_of(values, isDaytime)) return;
    for (FileName& name : group_.names) {
      if (name.fields[field].value < day / 4) name.fields[field].value += day;
    }
  }

  NameGroup& group_;
  const FieldLabels& labels_;
  std::vector<int> fields_;  ///< All but the Fractions that no name has.
  bool headIsClock_ = false;
};

}  // namespace

void mergeMoments(NameGroup& group, const FieldLabels& labels) {
  MomentFinder(group, labels).run();
}

}  // namespace framepeak
