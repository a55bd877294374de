#pragma once

#include "ui/session/messages.h"
#include "ui/session/worker.h"

namespace framepeak {

/// The devices of this machine, and the one in use. Until they have been listed, that is the built-in CPU.
class DevicePicker final : public QObject {
  Q_OBJECT

 public:
  DevicePicker(Backends backends, Messages& messages);

  /// Lists the devices, then turns to the remembered one or else the automatic one, unless one was picked meanwhile.
  void discover(const QString& rememberedId = {}, const QString& rememberedName = {});
  /// A device whose self-test timed out is tested again, and picked if it passes.
  void pick(const DeviceInfo& device);
  void forgetPick();

  [[nodiscard]] const Backends& backends() const { return backends_; }
  [[nodiscard]] const DeviceList& list() const { return list_; }
  [[nodiscard]] const DeviceInfo& current() const { return current_; }
  [[nodiscard]] bool isDiscovering() const { return worker_.progress().busy; }
  [[nodiscard]] bool wasPicked() const { return picked_; }

 signals:
  void listChanged();
  void currentChanged();
  void picked();

 private:
  [[nodiscard]] DeviceInfo automatic() const;
  void tryAgain(const DeviceInfo& device);
  void use(const DeviceInfo& device);

  const Backends backends_;
  DeviceList list_;
  DeviceInfo current_;
  bool picked_ = false;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
