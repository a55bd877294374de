#pragma once

#include <atomic>
#include <cstring>

#include "core/backends/reference_backend.h"
#include "core/engine/engine.h"

namespace framepeak::test {

template <class Sample>
std::shared_ptr<const FrameSource> movieOf(FrameShape shape, const std::vector<Sample>& samples) {
  std::vector<std::byte> bytes(samples.size() * sizeof(Sample));
  std::memcpy(bytes.data(), samples.data(), bytes.size());
  return std::make_shared<MemorySource>(shape, bytes);
}

/// Hides that frames lie in memory, so that they are loaded as a file's would be.
class FileLike final : public FrameSource {
 public:
  explicit FileLike(std::shared_ptr<const FrameSource> frames) : frames_(std::move(frames)) {}

  [[nodiscard]] FrameShape shape() const override { return frames_->shape(); }
  [[nodiscard]] int frameCount() const override { return frames_->frameCount(); }
  void read(int index, std::span<std::byte> destination) const override {
    ++reads;
    frames_->read(index, destination);
  }

  mutable std::atomic<int> reads = 0;

 private:
  std::shared_ptr<const FrameSource> frames_;
};

/// A FrameResult that owns its parts.
struct Kept {
  int frame = 0;
  std::vector<Maximum> maxima;
  std::vector<SubPixelOffset> offsets;
  std::vector<SumBits> response;
  double rms = 0;

  bool operator==(const Kept&) const = default;
};

class Keeper final : public Sink {
 public:
  explicit Keeper(Extras extras = {true, true, true}) : extras_(extras) {}

  [[nodiscard]] Extras needs() const override { return extras_; }
  void take(const FrameResult& result) override {
    frames.push_back({result.frame,
                      {result.maxima.begin(), result.maxima.end()},
                      {result.offsets.begin(), result.offsets.end()},
                      {result.response.begin(), result.response.end()},
                      result.rms});
  }

  std::vector<Kept> frames;

 private:
  Extras extras_;
};

inline std::vector<Kept> resultsOf(Engine& engine, const std::shared_ptr<const FrameSource>& movie,
                                   const Settings& settings, Extras extras = {true, true, true},
                                   std::optional<FrameRange> frames = {}) {
  Keeper keeper(extras);
  engine.open(movie);
  engine.run(settings, frames, {&keeper});
  return std::move(keeper.frames);
}

inline std::vector<Kept> referenceResults(const std::shared_ptr<const FrameSource>& movie, const Settings& settings,
                                          Extras extras = {true, true, true}) {
  Engine engine(std::make_unique<ReferenceBackend>());
  return resultsOf(engine, movie, settings, extras);
}

}  // namespace framepeak::test
