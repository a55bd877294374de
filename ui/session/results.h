#pragma once

#include "core/engine/overview.h"
#include "core/engine/preview.h"
#include "core/output/figures/pane_contrast.h"

namespace framepeak {

/// One frame with its inputs, so that all three panes change together.
struct FrameView {
  std::shared_ptr<const Movie> movie;
  Preview preview;
  PaneContrast contrast;
};

/// A whole run, or as much of it as is done.
struct MovieView {
  MovieView(Settings used, Overview soFar, std::optional<RunReport> finished);

  Settings settings;
  Overview overview;
  std::optional<RunReport> report;  ///< Once the run has ended.
  std::uint64_t found = 0;          ///< Maxima or events.
  double brightCount = 1;           ///< The top of the summed map's colour bar.
};

/// The mean of all frames.
struct WidefieldView {
  Frame mean;
  ValueRange range;
};

/// It refers to both arguments.
[[nodiscard]] PaneContent contentOf(const Movie& movie, const Preview& preview);

/// Sets the contrast from the histogram of a few frames, and holds it while only the frame or the threshold changes.
/// It belongs to the preview worker.
class ContrastKeeper {
 public:
  /// A `fitNumber` that differs from the last call's fits the contrast to `shown` alone.
  [[nodiscard]] PaneContrast contrastFor(Engine& engine, const FrameView& shown, int fitNumber,
                                         const std::stop_token& stop);

 private:
  std::weak_ptr<const Movie> movie_;
  Settings key_;
  int fitNumber_ = 0;
  bool isOfNoise_ = false;  // No frame had a point, so the first that has one is worth a new fit.
  PaneContrast contrast_;
};

}  // namespace framepeak
