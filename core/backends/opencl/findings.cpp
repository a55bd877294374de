#include "core/backends/opencl/findings.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace framepeak::opencl {
namespace {

constexpr std::size_t kBatchBytes = 16 << 20;

std::size_t blocksOf(const Job& job, int pairs) {
  return static_cast<std::size_t>(job.blocksPerFrame) * pairs;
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

void Findings::clear(Launcher& launcher, const Job& job) {
  // Gathering a sparse result clears what it reads.
  const bool wereClear = std::exchange(areClear_, false);
  if (!wereClear) downloads_.finish();  // The last search may have been broken off.
  const std::size_t segments = blocksOf(job, job.pairCount) * SEGMENTS_PER_BLOCK;
  for (const auto& [target, words] : {std::pair(&marks_, segments * SEGMENT_WORDS), {&flags_, segments}}) {
    if (!target->reserve(launcher.context().context, words * sizeof(cl_uint)) && wereClear) continue;
    launcher.launch("clear", target->bytes() / sizeof(cl_uint4),
                    launcher.groupSize("clear", target == &marks_ ? 256 : 16), target->buffer());
  }
}

bool Findings::Batch::isDense(const Job& job) const {
  return size > 4 * blocksOf(job, pairs.count) * SEGMENTS_PER_BLOCK;
}

std::vector<Findings::Batch> Findings::planBatches(const Job& job, std::span<const cl_uint> starts,
                                                   std::size_t capacity) {
  std::vector<Batch> batches(1);
  for (int pair = 0; pair < job.pairCount; ++pair) {
    const std::size_t size = starts[blocksOf(job, pair + 1)] - starts[blocksOf(job, pair)];
    if (batches.back().size > 0 && batches.back().size + size > capacity) batches.push_back({{pair, 0}});
    batches.back().size += size;
    ++batches.back().pairs.count;
  }
  return batches;
}

void Findings::fetch(Launcher& launcher, const Task& task, Extras needs, Batch& batch, Landing& landing,
                     const cl::CommandQueue& queue) {
  if (batch.size == 0) return;
  const std::size_t room = std::bit_ceil(batch.size);
  landing.gatheredMaxima.reserve(launcher.context().context, room * sizeof(Maximum));
  if (needs.offsets) landing.gatheredProfiles.reserve(launcher.context().context, room * sizeof(PeakProfile));

  const auto firstBlock = static_cast<cl_uint>(blocksOf(task.job, batch.pairs.first));
  const auto endBlock = static_cast<cl_uint>(blocksOf(task.job, batch.pairs.end()));
  const bool isDense = batch.isDense(task.job);
  launcher.launch("gather", std::size_t{endBlock - firstBlock} * SEGMENTS_PER_BLOCK * (isDense ? SEGMENT_WORDS : 1),
                  launcher.groupSize("gather", SEGMENTS_PER_BLOCK), task.job, task.frames, task.weights, marks(),
                  flags(), blocks_.buffer(), firstBlock, endBlock, static_cast<cl_uint>(batch.size), cl_int{isDense},
                  landing.gatheredMaxima.buffer(), needs.offsets ? landing.gatheredProfiles.buffer() : cl::Buffer());
  std::vector<cl::Event> gathered;
  if (queue() != launcher.queue()()) {
    gathered.push_back(launcher.lastEvent());
    launcher.queue().flush();
  }
  batch.maxima = download<Maximum>(launcher, queue, gathered, landing.gatheredMaxima, landing.maxima, batch.size);
  if (needs.offsets) {
    batch.profiles =
        download<PeakProfile>(launcher, queue, gathered, landing.gatheredProfiles, landing.profiles, batch.size);
  }
  batch.arrival = launcher.lastEvent();
}

void Findings::deliver(Launcher& launcher, const Task& task, Extras needs, const MaximaReceiver& receive,
                       Timing& timing) {
  const Job& job = task.job;
  const std::size_t blocks = blocksOf(job, job.pairCount);
  blocks_.reserve(launcher.context().context, (blocks + 1) * sizeof(cl_uint));
  const std::size_t tallying = launcher.groupSize("tally", SEGMENTS_PER_BLOCK);
  launcher.launch("tally", blocks * tallying, tallying, marks(), flags(), blocks_.buffer());
  const std::size_t scanning = launcher.groupSize("scan", SCAN_ITEMS);
  launcher.launch("scan", scanning, scanning, blocks_.buffer(), static_cast<cl_uint>(blocks));

  // Waiting for the count costs as much as a sparse search, so a list a little longer than the last is fetched at once.
  const std::size_t capacity = kBatchBytes / (needs.offsets ? sizeof(PeakProfile) : sizeof(Maximum));
  const Batch guess{{0, job.pairCount}, static_cast<std::size_t>(1.25 * perBlock_ * static_cast<double>(blocks)) + 64};
  const bool guesses = guess.size <= capacity && !guess.isDense(job);
  std::vector<Batch> batches{guess};
  if (guesses) fetch(launcher, task, needs, batches.front(), landings_[0], launcher.queue());
  const auto starts = download<cl_uint>(launcher, launcher.queue(), {}, blocks_, starts_, blocks + 1);
  launcher.queue().finish();
  perBlock_ = starts.back() / static_cast<double>(blocks);
  if (!guesses || starts.back() > guess.size) {
    batches = planBatches(job, starts, capacity);
    fetch(launcher, task, needs, batches.front(), landings_[0], downloads_);
  }

  for (std::size_t i = 0; i < batches.size(); ++i) {
    if (i + 1 < batches.size()) fetch(launcher, task, needs, batches[i + 1], landings_[(i + 1) % 2], downloads_);
    const Batch& batch = batches[i];
    if (batch.arrival()) batch.arrival.wait();
    std::size_t first = 0;
    for (int pair = batch.pairs.first; pair < batch.pairs.end(); ++pair) {
      const std::size_t size = starts[blocksOf(job, pair + 1)] - starts[blocksOf(job, pair)];
      receive(job.firstSlot + pair, batch.maxima.subspan(first, size),
              needs.offsets ? batch.profiles.subspan(first, size) : batch.profiles);
      first += size;
    }
  }
  launcher.finish(timing);
  areClear_ = std::ranges::none_of(batches, [&](const Batch& batch) { return batch.isDense(task.job); });
}

}  // namespace framepeak::opencl
