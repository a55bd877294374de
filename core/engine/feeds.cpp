#include "core/engine/feeds.h"

#include <future>

namespace framepeak {

Timing StreamedFeed::load(const Chunk& chunk, Buffer& buffer) const {
  Timing timing;
  chunk.load(source_, *buffer.store, timing);
  return timing;
}

void StreamedFeed::feed(Delivery& delivery, int lag, int resultsPerChunk, Timing& timing) {
  const FrameRange results = delivery.remaining();
  const auto chunkFrom = [&](int first) {
    return Chunk{{first, std::min(resultsPerChunk, results.end() - first)}, lag};
  };
  Chunk chunk = chunkFrom(results.first);

  // The built-in CPU loads and computes on the same cores: taking turns in one buffer keeps a chunk in their cache.
  const int buffers = backend_.device().isOpenCl() && chunk.results != results ? 2 : 1;
  for (Buffer& buffer : std::span(buffers_).first(buffers)) {
    if (buffer.slotCount >= chunk.slotCount()) continue;
    buffer = {};  // The old one makes room first.
    buffer = {backend_.allocate(source_.shape(), chunk.slotCount()), chunk.slotCount()};
  }
  timing += load(chunk, buffers_[0]);
  for (int turn = 0; chunk.results.count > 0; turn = (turn + 1) % buffers) {
    const Chunk following = chunkFrom(chunk.results.end());
    std::future<Timing> loading;  // Its destructor waits, should the delivery throw.
    if (following.results.count > 0) {
      loading = std::async(buffers > 1 ? std::launch::async : std::launch::deferred,
                           [&] { return load(following, buffers_[(turn + 1) % buffers]); });
    }
    delivery.deliver({*buffers_[turn].store, source_.shape(), {0, chunk.results.count}, chunk.partner()});
    if (loading.valid()) timing += loading.get();
    chunk = following;
  }
}

ResidentFeed::ResidentFeed(Backend& backend, const FrameSource& source)
    : backend_(backend), source_(source), store_(backend.allocate(source.shape(), source.frameCount())) {}

void ResidentFeed::feed(Delivery& delivery, int lag, Region region, Timing& timing) {
  if (rmsKey_ != std::pair(lag, region)) {
    rmsKey_ = {lag, region};
    rms_.assign(source_.frameCount(), -1);
  }
  const FrameShape shape = source_.shape();
  const int perLaunch = pairsPerLaunch(shape, backend_.limits());
  constexpr std::size_t kBytesPerLoad = 32 << 20;
  const int perLoad = backend_.worksInPlace(source_) ? perLaunch : static_cast<int>(kBytesPerLoad / shape.bytes()) + 1;

  for (FrameRange left = delivery.remaining(); left.count > 0; left = delivery.remaining()) {
    while (loaded_ <= left.first + lag) {
      const int count = std::min(perLoad, source_.frameCount() - loaded_);
      store_->load(source_, {loaded_, count}, loaded_, timing);
      loaded_ += count;
    }
    const FrameRange ready{left.first, std::min({left.count, loaded_ - lag - left.first, perLaunch})};
    delivery.deliver({*store_, shape, ready, lag}, std::span(rms_).subspan(ready.first, ready.count));
  }
}

}  // namespace framepeak
