#include "core/engine/device_words.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/base/text.h"

namespace framepeak {
namespace {

QString kindOf(const DeviceInfo& device) {
  switch (device.type) {
    case DeviceType::BuiltInCpu:
      return Text::tr("without OpenCL");
    case DeviceType::OpenClCpu:
      return Text::tr("processor, through OpenCL");
    case DeviceType::IntegratedGpu:
      return Text::tr("GPU in the processor");
    case DeviceType::DiscreteGpu:
      return Text::tr("graphics card");
    case DeviceType::Accelerator:
      break;
  }
  return Text::tr("OpenCL");
}

}  // namespace

QString plainName(const DeviceInfo& device) {
  static const QRegularExpression clutter(R"(^(pthread|cpu|basic)-([a-z0-9_.]+-)*|\((R|TM|tm)\)| \(.*\)$| CPU @.*)");
  const QString name = QString(device.name).remove(clutter).simplified();
  return name.isEmpty() ? device.name : name;
}

QStringList deviceLabels(const DeviceList& list) {
  QStringList labels;
  for (const DeviceInfo& device : list.devices) {
    labels << QString("%1 (%2%3)")
                  .arg(plainName(device), kindOf(device),
                       device.isTranslated() ? Text::tr(", through Direct3D") : QString());
  }
  const auto tellApartBy = [&](const auto& detailOf) {
    QStringList detailed = labels;
    for (qsizetype i = 0; i < labels.size(); ++i)
      detailed[i].insert(labels[i].size() - 1, ", " + detailOf(list.devices[i]));
    const QStringList before = labels;
    for (qsizetype i = 0; i < labels.size(); ++i) {
      if (detailed.count(detailed[i]) < before.count(before[i])) labels[i] = detailed[i];
    }
  };
  tellApartBy([](const DeviceInfo& device) { return device.property("platform"); });
  tellApartBy([](const DeviceInfo& device) { return device.id; });
  return labels;
}

QString deviceTypeName(DeviceType type) {
  switch (type) {
    case DeviceType::BuiltInCpu:
      return Text::tr("built-in CPU");
    case DeviceType::OpenClCpu:
      return Text::tr("OpenCL CPU");
    case DeviceType::IntegratedGpu:
      return Text::tr("integrated GPU");
    case DeviceType::DiscreteGpu:
      return Text::tr("discrete GPU");
    case DeviceType::Accelerator:
      break;
  }
  return Text::tr("accelerator");
}

QString deviceReport(const DeviceList& list) {
  QStringList paragraphs;
  for (const DeviceInfo& device : list.devices) {
    QStringList lines{QString("%1  %2").arg(device.id, device.name)};
    const auto add = [&](const QString& label, const QString& value) {
      lines << "  " + label.leftJustified(22) + value;
    };
    if (!device.usable()) add(Text::tr("Unusable"), device.problem);
    add(Text::tr("Type"), deviceTypeName(device.type));
    add(Text::tr("Driver"), device.driver);
    if (!device.hasTimers) add(Text::tr("Timers"), Text::tr("none that work, so times are by the wall clock"));
    for (const DeviceProperty& property : device.properties) add(property.label, property.value);
    paragraphs << lines.join('\n');
  }
  return (paragraphs + list.notes).join("\n\n");
}

QJsonObject toJson(const DeviceList& list) {
  QJsonArray devices;
  for (const DeviceInfo& device : list.devices) {
    QJsonObject properties;
    for (const DeviceProperty& property : device.properties) properties[property.key] = property.value;
    devices << QJsonObject{
        {"id", device.id},
        {"name", device.name},
        {"type", deviceTypeKeys().at(static_cast<int>(device.type))},
        {"driver", device.driver},
        {"usable", device.usable()},
        {"problem", device.usable() ? QJsonValue() : QJsonValue(device.problem)},
        {"memory_bytes", static_cast<qint64>(device.memoryBytes)},
        {"properties", properties},
    };
  }
  return {{"devices", devices}, {"notes", QJsonArray::fromStringList(list.notes)}};
}

}  // namespace framepeak
