#pragma once

#include <array>

#include "core/engine/chunk_plan.h"
#include "core/engine/delivery.h"

/// The two ways in which a movie reaches a device. Each feeds a Delivery whatever frames remain.
namespace framepeak {

/// Any length in bounded memory. On an OpenCL device, one chunk loads while the one before is computed.
class StreamedFeed {
 public:
  StreamedFeed(Backend& backend, const FrameSource& source) : backend_(backend), source_(source) {}

  void feed(Delivery& delivery, int lag, int resultsPerChunk, Timing& timing);

 private:
  /// Stores are kept from run to run, since allocating takes longer than a preview.
  struct Buffer {
    std::unique_ptr<FrameStore> store;
    int slotCount = 0;
  };

  [[nodiscard]] Timing load(const Chunk& chunk, Buffer& buffer) const;

  Backend& backend_;
  const FrameSource& source_;
  std::array<Buffer, 2> buffers_;
};

/// The whole movie stays on the device. It loads as the first run needs it, so results come from the start, and a
/// cancelled run's loading is not wasted.
class ResidentFeed {
 public:
  ResidentFeed(Backend& backend, const FrameSource& source);

  [[nodiscard]] int framesLoaded() const { return loaded_; }
  void feed(Delivery& delivery, int lag, Region region, Timing& timing);

 private:
  Backend& backend_;
  const FrameSource& source_;
  std::unique_ptr<FrameStore> store_;
  int loaded_ = 0;
  std::pair<int, Region> rmsKey_;  ///< The RMS depends on the lag and the region alone.
  std::vector<double> rms_;
};

}  // namespace framepeak
