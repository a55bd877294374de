// Choosing between devices, by name and by racing them.
#include <QTest>

#include "core/base/parallel.h"
#include "core/diagnostics/race.h"
#include "core/engine/device_choice.h"
#include "core/engine/device_words.h"
#include "tests/conformance/cases.h"
#include "tests/engine/stand_in.h"

using namespace framepeak;
using namespace framepeak::test;

class ChoiceTest : public QObject {
  Q_OBJECT

  const DeviceList list_{{builtInCpuInfo(),
                          {"opencl:0.0", "Roomy", DeviceType::IntegratedGpu, "1", 16'000},
                          {"opencl:1.0", "Twin", DeviceType::DiscreteGpu, "1", 4000},
                          {"opencl:1.1", "Twin", DeviceType::DiscreteGpu, "1", 2000},
                          {"opencl:2.0", "Dead", DeviceType::DiscreteGpu, "1", 8000, {}, "Install its driver."}}};
  int listings_ = 0;
  const Backends backends_{.builtInCpu = builtInCpuInfo(),
                           .discover = [this](const std::stop_token&) { return ++listings_, list_; },
                           .create =
                               [](const DeviceInfo& device, const BackendOptions&) {
                                 return std::make_unique<StandInDevice>(
                                     device,
                                     StandInDevice::Faults{.mostFrames = device.id == "opencl:1.1" ? 0 : kMaxFrames,
                                                           .isWrong = device.name == "Roomy"});
                               }};

  static QString inTheWindow(const DeviceList& list) {
    return automaticDevice(builtInCpuInfo(), std::nullopt, [&] { return list; }).id;
  }
  QString chosen(const QString& wanted) { return chooseDevice(backends_, wanted, {256, 256}, 2000).id; }

 private slots:
  void aWorkingDiscreteGpuIsPreferred() {
    QCOMPARE(inTheWindow(list_), "opencl:1.0");
    QCOMPARE(chosen("gpu"), "opencl:1.0");
  }

  void neitherProgramTakesAnUnprovenDeviceUnasked() {
    const DeviceInfo layer{"opencl:0.0", "GeForce", DeviceType::DiscreteGpu,
                           "1",          9000,      {{"platform", "", "OpenCLOn12"}}};
    for (const DeviceInfo& device : {list_.devices[1], layer, {"opencl:0.0", "PoCL", DeviceType::OpenClCpu}}) {
      DeviceList list{{builtInCpuInfo(), device}};
      QCOMPARE(inTheWindow(list), "cpu");
      QCOMPARE(automaticDevice(builtInCpuInfo(), Workload{{8192, 8192}, 100'000}, [&] { return list; }).id, "cpu");
    }
  }

  void labelsSayWhatADeviceIsAndDiffer() {
    const auto on = [](const char* platform) { return std::vector<DeviceProperty>{{"platform", "", platform}}; };
    using enum DeviceType;
    const DeviceList list{
        {{"opencl:0.0", "pthread-haswell-AMD EPYC", OpenClCpu},
         {"opencl:1.0", "cpu-skylake-avx512-Intel(R) Core(TM) i7-7820X CPU @ 3.60GHz", OpenClCpu},
         {"opencl:2.0", "AMD Radeon 680M (gfx1035)", IntegratedGpu, "", 0, on("AMD")},
         {"opencl:3.0", "AMD Radeon 680M (rembrandt, LLVM 15.0.6)", IntegratedGpu, "", 0, on("rusticl")},
         {"opencl:4.0", "AMD Radeon(TM) 680M", IntegratedGpu, "", 0, on("OpenCLOn12")},
         {"opencl:5.0", "Twin", DiscreteGpu, "", 0, on("CUDA")},
         {"opencl:5.1", "Twin", DiscreteGpu, "", 0, on("CUDA")}}};
    QCOMPARE(
        deviceLabels(list),
        QStringList({"AMD EPYC (processor, through OpenCL)", "Intel Core i7-7820X (processor, through OpenCL)",
                     "AMD Radeon 680M (GPU in the processor, AMD)", "AMD Radeon 680M (GPU in the processor, rusticl)",
                     "AMD Radeon 680M (GPU in the processor, through Direct3D)", "Twin (graphics card, opencl:5.0)",
                     "Twin (graphics card, opencl:5.1)"}));
  }

  void devicesAnswerToIdsAndNames() {
    QCOMPARE(chosen("opencl:1.1"), "opencl:1.1");
    QCOMPARE(chosen("room"), "opencl:0.0");
  }

  void aDeviceThatWasAskedForIsNeverReplaced() {
    QVERIFY_THROWS_EXCEPTION(Error, chosen("Dead"));
    QVERIFY_THROWS_EXCEPTION(Error, chosen("abacus"));
  }

  void smallJobsTouchNoDriver() {
    listings_ = 0;
    QCOMPARE(chosen("cpu"), "cpu");
    QCOMPARE(chosen("auto"), "cpu");
    QCOMPARE(listings_, 0);
  }

  void aLongJobIsWorthStartingAGpu() {
    if (coreCount() > 4) QSKIP("Many cores keep up with any upload.");
    const Settings slow{.maxima = {.mask = Mask::parse("gauss5")}};
    QCOMPARE(chooseDevice(backends_, "auto", {2048, 2048, SampleType::UInt8}, 100'000, {}, slow).id, "opencl:1.0");
  }

  void moleculesAreWorthAGpuWhereMaximaAreNot() {
    if (coreCount() > 16) QSKIP("So many cores may be sooner.");
    const auto chosenFor = [&](Job job, int frames) {
      return chooseDevice(backends_, "auto", {256, 256, SampleType::UInt16}, frames, {}, {.job = job}).id;
    };
    QCOMPARE(chosenFor(Job::Molecules, 2000), "opencl:1.0");
    QCOMPARE(chosenFor(Job::Maxima, 2000), "cpu");
    QCOMPARE(chosenFor(Job::Molecules, 50), "cpu");
  }

  void aRaceMarksWrongResultsAndSurvivesAFailure() {
    const Race race =
        RaceRunner(backends_).run(deviceContestants(list_), denseMovie({40, 30}, 10), {.maxima = {.threshold = 0}});
    QStringList outcomes;
    for (const RaceRow& row : race.rows) outcomes << row.contestant.device.id + (row.matches ? " right" : " wrong");
    QCOMPARE(outcomes, QStringList({"cpu right", "opencl:0.0 wrong", "opencl:1.0 right"}));
    QCOMPARE(race.notes, QStringList("Twin, tuned is left out: It is full."));
  }
};

QTEST_GUILESS_MAIN(ChoiceTest)
#include "choice_test.moc"
