#pragma once

#include <QComboBox>

#include "core/engine/device_words.h"
#include "ui/look.h"
#include "ui/session/device_picker.h"

namespace framepeak {

/// A dropdown of the usable OpenCL devices, which starts at the one that the window uses.
class OpenClBox final : public QComboBox {
 public:
  explicit OpenClBox(const DevicePicker& picker) : picker_(picker) {
    look::describe(this, tr("OpenCL device"), tr("The device on which the kernels race"));
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(22);
    connect(&picker, &DevicePicker::listChanged, this, &OpenClBox::fill);
    fill();
  }

  [[nodiscard]] std::optional<DeviceInfo> device() const {
    if (count() == 0) return std::nullopt;
    return picker_.list().devices.at(currentData().toInt());
  }
  [[nodiscard]] static QString absence() {
    return tr("This needs an OpenCL device, and there is none. Devices ▸ Device details says what to install.");
  }

 private:
  void fill() {
    clear();
    const std::vector<DeviceInfo>& devices = picker_.list().devices;
    const QStringList labels = deviceLabels(picker_.list());
    for (int i = 0; i < std::ssize(devices); ++i) {
      if (!devices[i].isOpenCl() || !devices[i].usable()) continue;
      addItem(labels[i], i);
      if (devices[i].id == picker_.current().id) setCurrentIndex(count() - 1);
    }
    setEnabled(count() > 0);
  }

  const DevicePicker& picker_;
};

}  // namespace framepeak
