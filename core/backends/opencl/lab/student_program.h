#pragma once

#include <array>

#include "core/backends/opencl/context.h"
#include "core/backends/opencl/timed_command.h"

namespace framepeak::opencl {

/// What the kernels of a student's file are given.
struct StudentArguments {
  cl::Buffer frames;
  cl::Buffer scratch;
  cl::Buffer marks;
  FrameShape shape;
  int pairs = 0;
  int threshold = 0;
};

/// A student's file, compiled: `maxima`, perhaps `difference`, and the shape in which the file wants them launched.
class StudentProgram {
 public:
  /// A `groupSize` above 0 replaces the file's own. Throws an Error that has the compiler's messages as `name`:LINE, or
  /// a usage Error if the work-group is one that the kernels cannot have.
  StudentProgram(const Context& context, const cl::CommandQueue& queue, QString name, QString text, int groupSize);

  /// Adds a command for each kernel that it starts.
  void launch(const cl::CommandQueue& queue, const StudentArguments& arguments, std::vector<TimedCommand>& commands);

 private:
  using Size3 = std::array<std::size_t, 3>;
  struct Pass {
    cl::Kernel kernel;
    Size3 group;
    bool isMaxima;
  };

  void addPass(const cl::Device& device, const cl::Kernel& kernel, Size3 group, bool isGroupForced);
  [[nodiscard]] Error groupError(Size3 group) const;
  [[nodiscard]] Error signatureError(bool isMaxima) const;

  QString name_;
  bool hasTimers_;
  Size3 itemCovers_{};  ///< Pixels, rows and pairs.
  std::vector<Pass> passes_;
};

}  // namespace framepeak::opencl
