// Picking and racing devices, and pulling the rug from under a run.
#include <QClipboard>
#include <QComboBox>
#include <QTextBrowser>
#include <QTreeWidget>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "tests/gui/stand_in.h"

using namespace framepeak;
using namespace framepeak::testing;

class DevicesTest : public QObject {
  Q_OBJECT

  static constexpr int kLong = 2001;

  std::optional<StandInMachine> machine_;
  std::optional<Driver> user_;

  void start() {
    user_.emplace(machine_->backends());
    Driver::waitFor([&] { return !user_->session().devices.isDiscovering(); });
  }
  /// Leaves a whole run under way, with some of its results on show.
  void startCrawling() {
    start();
    machine_->crawling = true;
    user_->dropSpots(kLong);
    Driver::waitFor(
        [&] { return user_->session().preview.view() && user_->session().wholeRun.view() && user_->shows("Cancel"); });
  }
  QString cpuName() { return user_->session().devices.backends().builtInCpu.name; }

 private slots:
  void init() { machine_.emplace(); }
  void cleanup() { user_.reset(); }

  void theWindowWorksWhileDevicesAreListed() {
    machine_->listing = true;
    user_.emplace(machine_->backends());
    user_->dropSpots(11);
    Driver::waitFor([&] { return user_->session().wholeRun.isCurrent(); });
    QCOMPARE(user_->label("timedDevice"), cpuName());
    machine_->listing = false;
    user_->settle();
    QCOMPARE(user_->find<QComboBox>("Device")->currentText(), "Stand-in GPU (graphics card)");
    QCOMPARE(user_->label("timedDevice"), StandInMachine::kGpu);
  }

  void anUnusableDeviceIsGreyedWithItsReason() {
    start();
    const auto* box = user_->find<QComboBox>("Device");
    QVERIFY(box->itemText(1).contains("Install its driver."));
    user_->choose("Device", "Dead GPU");
    QCOMPARE(user_->session().devices.current().name, StandInMachine::kGpu);
  }

  void aDeviceThatTimedOutCanBeTriedAgain() {
    Backends backends = machine_->backends();
    backends.discover = [list = backends.discover,
                         isFirst = std::make_shared<bool>(true)](const std::stop_token& stop) {
      DeviceList found = list(stop);
      found.devices.back().timedOut = std::exchange(*isFirst, false);
      if (found.devices.back().timedOut) found.devices.back().problem = "It did not answer.";
      return found;
    };
    user_.emplace(backends);
    Driver::waitFor([&] { return !user_->session().devices.isDiscovering(); });
    QCOMPARE(user_->session().devices.current().id, "cpu");
    user_->choose("Device", StandInMachine::kGpu);
    Driver::waitFor([&] { return user_->session().devices.current().name == StandInMachine::kGpu; });
    QVERIFY(user_->session().devices.current().usable());
  }

  void eachDeviceThatWasTriedKeepsItsRow() {
    start();
    user_->dropSpots(11);
    user_->settle();
    const auto* table = user_->find<QTreeWidget>("Speeds");
    const auto speedIn = [&](int row) { return table->topLevelItem(row) ? table->topLevelItem(row)->text(2) : ""; };
    Driver::waitFor([&] { return speedIn(0).contains("frames a second"); });
    const QString first = speedIn(0);
    for (const QString& name : {cpuName(), QString(StandInMachine::kGpu)}) {
      user_->choose("Device", name);
      user_->settle();
    }
    Driver::waitFor([&] { return speedIn(1).contains("frames a second"); });
    QCOMPARE(table->topLevelItemCount(), 2);
    QCOMPARE(speedIn(0), first);
    QVERIFY(table->topLevelItem(1)->text(0).startsWith(cpuName()));

    user_->enter("Threshold", "6");
    user_->settle();
    QCOMPARE(user_->session().speeds.rows().size(), 1U);
    user_->click("Compare");
    Driver::waitFor([&] { return user_->shows("Race results"); });
  }

  void withoutOpenClTheWindowSaysSo() {
    user_.emplace(wireBackends(false));
    Driver::waitFor([&] { return !user_->session().devices.isDiscovering(); });
    QVERIFY(user_->label("deviceCaption").contains("no OpenCL"));
  }

  void aPickedDeviceIsRemembered() {
    start();
    user_->choose("Device", cpuName());
    user_->restart();
    Driver::waitFor([&] { return !user_->session().devices.isDiscovering(); });
    QCOMPARE(user_->session().devices.current().id, "cpu");
  }

  void aFailedDeviceOffersTheCpu() {
    startCrawling();
    machine_->broken = true;
    Driver::waitFor([&] { return user_->shows("Error"); });
    QVERIFY(user_->banner("Error").contains("Stand-in GPU has failed."));
    QCOMPARE(user_->label("timedDevice"), QString());
    user_->click("Use the built-in CPU");
    user_->settle();
    QCOMPARE(user_->label("timedDevice"), cpuName());
    QVERIFY(!user_->shows("Error"));
  }

  void steppingGoesOnDuringARun() {
    startCrawling();
    user_->press(Qt::Key_End);
    Driver::waitFor([&] { return user_->session().preview.view()->preview.frame == kLong - 2; });
    QVERIFY(user_->session().wholeRun.worker().progress().busy);
  }

  void aRunCanBeCancelledAndStartedAgain() {
    startCrawling();
    user_->click("Cancel");
    QVERIFY(!user_->session().wholeRun.worker().progress().busy);
    machine_->crawling = false;
    user_->click("Analyse the movie");
    user_->settle();
    QCOMPARE(user_->session().wholeRun.view()->overview.counts().size(), kLong - 1U);
  }

  void switchingDeviceInMidRun() {
    startCrawling();
    user_->choose("Device", cpuName());
    user_->settle();
    QCOMPARE(user_->label("timedDevice"), cpuName());
    QCOMPARE(user_->session().wholeRun.view()->overview.counts().size(), kLong - 1U);
    QVERIFY(machine_->framesDone < kLong / 2);
  }

  void switchingFileInMidRun() {
    startCrawling();
    user_->press(Qt::Key_End);
    user_->dropSpots(6, "short.tif");
    user_->settle();
    QCOMPARE(user_->session().preview.view()->preview.frame, 0);
    QCOMPARE(user_->session().wholeRun.view()->found, 5U);
    QVERIFY(machine_->framesDone < kLong / 2);
  }

  void closingInMidRunAndMidExport() {
    startCrawling();
    user_->press(Qt::Key_E, Qt::ControlModifier);
    user_->withFile("maxima.csv", [&] { user_->press(Qt::Key_Return); });
    Driver::waitFor([&] { return user_->session().saver.worker().progress().done > 0; });
    const auto answer = [&](const QString& text) {
      Driver::withDialog([&] { user_->window().close(); }, [&] { Driver::answer(text); });
      return user_->window().isVisible();
    };
    QVERIFY(answer("Keep working"));
    QVERIFY(!answer("Quit without them"));
    user_->quit();
    QVERIFY(machine_->framesDone < kLong / 2);
    QCOMPARE(QDir(user_->path("")).entryList(QDir::Files | QDir::Hidden), QStringList{"spots.tif"});
  }

  void theCheckNeedsNoMovieAndIsSaved() {
    start();
    user_->menu('D', 'C');
    Driver::waitFor([&] { return user_->shows("The check passed"); });
    QVERIFY(user_->find<QTextBrowser>("The check passed")->toPlainText().contains("Stand-in GPU: passed"));
    user_->withFile("check.json", [&] { user_->click("Save the result…"); });
    Driver::waitFor([&] { return QFile::exists(user_->path("check.json")); });
  }

  void theDevicePageIsCopiedAsAReport() {
    start();
    user_->press(Qt::Key_D, Qt::ControlModifier);
    QVERIFY(user_->find<QTextBrowser>("Devices")->toPlainText().contains("999 <b>MHz"));
    user_->click("Copy as a report");
    QVERIFY(QGuiApplication::clipboard()->text().contains("999 <b>MHz"));
  }
};

QTEST_MAIN(DevicesTest)
#include "devices_test.moc"
