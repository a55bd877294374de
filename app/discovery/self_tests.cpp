#include "app/discovery/self_tests.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

#include "app/discovery/advice.h"
#include "app/discovery/drivers.h"
#include "core/backends/opencl/disk_cache.h"
#include "core/backends/opencl/kernel_source.h"
#include "core/base/child_process.h"
#include "core/base/error.h"

namespace framepeak::discovery {
namespace {

/// For a driver that has shown that it works, and is compiling the real kernels on what may be a busy computer.
std::chrono::seconds compileLimit() {
  return 12 * answerLimit();
}

/// What the disk cache holds about one device.
struct Record {
  QStringList passed;  ///< The codes of self-tests.
  bool hasFailed = false;
  bool hasTimers = true;

  static QString keyOf(const DeviceInfo& device) {
    std::vector<std::string> parts{"self-tests", FRAMEPEAK_VERSION, opencl::allKernelSource()};
    for (const QString& part :
         {QSysInfo::machineHostName(), device.id, device.name, device.driver, device.property("platform_version")}) {
      parts.push_back(part.toStdString());
    }
    for (const QFileInfo& driver : registeredDrivers()) parts.push_back(libraryOf(driver).toStdString());
    return opencl::cacheKey(parts);
  }

  static Record of(const DeviceInfo& device) {
    const QJsonObject json = QJsonDocument::fromJson(opencl::readCached(keyOf(device))).object();
    return {json["passed"].toVariant().toStringList(), json["failed"].toBool(), json["timers"].toBool(true)};
  }

  void keepFor(const DeviceInfo& device) const {
    const QJsonObject json{
        {"passed", QJsonArray::fromStringList(passed)}, {"failed", hasFailed}, {"timers", hasTimers}};
    opencl::writeCached(keyOf(device), QJsonDocument(json).toJson());
  }
};

/// One self-test of one device, under way in a process of its own. probe.h says what that answers.
class Attempt {
 public:
  enum class Outcome { Passed, Error, Wrong, Crashed, TimedOut };

  Attempt(const DeviceInfo& device, const SelfTest& test, std::chrono::seconds firstLimit)
      : subject_(test.kernels == SelfTest::kMolecules ? Text::tr("self-test of the molecules") : Text::tr("self-test")),
        limits_{firstLimit, compileLimit()},
        deadlines_{QDeadlineTimer(limits_[0]), QDeadlineTimer(limits_[1])},
        probe_({"probe", "--self-test", device.id, "--of", test.code()}) {}

  Outcome await(const std::stop_token& stop) {
    for (const int stage : {0, 1}) {
      const std::optional<QJsonObject> answer = probe_.await(deadlines_.at(stage), stop);
      if (!answer && !probe_.isRunning()) {
        problem = Text::tr("Its driver crashed in the %1.").arg(subject_);
        return Outcome::Crashed;
      }
      if (!answer) {
        problem = Text::tr("Its %1 did not answer within %2 s; if the computer was very busy, try again.")
                      .arg(subject_)
                      .arg(limits_.at(stage).count());
        return Outcome::TimedOut;
      }
      hasTimers = answer->value("timers").toBool(hasTimers);
      problem = answer->value("problem").toString();
      if (!problem.isEmpty()) return Outcome::Error;
      if (!answer->value("right").toBool(true)) {
        problem = Text::tr("It gave wrong results in its %1.").arg(subject_);
        return Outcome::Wrong;
      }
    }
    return Outcome::Passed;
  }

  QString problem;
  bool hasTimers = true;

 private:
  QString subject_;
  std::array<std::chrono::seconds, 2> limits_;
  std::array<QDeadlineTimer, 2> deadlines_;
  ChildProcess probe_;
};

/// Tests all at once, and adds the outcome to their records.
void runOnEach(const SelfTest& test, const std::vector<DeviceInfo*>& devices, const std::stop_token& stop) {
  std::vector<Attempt> attempts;
  attempts.reserve(devices.size());
  for (const DeviceInfo* device : devices) attempts.emplace_back(*device, test, answerLimit());
  for (std::size_t i = 0; i < devices.size(); ++i) {
    DeviceInfo& device = *devices[i];
    const Attempt::Outcome outcome = attempts[i].await(stop);
    // A compiler that is too slow for the molecules' long kernels may still serve the maxima.
    if (outcome == Attempt::Outcome::TimedOut && test.kernels == SelfTest::kMolecules) continue;
    device.hasTimers = attempts[i].hasTimers;
    device.timedOut = outcome == Attempt::Outcome::TimedOut;
    device.failedSelfTest = outcome != Attempt::Outcome::Passed;
    if (device.failedSelfTest) {
      device.problem = attempts[i].problem + ' ' + whatToInstall(device.name);
      Record{.hasFailed = true}.keepFor(device);
    } else {
      Record{Record::of(device).passed << test.code(), false, device.hasTimers}.keepFor(device);
    }
  }
}

}  // namespace

void testDevices(std::vector<DeviceInfo>& devices, SelfTests which, const std::stop_token& stop) {
  const SelfTest commonest;
  std::vector<DeviceInfo*> untested;
  std::vector<DeviceInfo*> doubted;
  for (DeviceInfo& device : devices) {
    if (!device.usable()) continue;
    const Record record = Record::of(device);
    device.hasTimers = record.hasTimers;
    if (which == SelfTests::UnlessPassedBefore && record.passed.contains(commonest.code())) continue;
    untested.push_back(&device);
    if (which == SelfTests::Always || record.hasFailed) doubted.push_back(&device);
    Record{.hasFailed = record.hasFailed}.keepFor(device);
  }
  runOnEach(commonest, untested, stop);
  std::erase_if(doubted, [](const DeviceInfo* device) { return !device->usable(); });
  runOnEach({SelfTest::kMolecules}, doubted, stop);
}

void requireSafe(const DeviceInfo& device, const SelfTest& test, const std::stop_token& stop) {
  if (Record::of(device).passed.contains(test.code())) return;
  Attempt attempt(device, test, compileLimit());
  const Attempt::Outcome outcome = attempt.await(stop);
  if (outcome == Attempt::Outcome::Error) return;
  if (outcome != Attempt::Outcome::Passed) {
    throw Error(Text::tr("%1 cannot do this job. %2 %3 The built-in CPU gives the same results.")
                    .arg(device.name, attempt.problem, whatToInstall(device.name)),
                Error::Kind::Device);
  }
  Record record = Record::of(device);
  record.passed << test.code();
  record.keepFor(device);
}

}  // namespace framepeak::discovery
