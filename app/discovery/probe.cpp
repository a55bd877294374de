#include "app/discovery/probe.h"

#include <QJsonArray>

#include <algorithm>

#include "core/backends/opencl/opencl_backend.h"
#include "core/backends/opencl/platforms.h"
#include "core/base/error.h"

namespace framepeak::discovery {
namespace {

QString noteOnEmpty(const QString& platform) {
  if (platform.contains("rusticl", Qt::CaseInsensitive)) {
    return Text::tr(
        "Mesa's Rusticl lists a GPU only if asked: set RUSTICL_ENABLE=iris for Intel, or radeonsi for AMD. For AMD it "
        "must be Mesa 23.1 or newer, which Debian 12 lacks; AMD's ROCm is the other choice.");
  }
  return Text::tr("The OpenCL platform \"%1\" has no device on this computer.").arg(platform);
}

QJsonObject outcomeOf(const char* key, const std::function<bool()>& test) {
  QJsonObject outcome;
  if (const auto error = errorFrom([&] { outcome[key] = test(); })) outcome["problem"] = error->message();
  return outcome;
}

}  // namespace

QJsonObject listingAnswer() {
  QJsonArray devices;
  for (const DeviceInfo& device : opencl::listDevices()) {
    QJsonArray properties;
    for (const auto& [key, label, value] : device.properties) properties.append(QJsonArray{key, label, value});
    devices << QJsonObject{{"id", device.id},
                           {"name", device.name},
                           {"type", static_cast<int>(device.type)},
                           {"driver", device.driver},
                           {"memory", static_cast<qint64>(device.memoryBytes)},
                           {"properties", properties},
                           {"problem", device.problem},
                           {"shares_memory", device.sharesMemory}};
  }
  QJsonArray notes;
  for (const QString& platform : opencl::emptyPlatforms()) notes << noteOnEmpty(platform);
  return {{"devices", devices}, {"notes", notes}};
}

DeviceList listingFrom(const QJsonObject& answer) {
  DeviceList list{.notes = answer["notes"].toVariant().toStringList()};
  for (const QJsonValue device : answer["devices"].toArray()) {
    std::vector<DeviceProperty> properties;
    for (const QJsonValue line : device["properties"].toArray()) {
      properties.push_back({line[0].toString(), line[1].toString(), line[2].toString()});
    }
    list.devices.push_back({device["id"].toString(), device["name"].toString(), DeviceType{device["type"].toInt()},
                            device["driver"].toString(), static_cast<std::uint64_t>(device["memory"].toInteger()),
                            properties, device["problem"].toString()});
    list.devices.back().sharesMemory = device["shares_memory"].toBool();
  }
  return list;
}

void selfTest(const QString& id, const SelfTest& test, const std::function<void(const QJsonObject&)>& answer) {
  const std::vector<DeviceInfo> devices = opencl::listDevices();
  const auto device = std::ranges::find(devices, id, &DeviceInfo::id);
  if (device == devices.end()) throw Error(Text::tr("There is no device \"%1\".").arg(id), Error::Kind::Usage);

  answer(outcomeOf("timers", [&] { return opencl::runSmallestKernel(*device); }));
  // What is compiled here is then in the cache for the process that asked.
  const opencl::BackendFactory unguarded;
  answer(outcomeOf("right", [&] {
    return test.passesOn([&](const BackendOptions& options) { return unguarded.create(*device, options); });
  }));
}

}  // namespace framepeak::discovery
