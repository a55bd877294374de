#pragma once

#include "core/backends/backend.h"
#include "core/backends/opencl/buffers.h"
#include "core/backends/opencl/launcher.h"
#include "core/method/detector.h"
#include "kernels/common/job.h"

namespace framepeak::opencl {

/// The first three arguments of every kernel that looks at frames.
struct Task {
  Job job;
  FrameShape shape;
  cl::Buffer frames;
  cl::Buffer weights;
};

/// Turns pairs and settings into kernel arguments. It sends the mask and the cuts only when they have changed.
class TaskMaker {
 public:
  [[nodiscard]] Task make(Launcher& launcher, const Pairs& pairs, const Detector& detector, Timing& timing);
  /// Of the last automatic threshold.
  [[nodiscard]] const cl::Buffer& cuts() const { return cuts_.device.buffer(); }

 private:
  struct Table {
    std::vector<SumBits> host;
    GrowingBuffer device;

    void update(Launcher& launcher, const std::vector<SumBits>& values);
  };

  Table weights_;
  Table cuts_;
};

}  // namespace framepeak::opencl
