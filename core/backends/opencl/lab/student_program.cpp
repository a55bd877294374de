#include "core/backends/opencl/lab/student_program.h"

#include <QRegularExpression>

#include <algorithm>
#include <optional>

#include "core/backends/opencl/kernel_source.h"
#include "core/backends/opencl/lab/compiler_log.h"

namespace framepeak::opencl {
namespace {

constexpr int kWarpSize = 32;
constexpr int kMostLogLines = 30;

/// The compiler's messages, if it refuses the program.
std::optional<QString> build(const cl::Program& program, const QString& options) {
  try {
    program.build(options.toUtf8().constData());
    return std::nullopt;
  } catch (const cl::BuildError& error) {
    const auto logs = error.getBuildLog();
    return logs.empty() ? QString() : QString::fromUtf8(logs.front().second.c_str());
  }
}

cl::Program compile(const Context& context, const QString& name, const QString& text, const QString& options) {
  // Nothing goes before the text, so that lines keep their numbers: NVIDIA's compiler ignores #line.
  cl::Program program(context.context, text.toStdString() + "\n\n" + kernelSource({"lab/launch_shape.cl"}));
  const auto log = build(program, options);
  if (!log) return program;
  // A missing brace would be blamed on what follows the file, so the messages come from the file alone.
  const QString own = build(cl::Program(context.context, text.toStdString() + ' '), options).value_or(*log);
  const QStringList lines = withFileName(own, name).split('\n', Qt::SkipEmptyParts).mid(0, kMostLogLines);
  throw Error(Text::tr("%1 does not compile on %2:\n%3").arg(name, context.info.name, lines.join('\n').trimmed()));
}

}  // namespace

StudentProgram::StudentProgram(const Context& context, const cl::CommandQueue& queue, QString name, QString text,
                               int groupSize)
    : name_(std::move(name)), hasTimers_(context.info.hasTimers) {
  QString options;
  if (groupSize > 0) {
    const int width = std::min(groupSize, kWarpSize);
    options = QString("-DGROUP_WIDTH=%1 -DGROUP_HEIGHT=%2").arg(width).arg(groupSize / width);
    text.replace(QRegularExpression(R"(#[ \t]*define[ \t]+GROUP_(WIDTH|HEIGHT)\b)"), "//");
  }
  const cl::Program program = compile(context, name_, text, options);

  std::array<cl_int, 5> shape{};
  const cl::Buffer answer(context.context, CL_MEM_WRITE_ONLY, sizeof shape);
  cl::Kernel asking(program, "framepeakLaunchShape");
  asking.setArg(0, answer);
  queue.enqueueNDRangeKernel(asking, cl::NullRange, 1, 1);
  queue.enqueueReadBuffer(answer, CL_TRUE, 0, sizeof shape, shape.data());
  const bool statesGroup = shape[0] != 0 || shape[1] != 0;
  if (*std::min_element(shape.begin() + (statesGroup ? 0 : 2), shape.end()) < 1) {
    throw Error(Text::tr("%1: GROUP_WIDTH, GROUP_HEIGHT, PIXELS_PER_ITEM, ROWS_PER_ITEM and FRAMES_PER_ITEM must each "
                         "be 1 or more.")
                    .arg(name_));
  }
  std::copy(shape.begin() + 2, shape.end(), itemCovers_.begin());

  const QStringList names = QString::fromUtf8(program.getInfo<CL_PROGRAM_KERNEL_NAMES>().c_str()).split(';');
  if (!names.contains("maxima")) throw signatureError(true);
  const Size3 group{static_cast<std::size_t>(shape[0]), static_cast<std::size_t>(shape[1]), 1};
  for (const char* kernel : {"difference", "maxima"}) {
    if (names.contains(kernel)) addPass(context.device, cl::Kernel(program, kernel), group, groupSize > 0);
  }
}

void StudentProgram::addPass(const cl::Device& device, const cl::Kernel& kernel, Size3 group, bool isGroupForced) {
  const bool isMaxima = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>().starts_with("maxima");
  if (kernel.getInfo<CL_KERNEL_NUM_ARGS>() != (isMaxima ? 7U : 5U)) throw signatureError(isMaxima);

  const std::size_t most = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
  const Size3 required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device);
  if (required[0] > 0) {
    if (isGroupForced && required != group) {
      throw Error(Text::tr("%1 fixes its work-group with reqd_work_group_size.").arg(name_), Error::Kind::Usage);
    }
    group = required;
  } else if (group[0] == 0) {
    group = {std::min<std::size_t>(kWarpSize, most), std::clamp<std::size_t>(most / kWarpSize, 1, 8), 1};
  }
  // NVIDIA states 256 for kernels that can have more, so only the launch can tell the kernel's own limit.
  if (group[0] * group[1] * group[2] > device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()) throw groupError(group);
  passes_.push_back({kernel, group, isMaxima});
}

Error StudentProgram::groupError(Size3 group) const {
  return Error(Text::tr("%1 cannot have %2 work-items in a group on this device; choose a smaller one.")
                   .arg(name_, QString::number(group[0] * group[1] * group[2])),
               Error::Kind::Usage);
}

Error StudentProgram::signatureError(bool isMaxima) const {
  return Error(Text::tr("%1 needs a kernel that is declared like this:\n%2")
                   .arg(name_, isMaxima ? "kernel void maxima(global const ushort* frames, global int* scratch, global "
                                          "uchar* marks, int width, int height, int pairs, int threshold)"
                                        : "kernel void difference(global const ushort* frames, global int* scratch, "
                                          "int width, int height, int pairs)"));
}

void StudentProgram::launch(const cl::CommandQueue& queue, const StudentArguments& arguments,
                            std::vector<TimedCommand>& commands) {
  const std::array work{arguments.shape.width, arguments.shape.height, arguments.pairs};
  for (Pass& pass : passes_) {
    try {
      cl_uint index = 0;
      pass.kernel.setArg(index++, arguments.frames);
      pass.kernel.setArg(index++, arguments.scratch);
      if (pass.isMaxima) pass.kernel.setArg(index++, arguments.marks);
      for (const cl_int size : work) pass.kernel.setArg(index++, size);
      if (pass.isMaxima) pass.kernel.setArg(index, cl_int{arguments.threshold});
    } catch (const cl::Error&) {
      throw signatureError(pass.isMaxima);
    }
    const auto items = [&](int axis) { return roundUp(divideUp(work[axis], itemCovers_[axis]), pass.group[axis]); };
    try {
      queue.enqueueNDRangeKernel(pass.kernel, cl::NullRange, {items(0), items(1), items(2)},
                                 {pass.group[0], pass.group[1], pass.group[2]}, nullptr,
                                 CommandTimer(commands.emplace_back(), hasTimers_));
    } catch (const cl::Error& error) {
      if (error.err() != CL_INVALID_WORK_GROUP_SIZE && error.err() != CL_INVALID_WORK_ITEM_SIZE) throw;
      throw groupError(pass.group);
    }
  }
}

}  // namespace framepeak::opencl
