#pragma once

#include "core/backends/opencl/kernel_inputs.h"

namespace framepeak::opencl {

/// The host's half of kernels/common/measures.cl.
class Measures {
 public:
  [[nodiscard]] std::vector<double> rms(Launcher& launcher, const KernelInputs& inputs, Timing& timing);
  void response(Launcher& launcher, const KernelInputs& inputs, std::span<SumBits> sums, Timing& timing);

 private:
  template <class Item>
  void read(Launcher& launcher, std::span<Item> items, Timing& timing) const;

  GrowingBuffer results_;
};

/// The bytes that a plain copy reads and writes in a second.
[[nodiscard]] double copyRate(Launcher& launcher, std::uint64_t mostBytes);

}  // namespace framepeak::opencl
