#include "core/engine/device_choice.h"

#include <algorithm>
#include <cmath>

#include "core/backends/gauss3.h"
#include "core/base/error.h"
#include "core/base/parallel.h"

namespace framepeak {
namespace {

using Devices = std::vector<DeviceInfo>;

/// The most promising of some devices: one that works, then by type, then by its maker's driver, then by memory.
DeviceInfo bestOf(const Devices& devices) {
  return std::ranges::max(devices, {}, [](const DeviceInfo& device) {
    const int rank = device.type == DeviceType::DiscreteGpu ? 3 : device.isGpu() ? 2 : device.isOpenCl() ? 0 : 1;
    return std::tuple(device.usable(), rank, !device.isTranslated(), device.memoryBytes);
  });
}

/// The rates are the best seen for the CPU and poor ones for a GPU, so that a doubtful case stays on the CPU. Reading
/// the file is left out, since both sides pay for it.
bool gpuWouldFinishFirst(const Workload& work) {
  const auto& [shape, frames, settings] = work;
  constexpr double kGpuStartSeconds = 1;  // Listing the devices, and then a context.
  constexpr double kUploadBytesPerSecond = 8e9;
  if (settings.findsMolecules()) {
    // The fits are nearly all of it, and a card does those ten times as fast. They wait for memory, so that more cores
    // help less and less.
    constexpr double kPixelsPerCoreSecond = 2.5e7;
    const Region region = settings.regionOf(shape);
    const double pixels = static_cast<double>(region.width) * region.height * frames;
    return kGpuStartSeconds < pixels / (kPixelsPerCoreSecond * std::sqrt(coreCount()));
  }
  const bool hasFastPath = !shape.isFloat() && settings.maxima.lag > 0 && settings.maxima.threshold.value_or(1) > 0 &&
                           (settings.maxima.mask.radius() == 0 || hasGauss3Weights(settings.maxima.mask));
  const double pixelsPerCoreSecond = !hasFastPath ? 1.6e9 : settings.maxima.mask.radius() == 0 ? 8e9 : 4e9;
  const Region region = settings.regionOf(shape);  // The CPU skips the rows outside it, but whole frames are uploaded.
  const double cpuSeconds =
      static_cast<double>(shape.width) * region.height * frames / (pixelsPerCoreSecond * coreCount());
  return kGpuStartSeconds + static_cast<double>(shape.bytes()) * frames / kUploadBytesPerSecond < cpuSeconds;
}

Devices devicesCalled(const DeviceList& list, const QString& wanted) {
  Devices devices = list.devices;
  std::erase_if(devices, [&](const DeviceInfo& device) {
    if (wanted == "opencl") return !device.isOpenCl();
    if (wanted == "gpu") return !device.isGpu();
    return device.id != wanted && !device.name.contains(wanted, Qt::CaseInsensitive);
  });
  return devices;
}

QString cannotUse(const DeviceInfo& device) {
  return Text::tr("%1 cannot be used: %2").arg(device.name, device.problem);
}

[[noreturn]] void refuseAbsent(const DeviceList& list, const QString& wanted) {
  QStringList present;
  QStringList reasons = list.notes;
  for (const DeviceInfo& device : list.devices) {
    if (device.usable()) present << QString("%1 (%2)").arg(device.id, device.name);
    if (!device.usable()) reasons << cannotUse(device);
  }
  if (wanted != "opencl" && wanted != "gpu") {
    throw Error(Text::tr("There is no device \"%1\"; choose from %2.").arg(wanted, present.join(", ")),
                Error::Kind::Usage);
  }
  const QString absent = wanted == "gpu" ? Text::tr("OpenCL finds no GPU on this computer; choose from %1.")
                                         : Text::tr("There is no OpenCL device; choose from %1.");
  throw Error((QStringList{absent.arg(present.join(", "))} + reasons).join(' '), Error::Kind::Device);
}

}  // namespace

DeviceInfo automaticDevice(const DeviceInfo& builtInCpu, const std::optional<Workload>& work,
                           const std::function<DeviceList()>& list) {
  if (work && !gpuWouldFinishFirst(*work)) return builtInCpu;
  // A built-in GPU shares the processor's memory and power. Neither it nor Microsoft's layer has been shown to win.
  Devices proven = list().devices;
  std::erase_if(proven, [](const DeviceInfo& device) {
    return !device.usable() || device.type != DeviceType::DiscreteGpu || device.isTranslated();
  });
  return proven.empty() ? builtInCpu : bestOf(proven);
}

bool choiceNeedsMovie(const QString& wanted, const BackendOptions& options) {
  return wanted == "auto" && options.variant == BackendOptions::kTuned;
}

DeviceInfo chooseDevice(const Backends& backends, const QString& wanted, FrameShape shape, int frames,
                        const BackendOptions& options, const Settings& settings, const std::stop_token& stop) {
  if (wanted == backends.builtInCpu.id) return backends.builtInCpu;
  if (choiceNeedsMovie(wanted, options)) {
    return automaticDevice(backends.builtInCpu, Workload{shape, frames, settings}, [&] {
      return backends.listsDiscreteGpu && !backends.listsDiscreteGpu(stop) ? DeviceList() : backends.discover(stop);
    });
  }
  if (wanted == "auto") return chooseDevice(backends, "opencl", shape, frames, options, settings, stop);
  const DeviceList list = backends.discover(stop);
  const Devices candidates = devicesCalled(list, wanted);
  if (candidates.empty() || wanted.isEmpty()) refuseAbsent(list, wanted);
  DeviceInfo device = bestOf(candidates);
  if (!device.usable()) throw Error(cannotUse(device), Error::Kind::Device);
  return device;
}

}  // namespace framepeak
