#include "core/engine/chunk_plan.h"

#include <algorithm>

namespace framepeak {
namespace {

/// Every frame carries some bookkeeping, which tiny frames must not multiply without end.
constexpr std::uint64_t kMostFramesAtOnce = 4096;

}  // namespace

void Chunk::load(const FrameSource& source, FrameStore& store, Timing& timing) const {
  if (partner() == lag) {
    store.load(source, {results.first, slotCount()}, 0, timing);
  } else {
    store.load(source, results, 0, timing);
    store.load(source, {results.first + lag, results.count}, results.count, timing);
  }
}

int resultsPerChunk(FrameShape shape, int lag, MemoryLimits limits, std::uint64_t budget) {
  // Neighbouring chunks both load the frames at their seam, so a chunk should be long beside the seam.
  const std::uint64_t wanted = std::max<std::uint64_t>(limits.chunk / shape.bytes(), 16ULL * std::clamp(lag, 1, 4));
  const std::uint64_t room = std::min({budget / 4, limits.total / 4, limits.largestBuffer, limits.launch});
  const auto slotCount =
      static_cast<int>(std::min<std::uint64_t>({wanted + lag, room / shape.bytes(), kMostFramesAtOnce}));
  return std::max({slotCount - lag, slotCount / 2, 1});
}

int pairsPerLaunch(FrameShape shape, MemoryLimits limits) {
  return static_cast<int>(std::clamp<std::uint64_t>(limits.launch / shape.bytes(), 1, kMostFramesAtOnce));
}

bool fitsResident(FrameShape shape, int frames, MemoryLimits limits) {
  return shape.bytes() * frames <= std::min(limits.total / 4, limits.largestBuffer);
}

}  // namespace framepeak
