#include "core/backends/host_backend.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <cstring>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/method/molecules/host_explainer.h"

namespace framepeak {
namespace {

/// Frames that already lie in memory are pointed at, not copied.
class HostStore final : public FrameStore {
 public:
  HostStore(FrameShape shape, int frames) : frameBytes_(shape.bytes()), frames_(frames) {}

  void load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) override {
    const StageTimer timer(timing.read);
    const std::byte* first = nullptr;
    if (const auto memory = source.inMemory(); !memory.empty()) {
      first = memory.data() + frameBytes_ * frames.first;
    } else {
      if (!copies_) copies_.reset(new (std::nothrow) std::byte[frameBytes_ * frames_.size()]);
      if (!copies_)
        throw Error(Text::tr("The computer's memory is full; close other programs."), Error::Kind::OutOfMemory);
      readFrames(source, frames, &copies_[frameBytes_ * firstSlot]);
      first = &copies_[frameBytes_ * firstSlot];
    }
    for (int i = 0; i < frames.count; ++i) frames_[firstSlot + i] = first + frameBytes_ * i;
  }

  [[nodiscard]] const std::byte* frame(int slot) const { return frames_[slot]; }

 private:
  std::size_t frameBytes_;
  std::vector<const std::byte*> frames_;
  std::unique_ptr<std::byte[]> copies_;
};

}  // namespace

HostBackend::HostBackend(DeviceInfo device)
    : HostBackend(std::move(device), std::make_unique<HostExplainer>(runScalarTasks, 1)) {}

HostBackend::HostBackend(DeviceInfo device, std::unique_ptr<Explainer> explainer)
    : device_(std::move(device)), explainer_(std::move(explainer)) {}

HostBackend::~HostBackend() = default;

MemoryLimits HostBackend::limits() const {
  // A chunk this small is still in the cache when its turn comes.
  constexpr std::uint64_t kChunkPerCore = 2 << 20;
  const std::uint64_t cores = coreCount();
  return {hostMemoryBytes(), hostMemoryBytes(), kChunkPerCore * cores, (std::uint64_t{128} << 20) * cores};
}

std::unique_ptr<FrameStore> HostBackend::allocate(FrameShape shape, int frames) {
  return std::make_unique<HostStore>(shape, frames);
}

double HostBackend::measureBandwidth() {
  constexpr int kPieces = 128;
  constexpr std::size_t kPieceBytes = 1 << 20;
  const std::vector<char> from(kPieces * kPieceBytes, 1);
  std::vector<char> to(from.size());
  double fastest = HUGE_VAL;
  for (int lap = 0; lap < 5; ++lap) {
    const Stopwatch watch;
    parallelFor(kPieces, [&](int i) { std::memcpy(&to[i * kPieceBytes], &from[i * kPieceBytes], kPieceBytes); });
    fastest = std::min(fastest, watch.milliseconds());
  }
  return 2.0 * static_cast<double>(from.size()) / fastest * 1000;
}

HostPair::HostPair(const Pairs& pairs, int slot) : shape(pairs.shape) {
  const auto& store = static_cast<const HostStore&>(pairs.store);
  earlier = store.frame(slot);
  later = pairs.partner > 0 ? store.frame(slot + pairs.partner) : nullptr;
}

std::uint64_t hostMemoryBytes() {
#ifdef _WIN32
  MEMORYSTATUSEX status{sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
#else
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
#endif
}

}  // namespace framepeak
