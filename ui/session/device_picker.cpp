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
      // An id alone could name another card after a driver was added. A name may have grown, as gfx1035 has.
      const auto remembered = std::find_if(list.devices.begin(), list.devices.end(), [&](const DeviceInfo& each) {
        return each.usable() && each.id == rememberedId && each.name.contains(rememberedName);
      });
      picked_ = remembered != list.devices.end();
      use(picked_ ? *remembered : automatic());
    });
  });
}

void DevicePicker::tryAgain(const DeviceInfo& device) {
  worker_.post({}, [id = device.id, this](const Worker::Ticket& ticket) {
    ticket.reply([id, this, list = backends_.discover(ticket.stop())] {
      list_ = list;
      const auto found = std::ranges::find(list.devices, id, &DeviceInfo::id);
      if (found != list.devices.end() && found->usable()) pick(*found);
    });
  });
}

void DevicePicker::pick(const DeviceInfo& device) {
  if (!device.usable()) return tryAgain(device);
  picked_ = true;
  use(device);
  emit picked();
}

void DevicePicker::forgetPick() {
  picked_ = false;
  use(automatic());
}

DeviceInfo DevicePicker::automatic() const {
  return automaticDevice(backends_.builtInCpu, std::nullopt, [this] { return list_; });
}

void DevicePicker::use(const DeviceInfo& device) {
  if (device.id == current_.id) return;
  current_ = device;
  emit currentChanged();
}

}  // namespace framepeak
