#include "app/discovery/drivers.h"

#include <algorithm>
#include <list>

#include "app/discovery/advice.h"
#include "app/discovery/probe.h"
#include "app/discovery/remembered_listing.h"
#include "core/base/child_process.h"
#include "core/base/error.h"

namespace framepeak::discovery {
namespace {

using namespace std::chrono_literals;

/// A probe that sees only the drivers in `folder`.
ChildProcess listingIn(const VendorFolder& folder) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("OCL_ICD_VENDORS", folder.path());
  return ChildProcess({"probe"}, environment);
}

/// One driver in a process of its own.
struct Trial {
  explicit Trial(const QFileInfo& driver) : file(driver), folder({driver}), probe(listingIn(folder)) {}

  QFileInfo file;
  VendorFolder folder;
  ChildProcess probe;
};

DeviceInfo badDriver(const QString& name, const QString& fault) {
  return {.id = "opencl:" + name,
          .name = Text::tr("OpenCL driver (%1)").arg(name),
          .type = DeviceType::Accelerator,
          .problem = fault + ' ' + whatToInstall(name)};
}

QString faultOf(const ChildProcess& probe) {
  return probe.isRunning() ? Text::tr("It did not answer within %1 s.").arg(answerLimit().count())
                           : Text::tr("It crashed on loading.");
}

/// Lists the drivers that work alone. Two of them can still clash, over the version of LLVM that each brings; then
/// those without a GPU give way.
Listing listGoodOnes(std::list<Trial>& trials, QDeadlineTimer deadline, const std::stop_token& stop) {
  QFileInfoList good;
  std::vector<DeviceInfo> bad;
  for (Trial& trial : trials) {
    if (const auto answer = trial.probe.await(deadline, stop)) {
      good.insert(std::ranges::any_of(listingFrom(*answer).devices, &DeviceInfo::isGpu) ? 0 : good.size(), trial.file);
    } else {
      bad.push_back(badDriver(trial.file.fileName(), faultOf(trial.probe)));
    }
  }
  trials.clear();

  Listing listing;
  for (; !good.isEmpty(); good.removeLast()) {
    ChildProcess probe = listingIn(listing.goodDrivers.emplace(good));
    if (const auto answer = probe.await(QDeadlineTimer(answerLimit()), stop)) {
      listing.list = listingFrom(*answer);
      break;
    }
    bad.push_back(badDriver(good.back().fileName(), Text::tr("It fails when loaded beside the other drivers.")));
  }
  std::ranges::move(bad, std::back_inserter(listing.list.devices));
  return listing;
}

}  // namespace

std::chrono::seconds answerLimit() {
  const int chosen = qEnvironmentVariableIntValue("FRAMEPEAK_DRIVER_SECONDS");
  return chosen > 0 ? std::chrono::seconds(chosen) : 10s;
}

QFileInfoList registeredDrivers() {
#ifdef Q_OS_LINUX
  for (const QString& folder : {qEnvironmentVariable("OCL_ICD_VENDORS"), qEnvironmentVariable("OPENCL_VENDOR_PATH"),
                                QString("/etc/OpenCL/vendors")}) {
    if (!folder.isEmpty()) return QDir(folder).entryInfoList({"*.icd"}, QDir::Files | QDir::Readable, QDir::Name);
  }
#endif
  return {};
}

QString libraryOf(const QFileInfo& driver) {
  QFile file(driver.filePath());
  return file.open(QIODevice::ReadOnly) ? QFile::decodeName(file.readLine().trimmed()) : QString();
}

VendorFolder::VendorFolder(const QFileInfoList& drivers) {
  for (const QFileInfo& driver : drivers) {
    if (!folder_.isValid() || !QFile::link(driver.absoluteFilePath(), folder_.filePath(driver.fileName()))) {
      throw Error(Text::tr("OpenCL is off: one driver is faulty, and setting it aside needs room in %1.")
                      .arg(QDir::tempPath()));
    }
  }
}

Listing listInChildren(const std::stop_token& stop) {
  const auto allAreGood = [](const QJsonObject& answer) {
    rememberListing(answer);
    return Listing{listingFrom(answer)};
  };
  rememberListing({});
  const QDeadlineTimer deadline(answerLimit());
  ChildProcess together({"probe"});
  if (const auto answer = together.await(QDeadlineTimer(std::min(3s, answerLimit() / 2)), stop))
    return allAreGood(*answer);

  // It may only be slow. Trying each driver meanwhile keeps a hang from costing the limit twice.
  const QFileInfoList drivers = registeredDrivers();
  std::list<Trial> trials;
  if (drivers.size() > 1) trials = std::list<Trial>(drivers.begin(), drivers.end());
  if (const auto answer = together.await(deadline, stop)) return allAreGood(*answer);

  if (!trials.empty()) return listGoodOnes(trials, deadline, stop);
  return {{{badDriver(drivers.isEmpty() ? "unknown" : drivers.front().fileName(), faultOf(together))}}};
}

}  // namespace framepeak::discovery
