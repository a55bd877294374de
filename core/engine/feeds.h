#pragma once

#include <array>
#include <stop_token>

#include "core/engine/chunk_plan.h"
#include "core/engine/movie_cache.h"

/// The two ways in which a movie reaches a device. Each gives a ChunkConsumer whatever frames it has left to do.
namespace framepeak {

/// Any length in bounded memory. On an OpenCL device, one chunk loads while the one before is computed.
class StreamedFeed {
 public:
  StreamedFeed(Backend& backend, const MovieCache& movie) : backend_(backend), movie_(movie) {}

  void feed(ChunkConsumer& consumer, int resultsPerChunk, Timing& timing);

 private:
  /// Stores are kept from run to run, since allocating takes longer than a preview.
  struct Buffer {
    std::unique_ptr<FrameStore> store;
    int slotCount = 0;
    std::optional<Chunk> content;
  };

  [[nodiscard]] Timing load(const Chunk& chunk, Buffer& buffer) const;

  Backend& backend_;
  const MovieCache& movie_;
  std::array<Buffer, 2> buffers_;
};

/// The whole movie stays on the device. It loads as the first run needs it, so results come from the start, and a
/// cancelled run's loading is not wasted. Once whole, it goes into the movie's cache for other engines to use.
class ResidentFeed {
 public:
  ResidentFeed(Backend& backend, MovieCache& movie);

  [[nodiscard]] int framesLoaded() const { return loaded_; }
  void feed(ChunkConsumer& consumer, Timing& timing);

 private:
  void loadMore(Timing& timing);

  Backend& backend_;
  MovieCache& movie_;
  std::shared_ptr<FrameStore> store_;
  int loaded_ = 0;
};

}  // namespace framepeak
