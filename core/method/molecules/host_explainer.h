#pragma once

#include "core/base/page_memory.h"
#include "core/base/parallel.h"
#include "core/method/molecules/explainer.h"
#include "core/method/molecules/schedule.h"

namespace framepeak {

/// The memory of one box on the host: what lives::Batch points to.
struct HostBatch {
  const lives::Method* method;
  const MovieBox* box;
  const lives::Plane* planes;
  float* light;
  float* smooth;
  int* books;
  int* queue;
  int* queued;
  lives::FinishedLife* results;
};

/// Does the tasks from `first` to `end` of a launch.
using TaskRunner = void (*)(const HostBatch& batch, const Launch& launch, int first, int end);

/// One float at a time: the reference that every device must match.
void runScalarTasks(const HostBatch& batch, const Launch& launch, int first, int end);
/// With the widest vectors that the processor has.
void runVectorTasks(const HostBatch& batch, const Launch& launch, int first, int end);

/// Runs the kernels' source as C++, one box at a time. It keeps its memory from box to box.
class HostExplainer final : public Explainer {
 public:
  explicit HostExplainer(TaskRunner runner = runVectorTasks, int threads = coreCount())
      : runner_(runner), threads_(threads) {}

  [[nodiscard]] std::unique_ptr<BoxBatch> newBatch(const lives::Method& method, int boxes) override;

  /// The lives of `box`, in no fixed order. Throws Error when cancelled.
  [[nodiscard]] std::vector<lives::FinishedLife> explain(const MovieBox& box, const lives::Method& method, int rounds,
                                                         const std::stop_token& stop);

 private:
  TaskRunner runner_;
  int threads_;
  PageMemory memory_;
  std::size_t bytes_ = 0;
};

}  // namespace framepeak
