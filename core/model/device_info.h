#pragma once

#include <QStringList>

#include <cstdint>
#include <vector>

namespace framepeak {

enum class DeviceType { BuiltInCpu, OpenClCpu, IntegratedGpu, DiscreteGpu, Accelerator };

/// The names that JSON uses, in the order of the enumerators.
[[nodiscard]] inline QStringList deviceTypeKeys() {
  return {"cpu", "opencl-cpu", "integrated-gpu", "discrete-gpu", "accelerator"};
}

/// One line of a device's data sheet.
struct DeviceProperty {
  QString key;    ///< For JSON, such as `compute_units`.
  QString label;  ///< For people.
  QString value;
};

/// A device that can be picked, or the reason why it cannot.
struct DeviceInfo {
  QString id;  ///< `cpu`, or `opencl:P.D` for device D of platform P.
  QString name;
  DeviceType type = DeviceType::BuiltInCpu;
  QString driver;
  std::uint64_t memoryBytes = 0;
  std::vector<DeviceProperty> properties;
  QString problem;  ///< Why it is unusable and what to install; empty if it works.
  bool failedSelfTest = false;
  bool timedOut = false;      ///< Its self-test gave no answer, which a busy computer can cause too.
  bool sharesMemory = false;  ///< It computes in the computer's own memory, so frames need not travel.
  bool hasTimers = true;      ///< Without them, its commands are timed by the wall clock.

  /// The value on its data sheet, or empty.
  [[nodiscard]] QString property(const QString& key) const {
    for (const DeviceProperty& line : properties) {
      if (line.key == key) return line.value;
    }
    return {};
  }
  [[nodiscard]] bool usable() const { return problem.isEmpty(); }
  [[nodiscard]] bool isOpenCl() const { return type != DeviceType::BuiltInCpu; }
  /// Whether Microsoft's layer over Direct3D drives it. That lists each GPU a second time, beside its maker's driver.
  [[nodiscard]] bool isTranslated() const { return property("platform") == "OpenCLOn12"; }
  [[nodiscard]] bool isGpu() const { return type == DeviceType::IntegratedGpu || type == DeviceType::DiscreteGpu; }
};

struct DeviceList {
  std::vector<DeviceInfo> devices;  ///< The built-in CPU is always the first.
  QStringList notes;                ///< Such as why there is no OpenCL device.
};

}  // namespace framepeak
