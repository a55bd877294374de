#pragma once

#include "core/engine/engine.h"
#include "core/engine/overview.h"
#include "core/model/event_filter.h"
#include "core/output/figures/figure.h"
#include "core/output/files/output_set.h"

namespace framepeak {

/// The figures to make of one movie.
struct FigureRequest {
  std::shared_ptr<const Movie> movie;
  Settings settings;
  std::optional<FrameRange> frames;  ///< Left out: all result frames.
  FigureOptions options;
  EventFilter keep;
  UserCalibration calibration;  ///< For `keep`. The options' pixel size is that of the scale bar.
  /// The sum to show, where it is known already.
  std::shared_ptr<const Overview> sum;

  /// Throws a usage Error if anything does not fit the movie.
  [[nodiscard]] FrameRange plannedFrames() const;
  [[nodiscard]] int pictureCount() const { return options.isOfAllFrames() ? 1 : plannedFrames().count; }
};

/// The sum that the figures show. Beside the panes of one frame it is that of the whole movie, as in the window.
[[nodiscard]] std::shared_ptr<const Overview> sumFor(Engine& engine, const FigureRequest& request,
                                                     const RunControl& control, RunReport* report = nullptr);

/// Hands the first `most` pictures to `take`, in order and with one contrast. Each is valid only during that call.
/// Throws Error.
RunReport forEachFigure(Engine& engine, const FigureRequest& request, const std::function<void(const Figure&)>& take,
                        const RunControl& control = {}, int most = kMaxFrames);

/// One picture, or an animation, goes to `path`; several pictures make a numbered series. All of it is saved, or none.
/// Throws Error.
RunReport exportFigures(Engine& engine, const FigureRequest& request, const FigureRenderer& renderer,
                        const QString& path, const RunControl& control = {}, Replace replace = Replace::OwnOnly);

}  // namespace framepeak
