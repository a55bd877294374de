#include "core/backends/opencl/platforms.h"

#include <QRegularExpression>
#include <QVersionNumber>

#include <array>
#include <mutex>

#include "core/backends/opencl/timed_command.h"

namespace framepeak::opencl {
namespace {

/// No driver, and a platform without devices, are errors to OpenCL and empty lists to us.
template <class Item, class Fill>
std::vector<Item> listed(const Fill& fill) {
  std::vector<Item> items;
  try {
    fill(&items);
  } catch (const cl::Error&) {
    items.clear();
  }
  return items;
}

std::vector<cl::Platform> allPlatforms() {
  return listed<cl::Platform>([](auto* items) { cl::Platform::get(items); });
}

std::vector<cl::Device> devicesOf(const cl::Platform& platform) {
  return listed<cl::Device>([&](auto* items) { platform.getDevices(CL_DEVICE_TYPE_ALL, items); });
}

std::vector<std::pair<QString, cl::Device>> devicesById() {
  // Some drivers start at the first such call, and show no device to another thread until they are done.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::vector<std::pair<QString, cl::Device>> all;
  const auto platforms = allPlatforms();
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    const auto devices = devicesOf(platforms[p]);
    for (std::size_t d = 0; d < devices.size(); ++d)
      all.emplace_back(QString("opencl:%1.%2").arg(p).arg(d), devices[d]);
  }
  return all;
}

QString text(const std::string& driverText) {
  return QString::fromUtf8(driverText.c_str()).simplified();
}

QString size(cl_ulong bytes) {
  return bytes >= 16 << 20 ? Text::tr("%1 MiB").arg(bytes >> 20) : Text::tr("%1 KiB").arg(bytes >> 10);
}

/// AMD's driver calls a device by its chip, such as gfx1035, and keeps the name that people know apart.
QString nameOf(const cl::Device& device) {
  constexpr cl_device_info kBoardNameAmd = 0x4038;
  QString name = text(device.getInfo<CL_DEVICE_NAME>());
  if (!text(device.getInfo<CL_DEVICE_EXTENSIONS>()).contains("cl_amd_device_attribute_query")) return name;
  std::array<char, 256> board{};
  clGetDeviceInfo(device(), kBoardNameAmd, board.size() - 1, board.data(), nullptr);
  const QString known = text(board.data());
  return known.isEmpty() || name.contains(known) ? name : QString("%1 (%2)").arg(known, name);
}

/// Some drivers say that the GPU in one of AMD's processors has memory of its own. They name its chip, though: Mesa by
/// its code name or number, and AMD's driver by its number.
bool isPartOfAnAmdProcessor(const cl::Device& device) {
  static const QRegularExpression chips(
      R"(\b(kaveri|kabini|carrizo|stoney|raven2?|renoir|vangogh|yellow_carp|rembrandt|raphael_mendocino|phoenix2?|)"
      R"(gfx(90[29c]|103[3567]|1103(_r\d)?|115\d))\b)",
      QRegularExpression::CaseInsensitiveOption);
  return text(device.getInfo<CL_DEVICE_NAME>()).contains(chips);
}

DeviceType typeOf(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceType::OpenClCpu;
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return DeviceType::Accelerator;
  const bool isBuiltIn = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() || isPartOfAnAmdProcessor(device);
  return isBuiltIn ? DeviceType::IntegratedGpu : DeviceType::DiscreteGpu;
}

QString problemOf(const cl::Device& device) {
  const QString version = text(device.getInfo<CL_DEVICE_VERSION>());
  if (QVersionNumber::fromString(version.section(' ', 1, 1)) < QVersionNumber(1, 2)) {
    return Text::tr("It offers %1, and Framepeak needs OpenCL 1.2; install a newer driver.").arg(version);
  }
  if (!device.getInfo<CL_DEVICE_AVAILABLE>()) return Text::tr("Its driver says that it is not available.");
  if (!device.getInfo<CL_DEVICE_ENDIAN_LITTLE>())
    return Text::tr("It stores bytes in another order than this computer.");
  if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
    return Text::tr("Its driver has no compiler; install the full one.");
  return {};
}

std::vector<DeviceProperty> dataSheet(const cl::Device& device) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  const QString images = device.getInfo<CL_DEVICE_IMAGE_SUPPORT>()
                             ? QString("%1 x %2")
                                   .arg(device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>())
                                   .arg(device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>())
                             : Text::tr("no images");
  return {
      {"vendor", Text::tr("Vendor"), text(device.getInfo<CL_DEVICE_VENDOR>())},
      {"version", Text::tr("OpenCL version"), text(device.getInfo<CL_DEVICE_VERSION>())},
      {"compute_units", Text::tr("Compute units"), QString::number(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>())},
      {"clock", Text::tr("Clock"), Text::tr("%1 MHz").arg(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>())},
      {"global_memory", Text::tr("Global memory"), size(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>())},
      {"local_memory", Text::tr("Local memory"), size(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>())},
      {"cache", Text::tr("Cache"), size(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>())},
      {"largest_allocation", Text::tr("Largest allocation"), size(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>())},
      {"largest_work_group", Text::tr("Largest work-group"),
       QString::number(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>())},
      {"largest_image", Text::tr("Largest 2D image"), images},
      {"platform", Text::tr("Platform"), text(platform.getInfo<CL_PLATFORM_NAME>())},
      {"platform_vendor", Text::tr("Platform vendor"), text(platform.getInfo<CL_PLATFORM_VENDOR>())},
      {"platform_version", Text::tr("Platform version"), text(platform.getInfo<CL_PLATFORM_VERSION>())},
      {"platform_profile", Text::tr("Platform profile"), text(platform.getInfo<CL_PLATFORM_PROFILE>())},
      {"platform_extensions", Text::tr("Platform extensions"), text(platform.getInfo<CL_PLATFORM_EXTENSIONS>())},
  };
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> infos;
  for (const auto& [id, device] : devicesById()) {
    DeviceInfo& info = infos.emplace_back(DeviceInfo{.id = id, .name = id, .type = DeviceType::Accelerator});
    try {
      info.name = nameOf(device);
      info.type = typeOf(device);
      info.sharesMemory = info.type == DeviceType::OpenClCpu || info.type == DeviceType::IntegratedGpu;
      info.driver = text(device.getInfo<CL_DRIVER_VERSION>());
      info.memoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
      info.problem = problemOf(device);
      info.properties = dataSheet(device);
    } catch (const cl::Error& error) {
      info.problem = errorFor(error, info.name).message();
    }
  }
  return infos;
}

QStringList emptyPlatforms() {
  QStringList names;
  for (const cl::Platform& platform : allPlatforms()) {
    if (devicesOf(platform).empty()) names << text(platform.getInfo<CL_PLATFORM_NAME>());
  }
  return names;
}

bool runSmallestKernel(const DeviceInfo& info) {
  try {
    const cl::Device device = deviceWithId(info.id);
    const cl::Context context(device);
    const cl::Program program(context, "kernel void greet(global int* answer) { *answer = 1; }");
    program.build();
    const cl::Buffer answer(context, CL_MEM_WRITE_ONLY, sizeof(cl_int));
    cl::Kernel kernel(program, "greet");
    kernel.setArg(0, answer);
    const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
    const Stopwatch wall;
    TimedCommand launch;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1, cl::NullRange, nullptr, &launch.event);
    queue.finish();
    constexpr double kShortestLaunchMs = 1e-5;
    const double milliseconds = launch.milliseconds();
    return milliseconds >= kShortestLaunchMs && milliseconds <= 2 * wall.milliseconds();
  } catch (const cl::BuildError&) {
    throw Error(Text::tr("Its driver cannot compile even the smallest kernel."), Error::Kind::Device);
  } catch (const cl::Error& error) {
    throw errorFor(error, info.name);
  }
}

cl::Device deviceWithId(const QString& id, const QString& name) {
  for (const auto& [candidate, device] : devicesById()) {
    if (candidate == id && (name.isEmpty() || name == nameOf(device))) return device;
  }
  throw Error(Text::tr("The device %1 is no longer there; list the devices again, or use the built-in CPU.").arg(id),
              Error::Kind::Device);
}

}  // namespace framepeak::opencl
