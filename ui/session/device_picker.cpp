#include "ui/session/device_picker.h"

#include <algorithm>

#include "core/engine/device_choice.h"

namespace framepeak {

DevicePicker::DevicePicker(Backends backends, Messages& messages)
    : backends_(std::move(backends)), list_{{backends_.builtInCpu}}, current_(backends_.builtInCpu) {
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&worker_, &Worker::progressChanged, this, &DevicePicker::listChanged);
}

void DevicePicker::discover(const QString& rememberedId, const QString& rememberedName) {
  worker_.post({}, [=, this](const Worker::Ticket& ticket) {
    ticket.reply([=, this, list = backends_.discover(ticket.stop())] {
      list_ = list;
      if (picked_) return;
      // An id alone could name another card after a driver was added.
      const auto remembered = std::find_if(list.devices.begin(), list.devices.end(), [&](const DeviceInfo& each) {
        return each.usable() && each.id == rememberedId && each.name == rememberedName;
      });
      picked_ = remembered != list.devices.end();
      use(picked_ ? *remembered : preferredDevice(list));
    });
  });
}

void DevicePicker::pick(const DeviceInfo& device) {
  picked_ = true;
  use(device);
  emit picked();
}

void DevicePicker::forgetPick() {
  picked_ = false;
  use(preferredDevice(list_));
}

void DevicePicker::use(const DeviceInfo& device) {
  if (device.id == current_.id) return;
  current_ = device;
  emit currentChanged();
}

}  // namespace framepeak
