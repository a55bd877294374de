#pragma once

#include <map>

#include "core/backends/opencl/compaction.h"
#include "core/backends/opencl/frame_images.h"
#include "core/backends/opencl/kernel_variant.h"

namespace framepeak::opencl {

/// Launches the kernels of a variant, and keeps the memory that they need between them.
class Search {
 public:
  /// A `groupSize` other than 0 is used wherever the variant asks for the fastest one.
  Search(KernelVariant variant, int groupSize) : variant_(std::move(variant)), chosenGroupSize_(groupSize) {}

  [[nodiscard]] const KernelVariant& variant() const { return variant_; }
  /// The most pairs that one run() can take. Throws a usage Error if the variant cannot do these frames at all.
  [[nodiscard]] int pairsAtOnce(const Context& context, FrameShape shape) const;
  /// Enqueues kernels that mark every maximum in `compaction`, which must be clear.
  void run(Launcher& launcher, const KernelInputs& inputs, Compaction& compaction, Timing& timing);

 private:
  /// What one run() works with.
  struct Run {
    Launcher& launcher;
    const KernelInputs& inputs;
    Compaction& compaction;
  };

  void launch(const Run& run, const Pass& pass, std::size_t groupSize);
  [[nodiscard]] std::size_t groupSizeFor(const Run& run, const Pass& pass, Timing& timing);
  [[nodiscard]] std::size_t measureFastestGroup(const Run& run, const Pass& pass);

  KernelVariant variant_;
  std::size_t chosenGroupSize_;
  std::map<QString, std::size_t> fastestGroups_;  ///< By cache key; 0 until a launch was large enough to time.
  GrowingBuffer scores_;
  FrameImages images_;
};

}  // namespace framepeak::opencl
