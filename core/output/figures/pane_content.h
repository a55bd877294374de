#pragma once

#include "core/input/movie.h"
#include "core/model/settings.h"
#include "core/model/summed_map.h"

namespace framepeak {

enum class PaneKind { Original, Difference, Maxima, Sum };

/// What panes are drawn from. It owns nothing, and a part that no pane shows may be missing.
struct PaneContent {
  const Movie* movie = nullptr;
  Settings settings;  ///< As fitted to the movie.

  int frame = 0;
  const Frame* original = nullptr;
  std::span<const float> response;
  Points points;
  const SummedMap* sum = nullptr;
  std::uint64_t summed = 0;  ///< The total of its counts.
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
