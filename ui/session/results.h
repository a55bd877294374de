#pragma once

#include <QPoint>

#include "core/engine/overview.h"
#include "core/engine/preview.h"
#include "core/input/movie.h"

namespace framepeak {

/// The values at the two ends of a colour bar.
struct Levels {
  double low = 0;
  double high = 1;
};

struct Contrast {
  Levels original;
  double response = 1;   ///< The difference is shown from minus this to plus this.
  double strongest = 1;  ///< The largest response that was seen, without its sign.
};

/// One frame with its inputs, so that all three panes change together.
struct FrameView {
  std::shared_ptr<const Movie> movie;
  Preview preview;
  Contrast contrast;
};

/// A whole run, or as much of it as is done.
struct MovieView {
  MovieView(Overview found, std::optional<RunReport> finished);

  Overview overview;
  std::optional<RunReport> report;  ///< Once the run has ended.
  std::uint64_t maxima = 0;
  double brightCount = 1;  ///< The top of the summed map's colour bar.
};

struct TraceView {
  QPoint pixel;
  PixelTrace trace;
};

/// Sets the contrast from the histogram of a few frames, and holds it while only the frame or the threshold changes.
/// It belongs to the preview worker.
class ContrastKeeper {
 public:
  /// A `fitNumber` that differs from the last call's fits the contrast to `shown` alone.
  [[nodiscard]] Contrast contrastFor(Engine& engine, const FrameView& shown, int fitNumber);

 private:
  std::weak_ptr<const Movie> movie_;
  Settings settings_;
  int fitNumber_ = 0;
  Contrast contrast_;
};

}  // namespace framepeak
