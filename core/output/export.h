#pragma once

#include "core/engine/engine.h"
#include "core/input/movie.h"

namespace framepeak {

/// The files that a run writes, named after the flags of `run`. An empty path is not written.
struct Outputs {
  QString csv;
  QString maps;  ///< .tif for a stack, .png for one numbered picture a frame.
  QString difference;
  QString sum;
  QString stats;
  QString localizations;
  int zoom = 1;                       ///< For `sum`.
  std::optional<double> pixelSizeNm;  ///< Replaces the movie's own.

  /// Throws a usage Error for a picture whose ending names no format for it, or a senseless pixel size.
  void validate() const;
};

/// Runs `frames`, or all result frames, of `movie` into `outputs`, which are checked before the work starts.
/// Files get their final names only once they are whole. Throws Error.
RunReport exportRun(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                    std::optional<FrameRange> frames, const Outputs& outputs, const RunControl& control = {});

/// The input, settings, threshold and version behind a result, as JSON text to keep inside an exported file.
[[nodiscard]] QString exportRecord(const MovieInfo& movie, const RunReport& report);

/// Saves `bytes` whole or not at all, and refuses to replace one of `inputFiles`. Throws Error.
void saveBytes(const QString& path, const QByteArray& bytes, const QStringList& inputFiles = {});

/// Writes `movie` with `mask` applied to each channel as a TIFF of the same colour and sample type. It takes all
/// channels and slices at the movie's stage position, whichever are selected. Throws Error.
RunReport filterMovie(Engine& engine, const std::shared_ptr<const Movie>& movie, const Mask& mask,
                      const QString& output, const RunControl& control = {});

/// Writes the frames of a built-in movie as a TIFF stack, uncompressed as a camera would. Throws Error.
void saveSample(const Movie& movie, const QString& output, const RunControl& control = {});

}  // namespace framepeak
