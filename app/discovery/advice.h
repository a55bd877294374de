#pragma once

#include "core/model/device_info.h"

namespace framepeak::discovery {

/// A sentence on what to install in place of a faulty driver, going by the name of its device or its `.icd` file.
[[nodiscard]] QString whatToInstall(const QString& name);

/// Why a list of OpenCL devices may lack what the user expects.
[[nodiscard]] QStringList notesOnAbsence(const DeviceList& list);

}  // namespace framepeak::discovery
