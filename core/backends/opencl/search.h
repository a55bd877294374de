#pragma once

#include "core/backends/opencl/findings.h"

namespace framepeak::opencl {

/// The host's side of one variant in kernels/variants: how its kernels are launched.
class Search {
 public:
  /// The arguments that all search kernels begin with.
  struct Call {
    Launcher& launcher;
    const Task& task;
    const cl::Buffer& cuts;
    Findings& findings;

    template <class... More>
    void launch(const std::string& kernel, const cl::NDRange& items, const cl::NDRange& group,
                const More&... more) const {
      launcher.launch(kernel, items, group, task.job, task.frames, task.weights, cuts, findings.marks(),
                      findings.flags(), more...);
    }
  };

  virtual ~Search() = default;

  /// The most pairs that one run() can take. Throws a usage Error if the variant cannot do these frames at all.
  [[nodiscard]] virtual int pairsAtOnce(const Context& /*context*/, FrameShape /*shape*/) const { return kMaxFrames; }
  /// Enqueues kernels that mark every maximum in `findings`, which are clear.
  virtual void run(const Call& call, Timing& timing) = 0;
};

/// `groupSize` 0 takes the size that is fastest on the device.
[[nodiscard]] std::unique_ptr<Search> tunedSearch(int groupSize);

[[nodiscard]] std::unique_ptr<Search> plainSearch();
[[nodiscard]] std::unique_ptr<Search> vectorSearch();
[[nodiscard]] std::unique_ptr<Search> localSearch();
[[nodiscard]] std::unique_ptr<Search> imageSearch();

}  // namespace framepeak::opencl
