#pragma once

#include <QMap>

#include "core/input/tiff/part.h"

/// TIFF knows only pages. Each program has its own way to say which are channels, slices, positions and time points.
namespace framepeak::tiff {

// Each returns false if `file` is not in its dialect. Otherwise it moves the file's stack into `part` and lays it out.

[[nodiscard]] bool readImageJ(StackFile& file, Part& part);
[[nodiscard]] bool readLsm(StackFile& file, Part& part);
[[nodiscard]] bool readMetaMorph(StackFile& file, Part& part);
[[nodiscard]] bool readMicroManager(StackFile& file, Part& part, const Effort& effort);
[[nodiscard]] bool readOme(StackFile& file, Part& part, const Effort& effort);
[[nodiscard]] bool readScanImage(StackFile& file, Part& part);
[[nodiscard]] bool readTifffile(StackFile& file, Part& part);

/// Takes every page for a time point, with a note if there are signs of labels that could not be read.
void readUnlabelled(StackFile& file, Part& part);

/// Follows the TIFF header of a Micro-Manager stack.
inline constexpr std::uint64_t kMicroManagerMark = 54773648;

/// More than any dialect but OME puts before the keys that matter.
inline constexpr std::uint64_t kShortTextBytes = 1 << 20;

[[nodiscard]] QByteArray descriptionOf(StackFile& file, std::uint64_t limit = kShortTextBytes);

/// Whether the description starts with `prefix`. It reads no more than that.
[[nodiscard]] bool descriptionStartsWith(StackFile& file, QByteArrayView prefix);

/// Lines of the form `key = value`.
[[nodiscard]] QMap<QByteArray, QByteArray> keysAndValues(const QByteArray& text);

/// A size from a header as an int: at least 1, and just past the limit if it is any larger.
[[nodiscard]] int axisSize(double claimed);

/// The inverse of the XResolution tag, or 0.
[[nodiscard]] double unitsPerPixel(StackFile& file);

// These give nothing for an unknown unit, or unless the result is positive and finite.
[[nodiscard]] std::optional<double> nanometres(double length, const QString& unit);
[[nodiscard]] std::optional<double> seconds(double duration, const QString& unit);

}  // namespace framepeak::tiff
