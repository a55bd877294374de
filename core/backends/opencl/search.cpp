#include "core/backends/opencl/search.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/backends/opencl/disk_cache.h"

namespace framepeak::opencl {
namespace {

using Arguments = Pass::Arguments;
using Layout = LaunchShape::Layout;

constexpr std::array<std::size_t, 3> kGroupSizesToTry{64, 128, 256};

cl::NDRange itemsOf(const LaunchShape& shape, const Params& params, std::size_t groupSize, int pairsPerItem) {
  const std::size_t steps = divideUp(params.pairCount, pairsPerItem);
  // Vectors start at a multiple of 8, so the region's first piece does too.
  const std::size_t across = divideUp(params.right - params.left / 8 * 8, shape.width);
  const std::size_t down = divideUp(params.bottom - params.top, shape.height);
  switch (shape.layout) {
    case Layout::Rows:
      return {divideUp(params.width, shape.width), divideUp(params.height, shape.height), steps};
    case Layout::Samples:
      return {divideUp(params.frameStride, shape.width), 1, steps};
    case Layout::Patches:
      return {across * down, 1, steps};
    case Layout::Tiles:
      break;
  }
  return {across * groupSize, down, steps};
}

/// The loads for a pixel if the data are as bad as can be, so that every pixel is a candidate.
double worstLoadsPerPixel(const Pass& pass, const Params& params) {
  constexpr double kLoadsForBrightness = 64;
  const double forScore = 2 * std::pow(2 * params.maskReach + 1, 2);
  const double neighbours = params.isSquare ? std::pow(2 * params.radius + 1, 2) : 4 * params.radius + 1;
  // A tile's halo makes it score more pixels than its own.
  const double forMaximum = pass.recomputesNeighbours ? forScore * neighbours : 2 * forScore + neighbours;
  return forMaximum + (params.isAutomatic ? kLoadsForBrightness : 0);
}

}  // namespace

int Search::pairsAtOnce(const Context& context, FrameShape shape) const {
  const cl_ulong room = std::min<cl_ulong>(context.info.memoryBytes / 8, 1 << 29);
  const auto fitting = static_cast<int>(std::max<cl_ulong>(room / (shape.pixels() * sizeof(SumBits)), 1));
  for (const Pass& pass : variant_.passes) {
    if (pass.arguments == Arguments::StoreScores) return fitting;
    if (pass.arguments == Arguments::SearchImages) return std::min(fitting, FrameImages::pairsAtOnce(context, shape));
  }
  return kMaxFrames;
}

void Search::run(Launcher& launcher, const KernelInputs& inputs, Compaction& compaction, Timing& timing) {
  const Run run{launcher, inputs, compaction};
  for (const Pass& pass : variant_.passes) {
    if (pass.suits && !pass.suits(inputs.params)) continue;
    launch(run, pass, groupSizeFor(run, pass, timing));
    if (pass.arguments != Arguments::StoreScores) return;
  }
}

void Search::launch(const Run& run, const Pass& pass, std::size_t groupSize) {
  const KernelInputs& inputs = run.inputs;
  const Params& params = inputs.params;
  const LaunchShape& shape = pass.shape;
  const Context& context = run.launcher.context();
  const std::size_t width = shape.groupWidth > 0 ? std::min(shape.groupWidth, groupSize) : groupSize;
  const std::size_t height = std::min(groupSize / width, context.largestGroupSides.at(1));
  const int pairs = std::min(shape.pairs, context.pairsPerItem());
  const bool isTiled = shape.layout == Layout::Tiles;
  const double loadsPerItem = worstLoadsPerPixel(pass, params) * shape.width * shape.height * pairs /
                              static_cast<double>(isTiled ? groupSize : 1);

  const auto launchWith = [&](const auto&... more) {
    run.launcher.launchInSlices(pass.entry, itemsOf(shape, params, groupSize, pairs), {width, height, 1}, loadsPerItem,
                                params, inputs.frames, inputs.weights, more...);
  };
  const auto searchWith = [&](const auto&... more) {
    launchWith(inputs.thresholds, run.compaction.marks(), run.compaction.flags(), more...);
  };
  const std::size_t halo = std::size_t{2} * params.radius;
  switch (pass.arguments) {
    case Arguments::StoreScores:
      scores_.reserve(context.context, inputs.shape.pixels() * params.pairCount * sizeof(SumBits));
      return launchWith(scores_.buffer());
    case Arguments::Search:
      return searchWith();
    case Arguments::SearchScores:
      return searchWith(scores_.buffer());
    case Arguments::SearchTile:
      return searchWith(cl::Local(sizeof(SumBits) *
                                  (isTiled ? TILE_PITCH * (shape.height + halo) : (width + halo) * (height + halo))));
    case Arguments::SearchList:
      return searchWith(run.compaction.sums(run.launcher), cl::Local(sizeof(cl_ushort) * groupSize * pairs));
    case Arguments::SearchImages:
      images_.copyFrom(run.launcher, inputs);
      return searchWith(images_.earlier(), images_.later());
  }
}

std::size_t Search::groupSizeFor(const Run& run, const Pass& pass, Timing& timing) {
  const auto atMost = [&](std::size_t size) { return run.launcher.groupSize(pass.entry, size); };
  if (pass.shape.groupSize != LaunchShape::kFastestGroup) return atMost(pass.shape.groupSize);
  if (chosenGroupSize_ > 0) {
    if (atMost(chosenGroupSize_) == chosenGroupSize_) return chosenGroupSize_;
    throw Error(Text::tr("This kernel cannot have %1 work-items in a group on this device.").arg(chosenGroupSize_),
                Error::Kind::Usage);
  }
  // A CPU runs a group's items one after another, and its driver may compile anew for every size.
  if (run.launcher.context().isCpu()) return atMost(pass.shape.layout == Layout::Tiles ? 1 : 256);

  const QString key = run.launcher.programKey() + '-' + QString::fromStdString(pass.entry);
  if (!fastestGroups_.contains(key)) fastestGroups_[key] = readCached(key).toUInt();
  std::size_t& fastest = fastestGroups_[key];
  constexpr std::size_t kPixelsWorthTiming = 1 << 23;
  if (fastest == 0 && run.inputs.shape.pixels() * run.inputs.params.pairCount >= kPixelsWorthTiming) {
    const StageTimer timer(timing.compile);
    fastest = measureFastestGroup(run, pass);
    writeCached(key, QByteArray::number(static_cast<int>(fastest)));
  }
  return atMost(fastest > 0 ? fastest : kGroupSizesToTry[1]);
}

/// Tries each size twice on the work in hand, since a first launch is slow.
std::size_t Search::measureFastestGroup(const Run& run, const Pass& pass) {
  std::pair<double, std::size_t> best{HUGE_VAL, 0};
  for (int round = 0; round < 2; ++round) {
    for (const std::size_t size : kGroupSizesToTry) {
      Timing trial;
      launch(run, pass, run.launcher.groupSize(pass.entry, size));
      run.launcher.finish(trial);
      best = std::min(best, {trial.kernel, size});
    }
  }
  run.compaction.clear(run.launcher, run.inputs.params);
  return best.second;
}

}  // namespace framepeak::opencl
