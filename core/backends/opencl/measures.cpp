#include "core/backends/opencl/measures.h"

#include <algorithm>
#include <numeric>

namespace framepeak::opencl {
namespace {

/// As kernels/common/measures.cl leaves them.
struct FloatSquares {
  float large, middling, small, count;
};

double rmsOf(std::span<const FloatSquares> groups) {
  double squares = 0;
  std::int64_t count = 0;
  for (const FloatSquares& group : groups) {
    squares += group.large * 0x1p160 + group.middling + group.small * 0x1p-160;
    count += static_cast<std::int64_t>(group.count);
  }
  return rootMeanSquare(squares, count);
}

}  // namespace

template <class Item>
void Measures::read(Launcher& launcher, std::span<Item> items, Timing& timing) const {
  launcher.queue().enqueueReadBuffer(results_.buffer(), CL_TRUE, 0, items.size_bytes(), items.data(), nullptr,
                                     launcher.timed(&Timing::download));
  launcher.finish(timing);
}

std::vector<double> Measures::rms(Launcher& launcher, const KernelInputs& inputs, Timing& timing) {
  // Short sums in float stay accurate, however large the frame.
  constexpr int kPixelsPerGroup = 16'384;
  const Params& params = inputs.params;
  const int rows = std::max(kPixelsPerGroup / (params.right - params.left), 1);
  const std::size_t groups = divideUp(params.bottom - params.top, rows);
  const std::size_t items = launcher.groupSize("sumSquares", REDUCTION_ITEMS);

  std::vector<double> result(params.pairCount);
  const auto reduce = [&]<class Squares>(std::vector<Squares> totals, const auto& rmsOfPair) {
    totals.resize(groups * params.pairCount);
    results_.reserve(launcher.context().context, totals.size() * sizeof(Squares));
    launcher.launch("sumSquares", cl::NDRange(groups * items, params.pairCount), {items, 1}, params, inputs.frames,
                    inputs.weights, rows, results_.buffer());
    read(launcher, std::span(totals), timing);
    for (std::size_t pair = 0; pair < result.size(); ++pair)
      result[pair] = rmsOfPair(std::span(totals).subspan(pair * groups, groups));
  };
  if (inputs.shape.isFloat()) {
    reduce(std::vector<FloatSquares>(), rmsOf);
  } else {
    reduce(std::vector<cl_ulong>(), [&](std::span<const cl_ulong> totals) {
      return rootMeanSquare(static_cast<double>(std::reduce(totals.begin(), totals.end())),
                            std::int64_t{params.right - params.left} * (params.bottom - params.top));
    });
  }
  return result;
}

void Measures::response(Launcher& launcher, const KernelInputs& inputs, std::span<SumBits> sums, Timing& timing) {
  results_.reserve(launcher.context().context, sums.size_bytes());
  constexpr double kLoadsPerItem = 8 * 2 * WEIGHTS_SIDE * WEIGHTS_SIDE;
  launcher.launchInSlices("respond", cl::NDRange(divideUp(inputs.params.width, 8), inputs.params.height),
                          {launcher.groupSize("respond", 32), 1}, kLoadsPerItem, inputs.params, inputs.frames,
                          inputs.weights, results_.buffer());
  read(launcher, sums, timing);
}

double copyRate(Launcher& launcher, std::uint64_t mostBytes) {
  // Far larger than any cache, or the cache would be measured.
  const Context& context = launcher.context();
  const std::uint64_t enough = context.info.type == DeviceType::DiscreteGpu ? 1 << 30 : 1 << 27;
  const std::size_t bytes = std::bit_floor(std::min({context.info.memoryBytes / 16, enough, mostBytes}));
  const cl::Buffer from(context.context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer to(context.context, CL_MEM_WRITE_ONLY, bytes);
  launcher.launch("clear", bytes / sizeof(cl_uint4), launcher.groupSize("clear", 256), from);
  Timing preparing;
  launcher.finish(preparing);
  double fastest = HUGE_VAL;
  for (int lap = 0; lap < 4; ++lap) {
    Timing timing;
    launcher.launch("copy", bytes / sizeof(cl_uint4), launcher.groupSize("copy", 256), from, to);
    launcher.finish(timing);
    fastest = std::min(fastest, timing.kernel);
  }
  return 2.0 * static_cast<double>(bytes) / std::max(fastest, 1e-6) * 1000;
}

}  // namespace framepeak::opencl
