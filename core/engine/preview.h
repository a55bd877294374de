#pragma once

#include "core/engine/engine.h"

namespace framepeak {

/// Everything that the three panes show of one result frame.
struct Preview {
  int frame = 0;
  Frame original;
  Frame partner;                ///< Frame `frame + lag`; empty with lag 0.
  std::vector<float> response;  ///< R at every pixel.
  std::vector<Maximum> maxima;
  ResponseScale value;
  RunReport report;
};

/// Computes result frame `frame`, or the nearest one that exists. Throws Error.
/// It reuses the memory of `spare`: for large frames, fresh memory costs more than the computing.
[[nodiscard]] Preview makePreview(Engine& engine, const Settings& settings, int frame, Preview spare = {});

struct PixelTrace {
  std::vector<float> brightness;  ///< For every frame of the movie.
  std::vector<int> events;        ///< The result frames with a maximum at the pixel or right beside it.
};

/// Follows one pixel through the whole movie. Throws Error.
[[nodiscard]] PixelTrace tracePixel(Engine& engine, const Settings& settings, int x, int y, const RunControl& control);

}  // namespace framepeak
