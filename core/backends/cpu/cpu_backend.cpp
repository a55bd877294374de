#include "core/backends/cpu/cpu_backend.h"

#include <QSysInfo>

#include <atomic>

#include "core/backends/cpu/vector_kernels.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/method/maxima/pair_view.h"
#include "core/method/molecules/host_explainer.h"

namespace framepeak {
namespace {

constexpr std::size_t kResultBudget = std::size_t{48} << 20;

/// Bands small enough that a frame's band is still in the core's cache when the next pair needs it again.
std::vector<Region> bandsOf(Region region, FrameShape shape, int radius) {
  const int rows = std::max(static_cast<int>((128 << 10) / (shape.width * shape.sampleBytes())), 16 * (radius + 1));
  std::vector<Region> bands;
  for (int y = region.y; y < region.bottom(); y += rows) {
    bands.push_back({region.x, y, region.width, std::min(rows, region.bottom() - y)});
  }
  return bands;
}

/// One list from the bands' lists. `room` only grows, and all cores copy a long one.
template <class Band, class Item>
std::span<const Item> join(std::span<const Band> bands, std::vector<Item> Band::*list, std::vector<Item>& room,
                           int threads) {
  if (bands.size() == 1) return bands.front().*list;
  std::vector<std::size_t> starts{0};
  for (const Band& band : bands) starts.push_back(starts.back() + (band.*list).size());
  room.resize(std::max(room.size(), starts.back()));
  const auto copy = [&](int i) { std::ranges::copy(bands[i].*list, room.data() + starts[i]); };
  parallelFor(static_cast<int>(bands.size()), copy, starts.back() * sizeof(Item) > 512 << 10 ? threads : 1);
  return {room.data(), starts.back()};
}

}  // namespace

DeviceInfo builtInCpuInfo() {
  const QString instructions = cpu::instructionSets().front();
  return {.id = "cpu",
          .name = Text::tr("Built-in CPU"),
          .type = DeviceType::BuiltInCpu,
          .driver = Text::tr("built in (%1, threads: %2)").arg(instructions).arg(coreCount()),
          .memoryBytes = hostMemoryBytes(),
          .properties = {
              {"architecture", Text::tr("Architecture"), QSysInfo::currentCpuArchitecture()},
              {"instruction_set", Text::tr("Instruction set"), instructions},
              {"compute_units", Text::tr("Compute units"), QString::number(coreCount())},
              {"global_memory", Text::tr("Global memory"), Text::tr("%1 MiB").arg(hostMemoryBytes() >> 20)},
          }};
}

CpuBackend::CpuBackend(int threads)
    : HostBackend(builtInCpuInfo(),
                  std::make_unique<HostExplainer>(runVectorTasks, threads > 0 ? threads : coreCount())),
      threads_(threads > 0 ? threads : coreCount()) {}

std::size_t CpuBackend::BandMaxima::bytes() const {
  return maxima.capacity() * sizeof(Maximum) + profiles.capacity() * sizeof(PeakProfile);
}

void CpuBackend::findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                            Timing& timing) {
  const std::vector<Region> bands = bandsOf(detector.region, pairs.shape, detector.radius);
  for (int slot = pairs.range.first; slot < pairs.range.end();) {
    const FrameRange batch{slot, std::min(framesAtOnce_, pairs.range.end() - slot)};
    std::size_t bytes = 0;
    {
      const StageTimer timer(timing.kernel);
      bytes = search({pairs.store, pairs.shape, batch, pairs.partner}, bands, detector, needs);
    }
    if (bytes > kResultBudget && batch.count > 1) {
      framesAtOnce_ = std::max(batch.count / 4, 1);
      bandMaxima_.clear();
      continue;
    }
    passOn(batch, bands.size(), receive);
    slot = batch.end();
    std::size_t used = 0;
    for (std::size_t i = 0; i < bands.size() * batch.count; ++i) used += bandMaxima_[i].maxima.size() * sizeof(Maximum);
    if (used < kResultBudget / 32) framesAtOnce_ = std::min(std::max(framesAtOnce_, batch.count * 2), 4096);
  }
}

std::size_t CpuBackend::search(const Pairs& pairs, const std::vector<Region>& bands, const Detector& detector,
                               Extras needs) {
  const int bandCount = static_cast<int>(bands.size());
  bandMaxima_.resize(std::max(bandMaxima_.size(), bands.size() * pairs.range.count));
  // A thread follows one band through a run of frames. Long runs reuse the cache; many runs keep all cores busy.
  const int runs = std::clamp(8 * threads_ / bandCount, 1, pairs.range.count);

  std::atomic<std::size_t> bytes = 0;
  const auto searchRun = [&](int index) {
    const int band = index % bandCount;
    const FrameRange run = pairs.range.share(index / bandCount, runs);
    for (int slot = run.first; slot < run.end() && (bytes <= kResultBudget || pairs.range.count == 1); ++slot) {
      // Grown outside the shared list, whose neighbouring entries belong to other cores.
      BandMaxima& place = bandMaxima_[(slot - pairs.range.first) * bands.size() + band];
      BandMaxima found = std::move(place);
      found.maxima.clear();
      found.profiles.clear();
      const HostPair pair(pairs, slot);
      cpu::findInBand(pair, detector, bands[band], found.maxima);
      if (needs.offsets) {
        found.profiles.reserve(found.maxima.size());
        visitPair(pair.shape, pair.earlier, pair.later, [&](const auto& view) {
          for (const Maximum& maximum : found.maxima) found.profiles.push_back(view.profile(maximum));
        });
      }
      bytes += found.bytes();
      place = std::move(found);
    }
  };
  parallelFor(runs * bandCount, searchRun, threads_);
  return bytes;
}

void CpuBackend::passOn(FrameRange batch, std::size_t bands, const MaximaReceiver& receive) {
  for (int i = 0; i < batch.count; ++i) {
    const std::span<const BandMaxima> frame(&bandMaxima_[i * bands], bands);
    receive(batch.first + i, join(frame, &BandMaxima::maxima, joined_.maxima, threads_),
            join(frame, &BandMaxima::profiles, joined_.profiles, threads_));
  }
}

std::vector<double> CpuBackend::rms(const Pairs& pairs, Region region, Timing& timing) {
  const StageTimer timer(timing.kernel);
  std::vector<double> result(pairs.range.count);
  parallelFor(
      pairs.range.count, [&](int i) { result[i] = cpu::rmsOf(HostPair(pairs, pairs.range.first + i), region); },
      threads_);
  return result;
}

void CpuBackend::response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) {
  const StageTimer timer(timing.kernel);
  const std::vector<Region> bands = bandsOf({0, 0, pairs.shape.width, pairs.shape.height}, pairs.shape, 1);
  const int bandCount = static_cast<int>(bands.size());
  const auto respond = [&](int index) {
    const int pair = index / bandCount;
    cpu::respondInBand(HostPair(pairs, pairs.range.first + pair), mask, bands[index % bandCount],
                       sums.subspan(pair * pairs.shape.pixels()));
  };
  parallelFor(pairs.range.count * bandCount, respond, threads_);
}

}  // namespace framepeak
