#pragma once

#include <QMap>

#include "core/input/tiff/file_set.h"

/// TIFF knows only pages. Each program has its own way to say which are channels, slices, positions and time points.
namespace framepeak::tiff {

// Each returns false if `file` is not in its dialect. Otherwise it moves the file's index into `set` and lays it out.

[[nodiscard]] bool readFluoView(OpenedFile& file, FileSet& set);
[[nodiscard]] bool readImageJ(OpenedFile& file, FileSet& set);
[[nodiscard]] bool readLsm(OpenedFile& file, FileSet& set);
[[nodiscard]] bool readMetaMorph(OpenedFile& file, FileSet& set);
[[nodiscard]] bool readMetaSeries(OpenedFile& file, FileSet& set);
[[nodiscard]] bool readMicroManager(OpenedFile& file, FileSet& set, const IndexLimits& limits);
[[nodiscard]] bool readOme(OpenedFile& file, FileSet& set, const IndexLimits& limits);
[[nodiscard]] bool readScanImage(OpenedFile& file, FileSet& set);
[[nodiscard]] bool readTifffile(OpenedFile& file, FileSet& set);

// These programs state their calibration in the same way, however their pages are labelled.

void takeAndorSolisCalibration(OpenedFile& file, MovieInfo& info);
void takeMicroManagerCalibration(OpenedFile& file, FileSet& set);
void takeNanoimagerCalibration(OpenedFile& file, MovieInfo& info);

/// Takes every page for a time point, with a note if there are signs of labels that could not be read.
void readUnlabelled(OpenedFile& file, FileSet& set);

/// Python's libraries store an array of three or four grey frames as the planes of one colour page.
[[nodiscard]] QString colourPageNote(const OpenedFile& file);

inline constexpr std::uint16_t kFluoViewTag = 34361;

/// Follows the TIFF header of a Micro-Manager stack.
inline constexpr std::uint64_t kMicroManagerMark = 54773648;

/// More than any dialect but OME puts before the keys that matter.
inline constexpr std::uint64_t kShortTextBytes = 1 << 20;

[[nodiscard]] QByteArray descriptionOf(OpenedFile& file, std::uint64_t limit = kShortTextBytes);

/// Whether the description starts with `prefix`. It reads no more than that.
[[nodiscard]] bool descriptionStartsWith(OpenedFile& file, QByteArrayView prefix);

/// Lines of the form `key = value`.
[[nodiscard]] QMap<QByteArray, QByteArray> keysAndValues(const QByteArray& text);

/// A size from a header as an int: at least 1, and just past the limit if it is any larger.
[[nodiscard]] int axisSize(double claimed);

/// The inverse of the XResolution or YResolution tag, or 0.
[[nodiscard]] double unitsPerPixel(OpenedFile& file, std::uint16_t tag);

/// Replaces the pixel's size if `widthNm` is known. Without a height, pixels are square.
void setPixelSize(MovieInfo& info, std::optional<double> widthNm, std::optional<double> heightNm);

/// A unit as programs spell it: in UTF-8, in Latin-1, or with Java's escapes.
[[nodiscard]] QString unitFrom(const QByteArray& text);

// These give nothing for an unknown unit, or unless the result is positive and finite.
[[nodiscard]] std::optional<double> nanometres(double length, const QString& unit);
[[nodiscard]] std::optional<double> seconds(double duration, const QString& unit);

}  // namespace framepeak::tiff
