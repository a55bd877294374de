#include "app/discovery/discovery.h"

#include <algorithm>

#include "app/discovery/advice.h"
#include "app/discovery/probe.h"
#include "app/discovery/remembered_listing.h"
#include "core/backends/opencl/disk_cache.h"
#include "core/backends/opencl/variants.h"
#include "core/base/child_process.h"
#include "core/base/error.h"

namespace framepeak::discovery {
namespace {

/// For a driver that has shown that it works, and is compiling the real kernels on what may be a busy computer.
constexpr std::chrono::seconds kCompileLimit{120};
const char* const kPassed = "passed";

/// A pass holds while the computer, its drivers and the kernels stay the same.
QString passKey(const DeviceInfo& device) {
  std::vector<std::string> parts{"self-test", FRAMEPEAK_VERSION,
                                 opencl::variantCalled(BackendOptions::kTuned).source()};
  for (const QString& part :
       {QSysInfo::machineHostName(), device.id, device.name, device.driver, device.property("platform_version")}) {
    parts.push_back(part.toStdString());
  }
  for (const QFileInfo& driver : registeredDrivers()) parts.push_back(libraryOf(driver).toStdString());
  return opencl::cacheKey(parts);
}

/// The problem that one stage of a self-test ends in, if any.
QString awaitStage(ChildProcess& probe, QDeadlineTimer deadline, std::chrono::seconds limit,
                   const std::stop_token& stop) {
  if (const auto answer = probe.await(deadline, stop)) return answer->value("problem").toString();
  if (!probe.isRunning()) return Text::tr("Its driver crashed in the self-test.");
  return Text::tr("Its self-test did not answer within %1 s; if the computer was very busy, try again.")
      .arg(limit.count());
}

/// Tests all at once, each in a process of its own.
void selfTest(const std::vector<DeviceInfo*>& devices, const std::stop_token& stop) {
  const QDeadlineTimer firstDeadline(kAnswerLimit);
  const QDeadlineTimer secondDeadline(kCompileLimit);
  std::vector<ChildProcess> probes;
  probes.reserve(devices.size());
  for (const DeviceInfo* device : devices) probes.emplace_back(QStringList{"probe", "--self-test", device->id});

  for (std::size_t i = 0; i < devices.size(); ++i) {
    devices[i]->problem = awaitStage(probes[i], firstDeadline, kAnswerLimit, stop);
  }
  for (std::size_t i = 0; i < devices.size(); ++i) {
    DeviceInfo& device = *devices[i];
    if (device.usable()) device.problem = awaitStage(probes[i], secondDeadline, kCompileLimit, stop);
    device.failedSelfTest = !device.usable();
    if (device.failedSelfTest) device.problem += ' ' + whatToInstall(device.name);
    opencl::writeCached(passKey(device), device.failedSelfTest ? "" : kPassed);
  }
}

}  // namespace

Discovery::~Discovery() {
  if (listing_ && listing_->goodDrivers) qputenv("OCL_ICD_VENDORS", usersVendors_);
}

const DeviceList& Discovery::listOnce(bool mayRemember, const std::stop_token& stop) {
  if (listing_) return listing_->list;
  const QJsonObject remembered = mayRemember ? rememberedListing() : QJsonObject();
  const Listing& listing =
      listing_.emplace(remembered.isEmpty() ? listInChildren(stop) : Listing{listingFrom(remembered)});
  if (listing.goodDrivers) qputenv("OCL_ICD_VENDORS", QFile::encodeName(listing.goodDrivers->path()));
  return listing.list;
}

bool Discovery::listsDiscreteGpu(const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  try {
    return std::ranges::count(listOnce(true, stop).devices, DeviceType::DiscreteGpu, &DeviceInfo::type) > 0;
  } catch (const Error&) {
    throwIfCancelled(stop);
    return false;
  }
}

DeviceList Discovery::discover(SelfTests selfTests, const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  try {
    DeviceList list = listOnce(selfTests != SelfTests::Always, stop);
    std::vector<DeviceInfo*> untested;
    for (DeviceInfo& device : list.devices) {
      if (device.usable() && (selfTests == SelfTests::Always || opencl::readCached(passKey(device)) != kPassed)) {
        untested.push_back(&device);
      }
    }
    selfTest(untested, stop);
    list.notes << notesOnAbsence(list);
    return list;
  } catch (const Error& error) {
    throwIfCancelled(stop);
    return {.notes = {error.message()}};
  }
}

}  // namespace framepeak::discovery
