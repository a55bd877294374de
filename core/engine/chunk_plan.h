#pragma once

#include "core/backends/backend.h"

namespace framepeak {

/// Frames that a computation needs beyond its pairs: before the first earlier frame, and after the last later one.
struct Margin {
  int before = 0;
  int after = 0;

  [[nodiscard]] int total() const { return before + after; }
  /// As much of it as a movie of `frameCount` frames has around the pairs of `results`.
  [[nodiscard]] Margin within(FrameRange results, int lag, int frameCount) const {
    return {std::min(before, results.first), std::min(after, frameCount - lag - results.end())};
  }
  bool operator==(const Margin&) const = default;
};

/// Result frames that are computed from one load of a store. Neighbouring chunks share the frames at their seam, so
/// each result frame belongs to exactly one chunk.
struct Chunk {
  FrameRange results;
  int lag = 0;
  Margin margin;  ///< Cut off at the ends of the movie.

  /// How many slots after a frame its partner lies. With a long lag and no margin, the frames between are not loaded.
  [[nodiscard]] int partner() const { return margin.total() > 0 ? lag : std::min(lag, results.count); }
  [[nodiscard]] int slotCount() const { return results.count + partner() + margin.total(); }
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
  [[nodiscard]] virtual Margin margin() const { return {}; }

  /// `chunk.results` are the next frames that remain, and `pairs` says where they lie. The frames of `chunk.margin`
  /// lie in the slots right before and after those of the pairs.
  virtual void consume(const Chunk& chunk, const Pairs& pairs) = 0;
};

/// How many result frames a chunk should have, so that two chunks fit the device and half of `budget`.
/// It is at least 1, whatever the limits.
[[nodiscard]] int resultsPerChunk(FrameShape shape, int lag, Margin margin, MemoryLimits limits, std::uint64_t budget);

/// How many pairs one call to a backend should get. It is at least 1.
[[nodiscard]] int pairsPerLaunch(FrameShape shape, MemoryLimits limits);

/// Whether `frames` frames can stay on a device and leave room for other programs.
[[nodiscard]] bool fitsResident(FrameShape shape, int frames, MemoryLimits limits);

}  // namespace framepeak
