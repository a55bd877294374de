#pragma once

#include <memory>
#include <stop_token>

#include "core/base/timing.h"
#include "core/method/molecules/movie_box.h"

namespace framepeak {

/// Boxes of one size that a device explains together.
class BoxBatch {
 public:
  virtual ~BoxBatch() = default;

  /// Takes what it needs of `box` and its frames.
  virtual void add(const MovieBox& box, Timing& timing) = 0;

  /// The lives of all its boxes, in no fixed order. It may run on a thread of its own, beside other batches.
  [[nodiscard]] virtual std::vector<lives::FinishedLife> explain(const std::stop_token& stop, Timing& timing) = 0;
};

/// How much work a device wants at once.
struct BatchRoom {
  int boxes = 1;    ///< In a batch.
  int batches = 1;  ///< Under way. With more than 1, the host goes on reading while the device computes.
};

/// Runs kernels/molecules on one device. All give the same bits. Every call may throw Error.
class Explainer {
 public:
  virtual ~Explainer() = default;

  /// Starts the device and compiles, if it must. The calls below need it first.
  virtual void prepare(const std::stop_token& /*stop*/, Timing& /*timing*/) {}
  [[nodiscard]] virtual BatchRoom roomFor(const lives::Method& /*method*/) const { return {}; }
  /// With room for `boxes`. It must not outlive the explainer.
  [[nodiscard]] virtual std::unique_ptr<BoxBatch> newBatch(const lives::Method& method, int boxes) = 0;
};

}  // namespace framepeak
