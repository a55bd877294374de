#include "app/discovery/advice.h"

#include <QRegularExpression>

#include <algorithm>

#include "app/discovery/drivers.h"
#include "core/base/text.h"

namespace framepeak::discovery {

QString whatToInstall(const QString& name) {
  struct Maker {
    const char* pattern;
    const char* package;
  };
  // PoCL comes first, since it names its device after the processor's maker.
  constexpr std::array<Maker, 4> kMakers{
      {{"pocl|^pthread|^cpu-", "pocl-opencl-icd"},
       {"nvidia", "nvidia-opencl-icd"},
       {"amd|radeon|^gfx|mesa|rusticl", "mesa-opencl-icd from version 23.1 on, or AMD's ROCm"},
       {"intel", "intel-opencl-icd"}}};
  const auto* const maker = std::ranges::find_if(kMakers, [&](const Maker& each) {
    return name.contains(QRegularExpression(each.pattern, QRegularExpression::CaseInsensitiveOption));
  });
  if (maker == kMakers.end() || QSysInfo::kernelType() != "linux") {
    return Text::tr("Install the newest driver from the device's maker.");
  }
  return Text::tr("Install the newest driver (on Debian, the package %1).").arg(maker->package);
}

QStringList notesOnAbsence(const DeviceList& list) {
  QStringList notes;
  if (list.devices.empty() && list.notes.isEmpty()) {
    QStringList files;
    for (const QFileInfo& driver : registeredDrivers()) files << driver.fileName();
    notes << (files.isEmpty()
                  ? Text::tr("No OpenCL driver is installed. To use a graphics card, install its maker's driver.")
                  : Text::tr("The OpenCL drivers that are registered (%1) are missing or found no hardware; install "
                             "the driver of your graphics card again.")
                        .arg(files.join(", ")));
  }
  const bool listsNvidia = std::ranges::any_of(list.devices, [](const DeviceInfo& device) {
    return (device.name + device.property("vendor")).contains("nvidia", Qt::CaseInsensitive);
  });
  if (!listsNvidia && QFileInfo::exists("/dev/nvidiactl")) {
    notes << Text::tr(
        "NVIDIA's driver is running, but OpenCL does not list it. Install nvidia-opencl-icd, or set "
        "OCL_ICD_VENDORS=libnvidia-opencl.so.1.");
  }
  return notes;
}

}  // namespace framepeak::discovery
