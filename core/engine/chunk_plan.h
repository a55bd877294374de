#pragma once

#include "core/backends/backend.h"

namespace framepeak {

/// Result frames that are computed from one load of a store.
struct Chunk {
  FrameRange results;
  int lag = 0;

  /// How many slots after a frame its partner lies. With a long lag, the frames in between are not loaded.
  [[nodiscard]] int partner() const { return std::min(lag, results.count); }
  [[nodiscard]] int slotCount() const { return results.count + partner(); }
  void load(const FrameSource& source, FrameStore& store, Timing& timing) const;
};

/// How many result frames a chunk should have, so that two chunks fit the device and half of `budget`.
/// It is at least 1, whatever the limits.
[[nodiscard]] int resultsPerChunk(FrameShape shape, int lag, MemoryLimits limits, std::uint64_t budget);

/// How many pairs one call to a backend should get. It is at least 1.
[[nodiscard]] int pairsPerLaunch(FrameShape shape, MemoryLimits limits);

/// Whether `frames` frames can stay on a device and leave room for other programs.
[[nodiscard]] bool fitsResident(FrameShape shape, int frames, MemoryLimits limits);

}  // namespace framepeak
