#pragma once

#include "core/backends/backend.h"

namespace framepeak {

/// Result frames that are computed from one load of a store. Neighbouring chunks share the frames at their seam, so
/// each result frame belongs to exactly one chunk.
struct Chunk {
  FrameRange results;
  int lag = 0;

  /// How many slots after a frame its partner lies. With a long lag, the frames between are not loaded.
  [[nodiscard]] int partner() const { return std::min(lag, results.count); }
  [[nodiscard]] int slotCount() const { return results.count + partner(); }
  void load(const FrameSource& source, FrameStore& store, Timing& timing) const;
  bool operator==(const Chunk&) const = default;
};

/// Works through a movie one chunk at a time. A feed loads the chunks, in order, and decides how long they are.
class ChunkConsumer {
 public:
  virtual ~ChunkConsumer() = default;

  /// The result frames that are still to be done. After a failure, a run can go on from here.
  [[nodiscard]] virtual FrameRange remaining() const = 0;
  [[nodiscard]] virtual int lag() const = 0;

  /// `chunk.results` are the next frames that remain, and `pairs` says where they lie.
  virtual void consume(const Chunk& chunk, const Pairs& pairs) = 0;
};

/// How many result frames a chunk should have, so that two chunks fit the device and half of `budget`.
/// It is at least 1, whatever the limits.
[[nodiscard]] int resultsPerChunk(FrameShape shape, int lag, MemoryLimits limits, std::uint64_t budget);

/// How many pairs one call to a backend should get. It is at least 1.
[[nodiscard]] int pairsPerLaunch(FrameShape shape, MemoryLimits limits);

/// Whether `frames` frames can stay on a device and leave room for other programs.
[[nodiscard]] bool fitsResident(FrameShape shape, int frames, MemoryLimits limits);

}  // namespace framepeak
