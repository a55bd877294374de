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
  std::vector<Event> events;  ///< Where they lie in this frame, drift and all.
  ResponseScale value;
  RunReport report;

  [[nodiscard]] Points points() const { return {maxima, {}, value, events}; }
};

/// Computes result frame `frame`, or the nearest one that exists. Throws Error.
/// It reuses the memory of `spare`: for large frames, fresh memory costs more than the computing.
[[nodiscard]] Preview makePreview(Engine& engine, const Settings& settings, int frame, Preview spare = {},
                                  const std::stop_token& stop = {});

}  // namespace framepeak
