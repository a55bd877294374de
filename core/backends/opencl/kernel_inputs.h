#pragma once

#include "core/backends/backend.h"
#include "core/backends/opencl/buffers.h"
#include "core/backends/opencl/launcher.h"
#include "core/method/maxima/detector.h"
#include "kernels/common/params.h"

namespace framepeak::opencl {

/// The first arguments of every kernel that looks at frames.
struct KernelInputs {
  Params params;
  FrameShape shape;
  cl::Buffer frames;
  cl::Buffer weights;
  cl::Buffer thresholds;  ///< The table of an automatic threshold.
};

/// Turns pairs and settings into kernel arguments. It sends the mask and the thresholds only when they have changed.
class KernelInputsMaker {
 public:
  [[nodiscard]] KernelInputs make(Launcher& launcher, const Pairs& pairs, const Detector& detector, Timing& timing);

 private:
  struct Table {
    std::vector<SumBits> host;
    GrowingBuffer device;

    void update(Launcher& launcher, const std::vector<SumBits>& values);
  };

  Table weights_;
  Table thresholds_;
};

}  // namespace framepeak::opencl
