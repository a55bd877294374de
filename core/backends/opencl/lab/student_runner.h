#pragma once

#include <memory>
#include <span>

#include "core/base/timing.h"
#include "core/model/device_info.h"
#include "core/model/frame_source.h"

namespace framepeak::opencl {

/// Runs a student's file on a movie. The file can crash or hang the process, so only a child process uses this.
/// Every call may throw Error.
class StudentRunner {
 public:
  /// Compiles it. A `groupSize` above 0 replaces the file's own.
  [[nodiscard]] static std::unique_ptr<StudentRunner> create(const DeviceInfo& device, const QString& name,
                                                             const QString& text, int groupSize);
  virtual ~StudentRunner() = default;

  /// `movie` has 16-bit frames that lie in memory, and must last until the next call.
  virtual void open(const FrameSource& movie, int threshold) = 0;
  /// The first run of a movie must upload it.
  virtual Timing run(bool uploads) = 0;
  /// The last run's marks as (t * height + y) * width + x, in any order.
  [[nodiscard]] virtual std::span<const std::uint32_t> marks() const = 0;
  /// Whether a run on this movie wrote just before or after `scratch` or `marks`.
  [[nodiscard]] virtual bool wroteOutside() = 0;
};

}  // namespace framepeak::opencl
