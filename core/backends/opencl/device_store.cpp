#include "core/backends/opencl/device_store.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/page_memory.h"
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

std::vector<TimedCommand> Uploader::upload(const FrameSource& source, FrameRange frames, const cl::Buffer& buffer,
                                           int firstSlot, Timing& timing) {
  const std::size_t slot = slotBytes(source.shape());
  const std::size_t total = slot * frames.count;
  const std::size_t pieceBytes =
      source.inMemory().empty() ? slot * std::max<std::size_t>(kPieceBytes / slot, 1) : kPieceBytes;
  const int count = static_cast<int>(divideUp(total, pieceBytes));
  const int room = std::clamp(static_cast<int>(kPinnedBytes / pieceBytes), 1, 2 * coreCount());
  const int threads = std::min((room + 1) / 2, count);  // Half of the pieces travel while the others are filled.
  while (std::ssize(idle_) < std::min(room, count)) idle_.emplace_back(queue_);

  std::vector<TimedCommand> copies(count);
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
                              CommandTimer(copies[index], hasTimers_));
    queue_.flush();
    piece.copy = copies[index].event;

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
      buffer_(context_->context, CL_MEM_READ_ONLY | (context_->info.sharesMemory ? CL_MEM_ALLOC_HOST_PTR : 0),
              slotBytes(shape) * frames + 8 * shape.sampleBytes()) {}  // See load8() in kernels/common/vectors.cl.

DeviceStore::DeviceStore(std::shared_ptr<Context> context, const FrameSource& movie)
    : context_(std::move(context)),
      buffer_(context_->context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, movie.inMemory().size(),
              const_cast<std::byte*>(movie.inMemory().data())) {}

bool DeviceStore::canLieIn(const FrameSource& movie, const Context& context) {
  const std::span<const std::byte> bytes = movie.inMemory();
  // Microsoft's layer would make a copy behind our back, as would Intel's driver of anything but whole cache lines.
  return context.info.sharesMemory && !context.info.isTranslated() && !bytes.empty() &&
         bytes.size() <= context.largestBuffer && movie.shape().width % 8 == 0 && bytes.size() % 64 == 0 &&
         reinterpret_cast<std::uintptr_t>(bytes.data()) % kPageBytes == 0;
}

void DeviceStore::load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) {
  if (!uploader_ || frames.count == 0) return;
  context_->guard([&] {
    if (context_->info.sharesMemory) return decodeInto(source, frames, firstSlot, timing);
    std::ranges::move(uploader_->upload(source, frames, buffer_, firstSlot, timing), std::back_inserter(copies_));
  });
}

void DeviceStore::decodeInto(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) const {
  const cl::CommandQueue& queue = uploader_->queue();
  const std::size_t slot = slotBytes(source.shape());
  void* const mapped =
      queue.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, slot * firstSlot, slot * frames.count);
  const auto error = errorFrom([&] {
    const StageTimer timer(timing.read);
    parallelFor(frames.count, [&](int i) {
      source.read(frames.first + i, {static_cast<std::byte*>(mapped) + slot * i, source.shape().bytes()});
    });
  });
  queue.enqueueUnmapMemObject(buffer_, mapped);
  queue.finish();
  if (error) throw Error(*error);
}

const cl::Buffer& DeviceStore::loaded(Timing& timing) const {
  const std::scoped_lock lock(mutex_);
  for (const TimedCommand& copy : std::exchange(copies_, {})) timing.upload += copy.milliseconds();
  return buffer_;
}

}  // namespace framepeak::opencl
