#include "core/backends/opencl/device_store.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/parallel.h"

namespace framepeak::opencl {
namespace {

/// Long enough to be worth a copy, and short enough to stay in a core's cache.
constexpr std::size_t kPieceBytes = 1 << 20;
constexpr std::size_t kPinnedBytes = 128 << 20;

/// Fills `piece` with what belongs at `offset` of a store that begins with `firstFrame`. Only frames that lie in memory
/// can be taken in parts.
void fill(std::span<std::byte> piece, std::size_t offset, const FrameSource& source, int firstFrame) {
  const std::size_t slot = slotBytes(source.shape());
  const std::size_t frameBytes = source.shape().bytes();
  for (std::size_t done = 0; done < piece.size();) {
    const std::size_t frame = firstFrame + (offset + done) / slot;
    const std::size_t start = (offset + done) % slot;
    const auto part = piece.subspan(done, std::min(piece.size() - done, frameBytes - std::min(start, frameBytes)));
    if (part.size() == frameBytes) {
      source.read(static_cast<int>(frame), part);
    } else if (!part.empty()) {
      std::memcpy(part.data(), &source.inMemory()[frame * frameBytes + start], part.size());
    }
    done += slot - start;
  }
}

}  // namespace

std::vector<cl::Event> Uploader::upload(const FrameSource& source, FrameRange frames, const cl::Buffer& buffer,
                                        int firstSlot, Timing& timing) {
  const std::size_t slot = slotBytes(source.shape());
  const std::size_t total = slot * frames.count;
  const std::size_t pieceBytes =
      source.inMemory().empty() ? slot * std::max<std::size_t>(kPieceBytes / slot, 1) : kPieceBytes;
  const int count = static_cast<int>(divideUp(total, pieceBytes));
  const int room = std::clamp(static_cast<int>(kPinnedBytes / pieceBytes), 1, 2 * coreCount());
  const int threads = std::min((room + 1) / 2, count);  // Half of the pieces travel while the others are filled.
  while (std::ssize(idle_) < std::min(room, count)) idle_.emplace_back(queue_);

  std::vector<cl::Event> copies(count);
  const auto send = [&](int index) {
    std::list<Piece> mine;
    std::unique_lock lock(mutex_);
    mine.splice(mine.end(), idle_, idle_.begin());
    lock.unlock();

    Piece& piece = mine.front();
    if (piece.copy()) waitFor(piece.copy);
    const std::size_t offset = pieceBytes * index;
    const auto memory = piece.memory.reserve<std::byte>(std::min(pieceBytes, total - offset));
    const Stopwatch reading;
    fill(memory, offset, source, frames.first);
    const double readMs = reading.milliseconds();
    queue_.enqueueWriteBuffer(buffer, CL_FALSE, slot * firstSlot + offset, memory.size(), memory.data(), nullptr,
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

DeviceStore::DeviceStore(std::shared_ptr<Context> context, std::shared_ptr<Uploader> uploader, FrameShape shape,
                         int frames)
    : context_(std::move(context)),
      uploader_(std::move(uploader)),
      buffer_(context_->context, CL_MEM_READ_ONLY, slotBytes(shape) * frames) {}

void DeviceStore::load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) {
  context_->guard([&] {
    std::ranges::move(uploader_->upload(source, frames, buffer_, firstSlot, timing), std::back_inserter(copies_));
  });
}

const cl::Buffer& DeviceStore::loaded(Timing& timing) const {
  const std::scoped_lock lock(mutex_);
  for (const cl::Event& copy : std::exchange(copies_, {})) timing.upload += millisecondsOf(copy);
  return buffer_;
}

}  // namespace framepeak::opencl
