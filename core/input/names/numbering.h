#pragma once

#include <QStringList>

#include <vector>

namespace framepeak {

struct NumberedFile {
  QString path;
  double number = 0;
};

/// Notes on `files`, which are in order, unless their number goes up by one from each to the next.
[[nodiscard]] QStringList countingNotes(const std::vector<NumberedFile>& files);

/// The same for numbers that are times, which only have to be about evenly spaced.
[[nodiscard]] QStringList timingNotes(const std::vector<NumberedFile>& files);

}  // namespace framepeak
