#include "core/opencl/findings.h"

#include <bit>
#include <numeric>
#include <utility>

namespace framepeak::opencl {
namespace {

constexpr std::size_t kBatchBytes = 16 << 20;

std::size_t blocksOf(const Job& job, int pairs) {
  return static_cast<std::size_t>(job.blocksPerFrame) * pairs;
}

template <class Item>
std::span<Item> download(Launcher& launcher, const GrowingBuffer& from, PinnedMemory& to, std::size_t count) {
  const std::span<Item> items = to.reserve<Item>(count);
  launcher.queue().enqueueReadBuffer(from.buffer(), CL_FALSE, 0, items.size_bytes(), items.data(), nullptr,
                                     launcher.timed(&Timing::download));
  return items;
}

}  // namespace

void Findings::clear(Launcher& launcher, const Job& job) {
  const auto zero = [&](const GrowingBuffer& target, std::size_t bytes) {
    launcher.queue().enqueueFillBuffer(target.buffer(), cl_uint4{}, 0, bytes, nullptr, launcher.timed(&Timing::kernel));
  };
  const std::size_t blocks = blocksOf(job, job.pairCount);
  // Gathering clears the marks that it reads, so all of them are cleared only after a search that was broken off.
  const bool wereClear = std::exchange(marksAreClear_, false);
  if (marks_.reserve(launcher.context().context, blocks * SEGMENTS_PER_BLOCK * SEGMENT_WORDS * sizeof(cl_uint)) ||
      !wereClear) {
    zero(marks_, marks_.bytes());
  }
  const std::size_t countBytes = roundUp(blocks * (1 + SEGMENTS_PER_BLOCK) * sizeof(cl_uint), sizeof(cl_uint4));
  counts_.reserve(launcher.context().context, countBytes);
  zero(counts_, countBytes);
}

/// Also turns each block's total into the place where its maxima start in their batch.
std::vector<Findings::Batch> Findings::planBatches(const Job& job, std::span<cl_uint> totals, std::size_t capacity) {
  std::vector<Batch> batches(1);
  perPair_.resize(job.pairCount);
  for (int pair = 0; pair < job.pairCount; ++pair) {
    const auto blocks = totals.subspan(blocksOf(job, pair), job.blocksPerFrame);
    perPair_[pair] = std::accumulate(blocks.begin(), blocks.end(), std::size_t{0});
    if (batches.back().size > 0 && batches.back().size + perPair_[pair] > capacity) batches.push_back({{pair, 0}});
    Batch& batch = batches.back();
    for (cl_uint& block : blocks) batch.size += std::exchange(block, static_cast<cl_uint>(batch.size));
    ++batch.pairs.count;
  }
  return batches;
}

void Findings::fetch(Launcher& launcher, const Task& task, bool withProfiles, Batch& batch, Landing& landing) {
  if (batch.size == 0) return;
  const std::size_t room = std::bit_ceil(batch.size);
  maxima_.reserve(launcher.context().context, room * sizeof(Maximum));
  if (withProfiles) profiles_.reserve(launcher.context().context, room * sizeof(PeakProfile));

  const auto firstSegment = static_cast<cl_int>(blocksOf(task.job, batch.pairs.first) * SEGMENTS_PER_BLOCK);
  launcher.launch("gather", blocksOf(task.job, batch.pairs.count) * SEGMENTS_PER_BLOCK,
                  launcher.groupSize("gather", SEGMENTS_PER_BLOCK), task.job, task.frames, task.weights, marks(),
                  counts(), firstSegment, maxima_.buffer(), withProfiles ? profiles_.buffer() : cl::Buffer());
  batch.maxima = download<Maximum>(launcher, maxima_, landing.maxima, batch.size);
  if (withProfiles) batch.profiles = download<PeakProfile>(launcher, profiles_, landing.profiles, batch.size);
  launcher.queue().flush();
}

void Findings::deliver(Launcher& launcher, const Task& task, bool withProfiles, const MaximaReceiver& receive,
                       Timing& timing) {
  const auto totals = download<cl_uint>(launcher, counts_, totals_, blocksOf(task.job, task.job.pairCount));
  launcher.finish(timing);

  std::vector<Batch> batches =
      planBatches(task.job, totals, kBatchBytes / (withProfiles ? sizeof(PeakProfile) : sizeof(Maximum)));
  launcher.queue().enqueueWriteBuffer(counts(), CL_FALSE, 0, totals.size_bytes(), totals.data());
  fetch(launcher, task, withProfiles, batches.front(), landings_[0]);

  for (std::size_t i = 0; i < batches.size(); ++i) {
    launcher.finish(timing);
    if (i + 1 < batches.size()) fetch(launcher, task, withProfiles, batches[i + 1], landings_[(i + 1) % 2]);
    const Batch& batch = batches[i];
    std::size_t first = 0;
    for (int pair = batch.pairs.first; pair < batch.pairs.end(); first += perPair_[pair++]) {
      receive(task.job.firstSlot + pair, batch.maxima.subspan(first, perPair_[pair]),
              withProfiles ? batch.profiles.subspan(first, perPair_[pair]) : batch.profiles);
    }
  }
  marksAreClear_ = true;
}

}  // namespace framepeak::opencl
