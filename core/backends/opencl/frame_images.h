#pragma once

#include <array>

#include "core/backends/opencl/kernel_inputs.h"

namespace framepeak::opencl {

/// Copies of the frames as two OpenCL images, for kernels that read through a sampler. In each, the frames stand one
/// below the other.
class FrameImages {
 public:
  /// How many frames one image can hold. Images are optional, so it throws a usage Error if the device has none that
  /// fit.
  [[nodiscard]] static int pairsAtOnce(const Context& context, FrameShape shape);

  /// Enqueues the copies, which count as kernel time.
  void copyFrom(Launcher& launcher, const KernelInputs& inputs);
  [[nodiscard]] const cl::Image2D& earlier() const { return images_[0]; }
  [[nodiscard]] const cl::Image2D& later() const { return images_[1]; }

 private:
  std::array<cl::Image2D, 2> images_;
  FrameShape shape_;
  int pairs_ = 0;
};

}  // namespace framepeak::opencl
