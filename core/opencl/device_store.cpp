#include "core/opencl/device_store.h"

#include <algorithm>
#include <utility>

#include "core/model/parallel.h"

namespace framepeak::opencl {

std::vector<cl::Event> Uploader::upload(const FrameSource& source, FrameRange frames, const cl::Buffer& buffer,
                                        int firstSlot, Timing& timing) {
  constexpr std::size_t kPieceBytes =
      2 << 20;  // Long enough to be worth a copy, and short enough to stay in the cache.
  constexpr std::size_t kPinnedBytes = 128 << 20;
  const std::size_t slot = slotBytes(source.shape());
  const int perPiece = static_cast<int>(std::max<std::size_t>(kPieceBytes / slot, 1));
  const int count = static_cast<int>(divideUp(frames.count, perPiece));
  const int pieces =
      std::clamp(static_cast<int>(kPinnedBytes / (slot * perPiece)), 1, std::min(2 * coreCount(), count));
  const int threads = std::min(pieces, coreCount());
  while (std::ssize(idle_) < pieces) idle_.emplace_back(queue_);

  std::vector<cl::Event> copies(count);
  const auto send = [&](int index) {
    std::list<Piece> mine;
    std::unique_lock lock(mutex_);
    mine.splice(mine.end(), idle_, idle_.begin());
    lock.unlock();

    Piece& piece = mine.front();
    if (piece.copy()) piece.copy.wait();
    const int first = index * perPiece;
    const auto memory = piece.memory.reserve<std::byte>(slot * std::min(perPiece, frames.count - first));
    const Stopwatch reading;
    for (std::size_t i = 0; i < memory.size() / slot; ++i) {
      source.read(frames.first + first + static_cast<int>(i), memory.subspan(slot * i, source.shape().bytes()));
    }
    const double readMs = reading.milliseconds();
    queue_.enqueueWriteBuffer(buffer, CL_FALSE, slot * (firstSlot + first), memory.size(), memory.data(), nullptr,
                              &piece.copy);
    queue_.flush();
    copies[index] = piece.copy;

    lock.lock();
    timing.read += readMs / threads;
    idle_.splice(idle_.end(), mine);
  };
  parallelFor(count, send, threads);
  return copies;
}

DeviceStore::DeviceStore(Context& context, Uploader& uploader, FrameShape shape, int frames)
    : context_(context), uploader_(uploader), buffer_(context.context, CL_MEM_READ_ONLY, slotBytes(shape) * frames) {}

void DeviceStore::load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) {
  context_.guard([&] {
    std::ranges::move(uploader_.upload(source, frames, buffer_, firstSlot, timing), std::back_inserter(copies_));
  });
}

const cl::Buffer& DeviceStore::loaded(Timing& timing) const {
  for (const cl::Event& copy : std::exchange(copies_, {})) timing.upload += millisecondsOf(copy);
  return buffer_;
}

}  // namespace framepeak::opencl
