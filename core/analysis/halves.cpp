#include "core/analysis/halves.h"

namespace framepeak {

std::vector<bool> halvesOf(const Experiment& experiment) {
  constexpr std::size_t kBlocks = 20;
  constexpr int kLongestPause = 25;  // Frames, within one burst of blinks.
  struct Burst {
    int lastFrame = -kLongestPause - 1;
    std::size_t block = 0;
  };
  const std::size_t count = experiment.events.size();
  std::vector<Burst> bursts(experiment.map.sites.size());
  std::vector<bool> halves;
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t block = i * kBlocks / count;
    if (const int site = experiment.map.siteOf[i]; site != SiteMap::kNone && experiment.blinks) {
      const Event& event = experiment.events[i];
      Burst& burst = bursts[site];
      // A site that never pauses would otherwise stay in one half for good.
      const bool isEarly = (2 * i * kBlocks / count) % 2 == 0;
      if (isEarly && event.frame - event.detections - burst.lastFrame < kLongestPause) block = burst.block;
      burst = {event.frame, block};
    }
    halves.push_back(block % 2 == 1);
  }
  return halves;
}

}  // namespace framepeak
