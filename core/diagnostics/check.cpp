#include "core/diagnostics/check.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QSysInfo>

#include <algorithm>

#include "core/base/error.h"
#include "core/diagnostics/standard_data.h"

namespace framepeak {
namespace {

using Verdict = DeviceCheck::Verdict;

/// A teaching variant may not suit a device at all, and then gives no result that could be wrong.
bool givesStoredResult(const Backends& backends, const DeviceInfo& device, const Variant& variant,
                       const std::stop_token& stop) {
  try {
    Engine engine(backends.create(device, {.variant = variant.name}));
    return standardCases().front().digestOn(engine, stop) == standardCases().front().storedDigest();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::Usage) throw;
    return true;
  }
}

DeviceCheck checkDevice(const Backends& backends, const DeviceInfo& device, const std::stop_token& stop,
                        const std::function<void()>& onCaseDone) {
  if (!device.usable()) return {device, device.failedSelfTest ? Verdict::Failed : Verdict::Skipped, {}, device.problem};

  DeviceCheck check{device};
  QStringList mismatches;
  const std::optional<Error> error = errorFrom([&] {
    Engine engine(backends.create(device, {}));
    for (const StandardCase& standard : standardCases()) {
      check.digests << standard.digestOn(engine, stop);
      if (check.digests.back() != standard.storedDigest()) mismatches << standard.name;
      onCaseDone();
    }
    for (const Variant& variant : device.isOpenCl() ? backends.variants : std::vector<Variant>()) {
      if (!givesStoredResult(backends, device, variant, stop))
        mismatches << Text::tr("the variant %1").arg(variant.name);
    }
  });
  throwIfCancelled(stop);
  if (!mismatches.isEmpty()) {
    check.verdict = Verdict::Mismatch;
    check.detail =
        Text::tr("Its results differ in %1; do not use it, and update its driver.").arg(mismatches.join(", "));
  } else if (error) {
    check.verdict = Verdict::Failed;
    check.detail = error->message();
  }
  return check;
}

QString systemName() {
  return QString("%1, %2").arg(QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture());
}

}  // namespace

bool Check::passed() const {
  return std::ranges::all_of(devices, [](const DeviceCheck& check) {
    return check.verdict == Verdict::Passed || check.verdict == Verdict::Skipped;
  });
}

Check runCheck(const Backends& backends, const DeviceList& list, const RunControl& control) {
  const auto steps =
      static_cast<int>(std::ranges::count_if(list.devices, &DeviceInfo::usable) * standardCases().size());
  int done = 0;
  Check check{.notes = list.notes};
  for (const DeviceInfo& device : list.devices) {
    check.devices.push_back(checkDevice(backends, device, control.stop, [&] {
      if (control.progress) control.progress(++done, steps);
    }));
  }
  return check;
}

QString checkReport(const Check& check) {
  const QStringList verdicts{Text::tr("passed"), Text::tr("MISMATCH"), Text::tr("FAILED"), Text::tr("skipped")};
  QStringList paragraphs{Text::tr("Framepeak %1 on %2").arg(FRAMEPEAK_VERSION, systemName())};
  for (const auto& [device, verdict, digests, detail] : check.devices) {
    QStringList lines{QString("%1  %2: %3").arg(device.id, device.name, verdicts.at(static_cast<int>(verdict)))};
    const auto add = [&](const QString& label, const QString& value) {
      if (!value.isEmpty()) lines << "  " + label.leftJustified(18) + value;
    };
    add(Text::tr("Reason"), detail);
    add(Text::tr("Driver"), device.driver);
    add(Text::tr("Platform"), device.property("platform_version"));
    for (qsizetype i = 0; i < digests.size(); ++i) {
      const StandardCase& standard = standardCases().at(i);
      add(standard.name, digests[i] + "  " + (digests[i] == standard.storedDigest() ? Text::tr("ok") : verdicts[1]));
    }
    paragraphs << lines.join('\n');
  }
  paragraphs << check.notes
             << (check.passed() ? Text::tr("Passed: every usable device gives the reference's results, bit for bit.")
                                : Text::tr("Failed: use only the devices that passed."));
  return paragraphs.join("\n\n");
}

QJsonObject toJson(const Check& check) {
  const QStringList verdicts{"passed", "mismatch", "failed", "skipped"};
  QJsonObject expected;
  for (const StandardCase& standard : standardCases()) expected[standard.name] = standard.storedDigest();
  QJsonArray devices;
  for (const auto& [device, verdict, digests, detail] : check.devices) {
    QJsonObject found;
    for (qsizetype i = 0; i < digests.size(); ++i) found[standardCases().at(i).name] = digests[i];
    devices << QJsonObject{
        {"id", device.id},
        {"name", device.name},
        {"driver", device.driver},
        {"opencl_version", device.property("version")},
        {"platform_version", device.property("platform_version")},
        {"verdict", verdicts.at(static_cast<int>(verdict))},
        {"detail", detail},
        {"digests", found},
    };
  }
  return {{"check_version", 1},
          {"version", FRAMEPEAK_VERSION},
          {"system", systemName()},
          {"passed", check.passed()},
          {"expected", expected},
          {"devices", devices},
          {"notes", QJsonArray::fromStringList(check.notes)}};
}

}  // namespace framepeak
