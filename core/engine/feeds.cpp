#include "core/engine/feeds.h"

#include <future>

#include "core/base/error.h"

namespace framepeak {

Timing StreamedFeed::load(const Chunk& chunk, Buffer& buffer) const {
  Timing timing;
  // A preview asks for the same pair again whenever a setting changes.
  if (movie_.keepsFrames() && buffer.content == chunk) return timing;
  buffer.content.reset();  // In case the loading fails half way.
  chunk.load(movie_, *buffer.store, timing);
  buffer.content = chunk;
  return timing;
}

void StreamedFeed::feed(ChunkConsumer& consumer, int resultsPerChunk, Timing& timing) {
  const FrameRange results = consumer.remaining();
  const int lag = consumer.lag();
  const auto chunkFrom = [&](int first) {
    return Chunk{{first, std::min(resultsPerChunk, results.end() - first)}, lag};
  };
  Chunk chunk = chunkFrom(results.first);
  const int slotCount = chunk.slotCount();  // The first chunk is the longest.

  // A processor loads and computes on the same cores: taking turns in one buffer keeps a chunk in their cache.
  const int buffers = backend_.device().isGpu() && chunk.results != results ? 2 : 1;
  for (Buffer& buffer : std::span(buffers_).first(buffers)) {
    if (buffer.slotCount >= slotCount) continue;
    buffer = {};  // The old one makes room first.
    buffer = {backend_.allocate(movie_.shape(), slotCount), slotCount};
  }
  timing += load(chunk, buffers_[0]);
  for (int turn = 0; chunk.results.count > 0; turn = (turn + 1) % buffers) {
    const Chunk following = chunkFrom(chunk.results.end());
    std::future<Timing> loading;  // Its destructor waits, should the consumer throw.
    if (following.results.count > 0) {
      loading = std::async(buffers > 1 ? std::launch::async : std::launch::deferred,
                           [&] { return load(following, buffers_[(turn + 1) % buffers]); });
    }
    consumer.consume(chunk, {*buffers_[turn].store, movie_.shape(), {0, chunk.results.count}, chunk.partner()});
    if (loading.valid()) timing += loading.get();
    chunk = following;
  }
}

ResidentFeed::ResidentFeed(Backend& backend, MovieCache& movie)
    : backend_(backend), movie_(movie), store_(movie.deviceCopyFor(backend)) {
  if (store_) {
    loaded_ = movie.frameCount();
    return;
  }
  movie.setDeviceCopy(nullptr);  // Another device's copy is of no more use.
  store_ = backend.allocateFor(movie);
}

void ResidentFeed::loadMore(Timing& timing) {
  constexpr std::size_t kBytesPerLoad = 32 << 20;
  const FrameShape shape = movie_.shape();
  const int perLoad = backend_.worksInPlace(movie_) ? pairsPerLaunch(shape, backend_.limits())
                                                    : static_cast<int>(kBytesPerLoad / shape.bytes()) + 1;
  const int count = std::min(perLoad, movie_.frameCount() - loaded_);
  store_->load(movie_, {loaded_, count}, loaded_, timing);
  loaded_ += count;
  if (loaded_ == movie_.frameCount() && backend_.canRead(*store_)) movie_.setDeviceCopy(store_);
}

void ResidentFeed::feed(ChunkConsumer& consumer, Timing& timing) {
  const int lag = consumer.lag();
  const int perLaunch = pairsPerLaunch(movie_.shape(), backend_.limits());
  for (FrameRange left = consumer.remaining(); left.count > 0; left = consumer.remaining()) {
    while (loaded_ - lag <= left.first) loadMore(timing);
    const FrameRange ready{left.first, std::min({left.count, loaded_ - lag - left.first, perLaunch})};
    consumer.consume({ready, lag}, {*store_, movie_.shape(), ready, lag});
  }
}

}  // namespace framepeak
