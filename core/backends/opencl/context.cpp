#include "core/backends/opencl/context.h"

#include <algorithm>

#include "core/backends/opencl/disk_cache.h"

namespace framepeak::opencl {
namespace {

/// An H100's compute unit makes some 60 thousand million loads a second in the plainest kernel, so these leave room for
/// far slower ones. A compute unit of an integrated GPU can be a sixteenth of the size.
double loadsPerUnitOf(DeviceType type) {
  return type == DeviceType::OpenClCpu ? 4e9 : type == DeviceType::DiscreteGpu ? 1e9 : 1e8;
}

/// Microsoft's layer says of every GPU that it has one.
int computeUnitsOf(const cl::Device& device, const DeviceInfo& info) {
  constexpr int kUnitsOfASmallGpu = 8;
  return std::max(static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
                  info.isGpu() ? kUnitsOfASmallGpu : 1);
}

}  // namespace

Context::Context(DeviceInfo deviceInfo, std::optional<double> mostLoads, ProgramGuard programGuard)
    : info(std::move(deviceInfo)),
      device(deviceWithId(info.id, info.name)),
      context(device),
      largestGroupSides(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()),
      largestBuffer(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()),
      computeUnits(computeUnitsOf(device, info)),
      loadsPerLaunch(mostLoads.value_or(loadsPerUnitOf(info.type) * computeUnits)),
      programGuard_(std::move(programGuard)) {}

Program Context::program(const std::string& source, FrameShape shape, const std::stop_token& stop) {
  const QStringList sampleNames{"uchar", "ushort", "short", "float"};
  // With no -cl-std a device uses its highest OpenCL C 1.x. PoCL 7.1 cannot read images when it is told CL1.2.
  const std::string options =
      QString("-w -DSAMPLE=%1 -DIS_FLOAT=%2 -DIS_SIGNED=%3 -DROWS_ALIGNED=%4 -DPAIRS_PER_ITEM=%5")
          .arg(sampleNames[static_cast<int>(shape.type)])
          .arg(shape.isFloat())
          .arg(shape.type == SampleType::Int16)
          .arg(shape.width % 8 == 0)
          .arg(pairsPerItem())
          .toStdString();
  const QString key = cacheKey({device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DEVICE_VERSION>(),
                                device.getInfo<CL_DRIVER_VERSION>(), options, source});
  const std::scoped_lock lock(mutex_);
  if (!programs_.contains(key)) {
    if (programGuard_) programGuard_(info, source, shape, stop);
    programs_.emplace(key, build(source, options, key));
  }
  return {programs_.at(key), key};
}

cl::Program Context::build(const std::string& source, const std::string& options, const QString& key) const {
  if (const QByteArray binary = readCached(key); !binary.isEmpty()) {
    try {
      cl::Program program(context, {device}, cl::Program::Binaries{{binary.begin(), binary.end()}});
      program.build(options.c_str());
      return program;
    } catch (const cl::Error&) {
      // The driver no longer likes its own binary; the source will replace it.
    }
  }
  cl::Program program(context, source);
  try {
    program.build(options.c_str());
  } catch (const cl::BuildError& error) {
    const auto logs = error.getBuildLog();
    const QString log = logs.empty() ? QString() : QString::fromStdString(logs.front().second).simplified().left(400);
    throw Error(Text::tr("%1 could not compile the kernels; update its driver or use the built-in CPU. It said: %2")
                    .arg(info.name, log),
                Error::Kind::Device);
  }
  // PoCL keeps a cache of its own, and asking it for a binary makes it compile every kernel once more.
  if (cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>() != "Portable Computing Language") {
    const auto binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
    writeCached(key, QByteArray(reinterpret_cast<const char*>(binary.data()), static_cast<qsizetype>(binary.size())));
  }
  return program;
}

void ContextPool::startEarly(const DeviceInfo& device) {
  const std::scoped_lock lock(startsMutex_);
  std::future<void>& start = starts_[device.id];
  if (!start.valid()) start = std::async(std::launch::async, [this, device] { (void)contextFor(device); });
}

std::shared_ptr<Context> ContextPool::contextFor(const DeviceInfo& device) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Context>& context = contexts_[device.id];
  if (!context || context->hasFailed()) context = std::make_shared<Context>(device, loadsPerLaunch_, programGuard_);
  return context;
}

}  // namespace framepeak::opencl
