#include "core/backends/opencl/compaction.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace framepeak::opencl {
namespace {

constexpr std::size_t kBatchBytes = 16 << 20;

std::size_t blocksOf(const Params& params, int pairs) {
  return static_cast<std::size_t>(params.blocksPerFrame) * pairs;
}

template <class Item>
std::span<Item> download(Launcher& launcher, const cl::CommandQueue& queue, const std::vector<cl::Event>& after,
                         const GrowingBuffer& from, PinnedMemory& to, std::size_t count) {
  const std::span<Item> items = to.reserve<Item>(count);
  queue.enqueueReadBuffer(from.buffer(), CL_FALSE, 0, items.size_bytes(), items.data(), &after,
                          launcher.timed(&Timing::download));
  if (!after.empty()) queue.flush();
  return items;
}

}  // namespace

void Compaction::clear(Launcher& launcher, const Params& params) {
  hasSums_ = false;
  // Compacting a sparse result clears what it reads.
  const bool wereClear = std::exchange(areClear_, false);
  if (!wereClear) downloads_.finish();  // The last search may have been broken off.
  const std::size_t segments = blocksOf(params, params.pairCount) * SEGMENTS_PER_BLOCK;
  for (const auto& [target, words] : {std::pair(&marks_, segments * SEGMENT_WORDS), {&flags_, segments}}) {
    if (!target->reserve(launcher.context().context, words * sizeof(cl_uint)) && wereClear) continue;
    launcher.launch("clear", target->bytes() / sizeof(cl_uint4),
                    launcher.groupSize("clear", target == &marks_ ? 256 : 16), target->buffer());
  }
}

const cl::Buffer& Compaction::sums(Launcher& launcher) {
  // An atomic exchange reads the old value, though nothing uses that.
  if (sums_.reserve(launcher.context().context, marks_.bytes())) {
    launcher.launch("clear", sums_.bytes() / sizeof(cl_uint4), launcher.groupSize("clear", 256), sums_.buffer());
  }
  hasSums_ = true;
  return sums_.buffer();
}

bool Compaction::Batch::isDense(const Params& params) const {
  return size > 4 * blocksOf(params, pairs.count) * SEGMENTS_PER_BLOCK;
}

std::vector<Compaction::Batch> Compaction::planBatches(const Params& params, std::span<const cl_uint> starts,
                                                       std::size_t capacity) {
  std::vector<Batch> batches(1);
  for (int pair = 0; pair < params.pairCount; ++pair) {
    const std::size_t size = starts[blocksOf(params, pair + 1)] - starts[blocksOf(params, pair)];
    if (batches.back().size > 0 && batches.back().size + size > capacity) batches.push_back({{pair, 0}});
    batches.back().size += size;
    ++batches.back().pairs.count;
  }
  return batches;
}

void Compaction::fetch(Launcher& launcher, const KernelInputs& inputs, Extras needs, Batch& batch, ListBuffers& list,
                       const cl::CommandQueue& queue) {
  if (batch.size == 0) return;
  const std::size_t room = std::bit_ceil(batch.size);
  list.deviceMaxima.reserve(launcher.context().context, room * sizeof(Maximum));
  if (needs.offsets) list.deviceProfiles.reserve(launcher.context().context, room * sizeof(PeakProfile));

  const auto firstBlock = static_cast<cl_uint>(blocksOf(inputs.params, batch.pairs.first));
  const auto endBlock = static_cast<cl_uint>(blocksOf(inputs.params, batch.pairs.end()));
  const bool isDense = batch.isDense(inputs.params);
  // At worst every other pixel is a maximum, whose sum and profile are computed from the frames.
  const double loadsPerItem = 16.0 * (isDense ? 1 : SEGMENT_WORDS) * (needs.offsets ? 150 : 50);
  launcher.launchInSlices("compact",
                          std::size_t{endBlock - firstBlock} * SEGMENTS_PER_BLOCK * (isDense ? SEGMENT_WORDS : 1),
                          launcher.groupSize("compact", SEGMENTS_PER_BLOCK), loadsPerItem, inputs.params, inputs.frames,
                          inputs.weights, marks(), flags(), blocks_.buffer(), firstBlock, endBlock,
                          static_cast<cl_uint>(batch.size), cl_int{isDense}, hasSums_ ? sums_.buffer() : cl::Buffer(),
                          list.deviceMaxima.buffer(), needs.offsets ? list.deviceProfiles.buffer() : cl::Buffer());
  std::vector<cl::Event> compacted;
  if (queue() != launcher.queue()()) {
    compacted.push_back(launcher.lastEvent());
    launcher.queue().flush();
  }
  batch.maxima = download<Maximum>(launcher, queue, compacted, list.deviceMaxima, list.maxima, batch.size);
  if (needs.offsets) {
    batch.profiles = download<PeakProfile>(launcher, queue, compacted, list.deviceProfiles, list.profiles, batch.size);
  }
  batch.arrival = launcher.lastEvent();
}

void Compaction::collect(Launcher& launcher, const KernelInputs& inputs, Extras needs, const MaximaReceiver& receive,
                         Timing& timing) {
  const Params& params = inputs.params;
  const std::size_t blocks = blocksOf(params, params.pairCount);
  blocks_.reserve(launcher.context().context, (blocks + 1) * sizeof(cl_uint));
  const std::size_t counting = launcher.groupSize("countMarks", SEGMENTS_PER_BLOCK);
  launcher.launch("countMarks", blocks * counting, counting, marks(), flags(), blocks_.buffer());
  const std::size_t summing = launcher.groupSize("prefixSum", PREFIX_SUM_ITEMS);
  launcher.launch("prefixSum", summing, summing, blocks_.buffer(), static_cast<cl_uint>(blocks));

  // Waiting for the count costs as much as a sparse search, so a list a little longer than the last is fetched at once.
  const std::size_t capacity = kBatchBytes / (needs.offsets ? sizeof(PeakProfile) : sizeof(Maximum));
  const Batch guess{{0, params.pairCount},
                    static_cast<std::size_t>(1.25 * perBlock_ * static_cast<double>(blocks)) + 64};
  const bool guesses = guess.size <= capacity && !guess.isDense(params);
  std::vector<Batch> batches{guess};
  if (guesses) fetch(launcher, inputs, needs, batches.front(), lists_[0], launcher.queue());
  const auto starts = download<cl_uint>(launcher, launcher.queue(), {}, blocks_, starts_, blocks + 1);
  launcher.queue().finish();
  perBlock_ = starts.back() / static_cast<double>(blocks);
  if (!guesses || starts.back() > guess.size) {
    batches = planBatches(params, starts, capacity);
    fetch(launcher, inputs, needs, batches.front(), lists_[0], downloads_);
  }

  for (std::size_t i = 0; i < batches.size(); ++i) {
    if (i + 1 < batches.size()) fetch(launcher, inputs, needs, batches[i + 1], lists_[(i + 1) % 2], downloads_);
    const Batch& batch = batches[i];
    if (batch.arrival()) waitFor(batch.arrival);
    std::size_t first = 0;
    for (int pair = batch.pairs.first; pair < batch.pairs.end(); ++pair) {
      const std::size_t size = starts[blocksOf(params, pair + 1)] - starts[blocksOf(params, pair)];
      receive(params.firstSlot + pair, batch.maxima.subspan(first, size),
              needs.offsets ? batch.profiles.subspan(first, size) : batch.profiles);
      first += size;
    }
  }
  launcher.finish(timing);
  areClear_ = std::ranges::none_of(batches, [&](const Batch& batch) { return batch.isDense(inputs.params); });
}

}  // namespace framepeak::opencl
