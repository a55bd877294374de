#pragma once

#include <memory>

#include "core/diagnostics/lab/kernel_mistake.h"
#include "core/model/sink.h"

namespace framepeak {

/// A small movie made to catch one of the mistakes that first kernels make.
struct KernelCheck {
  QString name;
  QString hint;  ///< What to look for, if this is the first check that fails.
  int threshold = 0;
  std::shared_ptr<const FrameSource> movie;

  /// What the plain loop marks.
  [[nodiscard]] Marks expected() const;
};

/// From the easiest to the hardest. They are the same on every machine.
[[nodiscard]] const std::vector<KernelCheck>& kernelChecks();
/// Null if there is none of that name.
[[nodiscard]] const KernelCheck* kernelCheckCalled(const QString& name);

/// Gathers a run's maxima as marks.
class MarkGatherer final : public Sink {
 public:
  MarkGatherer(FrameShape shape, Marks& marks) : shape_(shape), marks_(marks) {}

  void take(const FrameResult& result) override {
    for (const Maximum& maximum : result.maxima) {
      marks_.push_back((result.frame * shape_.height + maximum.y) * shape_.width + maximum.x);
    }
  }

 private:
  FrameShape shape_;
  Marks& marks_;
};

}  // namespace framepeak
