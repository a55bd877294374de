#include "core/backends/opencl/kernel_inputs.h"

#include "core/backends/gauss3.h"
#include "core/backends/opencl/device_store.h"

namespace framepeak::opencl {
namespace {

std::vector<SumBits> paddedWeights(const Mask& mask, bool isFloat) {
  std::vector<SumBits> weights(std::size_t{WEIGHTS_SIDE} * WEIGHTS_SIDE);
  for (int dy = -mask.radius(); dy <= mask.radius(); ++dy) {
    for (int dx = -mask.radius(); dx <= mask.radius(); ++dx) {
      const int weight = mask.weight(dx, dy);
      weights[WEIGHTS_SIDE * WEIGHTS_SIDE / 2 + dy * WEIGHTS_SIDE + dx] =
          isFloat ? std::bit_cast<SumBits>(static_cast<float>(weight)) : static_cast<SumBits>(weight);
    }
  }
  return weights;
}

}  // namespace

void KernelInputsMaker::Table::update(Launcher& launcher, const std::vector<SumBits>& values) {
  if (values == host || values.empty()) return;
  host.clear();  // In case the write fails.
  device.reserve(launcher.context().context, values.size() * sizeof(SumBits));
  launcher.queue().enqueueWriteBuffer(device.buffer(), CL_TRUE, 0, values.size() * sizeof(SumBits), values.data());
  host = values;
}

KernelInputs KernelInputsMaker::make(Launcher& launcher, const Pairs& pairs, const Detector& detector, Timing& timing) {
  const FrameShape shape = pairs.shape;
  weights_.update(launcher, paddedWeights(detector.mask, shape.isFloat()));
  thresholds_.update(launcher, detector.threshold.table);
  constexpr std::size_t kBlockBits = std::size_t{32} * SEGMENT_WORDS * SEGMENTS_PER_BLOCK;
  const Params params{
      .width = shape.width,
      .height = shape.height,
      .frameStride = static_cast<int>(frameStride(shape)),
      .firstSlot = pairs.range.first,
      .pairCount = pairs.range.count,
      .partner = pairs.partner,
      .maskReach = detector.mask.radius(),
      .weightSum = detector.mask.weightSum(),
      .isGauss3OnIntegers = hasGauss3Weights(detector.mask) && !shape.isFloat(),
      .direction = static_cast<int>(detector.direction),
      .radius = detector.radius,
      .isSquare = detector.neighbourhood == Neighbourhood::Square,
      .left = detector.region.x,
      .top = detector.region.y,
      .right = detector.region.right(),
      .bottom = detector.region.bottom(),
      .floorBits = static_cast<int>(detector.threshold.floor),
      .isAutomatic = detector.threshold.isAutomatic(),
      .origin = detector.threshold.origin,
      .firstBin = detector.threshold.firstBin,
      .blocksPerFrame = static_cast<int>(divideUp(roundUp(shape.width, 8) * shape.height, kBlockBits)),
  };
  return {params, shape, static_cast<const DeviceStore&>(pairs.store).loaded(timing), weights_.device.buffer(),
          thresholds_.device.buffer()};
}

}  // namespace framepeak::opencl
