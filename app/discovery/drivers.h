#pragma once

#include <QFileInfo>
#include <QTemporaryDir>

#include <chrono>
#include <optional>
#include <stop_token>

#include "core/model/device_info.h"

namespace framepeak::discovery {

/// How long a driver may take to list its devices, and a device to run a kernel of one line: 10 s, unless
/// FRAMEPEAK_DRIVER_SECONDS says otherwise.
[[nodiscard]] std::chrono::seconds answerLimit();

/// The `.icd` files that the OpenCL loader will read. Empty where drivers are registered otherwise, as on Windows.
[[nodiscard]] QFileInfoList registeredDrivers();

/// The library that an `.icd` file names.
[[nodiscard]] QString libraryOf(const QFileInfo& driver);

/// A folder that registers only some drivers.
class VendorFolder {
 public:
  /// Throws Error.
  explicit VendorFolder(const QFileInfoList& drivers);

  /// Khronos's loader needs the slash.
  [[nodiscard]] QString path() const { return folder_.path() + '/'; }

 private:
  QTemporaryDir folder_;
};

struct Listing {
  /// OpenCL devices, not yet self-tested. A driver that crashes or hangs stands in it as one unusable device.
  DeviceList list;
  /// If any driver is bad: the good ones. The ids hold only for a process that loads this folder.
  std::optional<VendorFolder> goodDrivers;
};

/// Asks child processes, and loads no driver itself. Throws Error.
[[nodiscard]] Listing listInChildren(const std::stop_token& stop);

}  // namespace framepeak::discovery
