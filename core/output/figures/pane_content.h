#pragma once

#include <numeric>

#include "core/engine/overview.h"
#include "core/input/movie.h"
#include "core/model/settings.h"

namespace framepeak {

enum class PaneKind { Original, Difference, Maxima, Sum, Widefield };

/// What panes are drawn from. It owns nothing, and a part that no pane shows may be missing.
struct PaneContent {
  const Movie* movie = nullptr;
  Settings settings;  ///< As fitted to the movie.

  int frame = 0;
  const Frame* original = nullptr;
  std::span<const float> response;
  Points points;
  const SummedMap* sum = nullptr;
  std::uint64_t summed = 0;             ///< How many points went into it.
  std::span<const Event> summedEvents;  ///< With these, the sum is drawn smoothly.
  const Frame* widefield = nullptr;

  /// It can be smooth only if `whole` has listed every event.
  void showSum(const Overview& whole, bool isSmooth) {
    sum = &whole.summed();
    summed = std::accumulate(whole.counts().begin(), whole.counts().end(), std::uint64_t{0});
    if (isSmooth && whole.events().size() == summed) summedEvents = whole.events();
  }
};

/// The size of a camera pixel in the sample.
struct PixelSize {
  std::optional<double> widthNm;
  double aspect = 1;  ///< Its height over its width.

  /// `widthNm` overrules the width that the movie states; the shape stays.
  [[nodiscard]] static PixelSize of(const MovieInfo& movie, std::optional<double> widthNm = {}) {
    const double aspect = movie.pixelHeightNm && movie.pixelSizeNm ? *movie.pixelHeightNm / *movie.pixelSizeNm : 1;
    return {widthNm ? widthNm : movie.pixelSizeNm, aspect};
  }
};

}  // namespace framepeak
