#include "core/input/names/numbering.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/input/folders.h"

namespace framepeak {
namespace {

/// Steps of a camera's clock jitter, but one missing frame doubles a step.
constexpr double kLargestEvenStep = 1.75;

std::vector<double> stepsOf(const std::vector<NumberedFile>& files) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < files.size(); ++i) steps.push_back(files[i].number - files[i - 1].number);
  return steps;
}

QString between(const QString& text, const std::vector<NumberedFile>& files, std::size_t step,
                const QString& more = {}) {
  const QString before = nameOf(files[step].path);
  const QString after = nameOf(files[step + 1].path);
  return more.isEmpty() ? text.arg(before, after) : text.arg(before, after, more);
}

QString twinNote(const std::vector<NumberedFile>& files, std::size_t step) {
  return between(Text::tr("%1 and %2 have the same number; both are read."), files, step);
}

}  // namespace

QStringList countingNotes(const std::vector<NumberedFile>& files) {
  const std::vector<double> steps = stepsOf(files);
  const bool even = steps.size() > 1 && std::ranges::count(steps, steps.front()) == std::ssize(steps);
  if (even && steps.front() > 1) {
    return {between(Text::tr("The numbering has a gap after every file, as between %1 and %2."), files, 0)};
  }
  QStringList notes;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i] == 0) notes << twinNote(files, i);
    if (steps[i] <= 1) continue;
    const QString first = QString::number(files[i].number + 1, 'f', 0);
    const QString last = QString::number(files[i + 1].number - 1, 'f', 0);
    notes << between(
        Text::tr("The numbering has a gap between %1 and %2 (%3 missing); the frames on either side are joined."),
        files, i, first == last ? first : Text::tr("%1 to %2").arg(first, last));
  }
  return notes;
}

QStringList timingNotes(const std::vector<NumberedFile>& files) {
  const std::vector<double> steps = stepsOf(files);
  if (steps.empty()) return {};
  const auto [shortest, longest] = std::ranges::minmax_element(steps);
  if (*shortest == 0) return {twinNote(files, shortest - steps.begin())};
  std::vector<double> sorted = steps;
  std::ranges::sort(sorted);
  if (*longest <= kLargestEvenStep * sorted[(sorted.size() - 1) / 2]) return {};
  return {between(Text::tr("The times in the names jump, most of all between %1 and %2; the frames on either side are "
                           "joined. If they are not one movie, choose its files with --pattern."),
                  files, longest - steps.begin())};
}

}  // namespace framepeak
