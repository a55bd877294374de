// One answer everywhere: holds every device to the scalar reference, and every range and budget to the whole run.
#include <QTest>

#include <cmath>

#include "core/backends/cpu/cpu_backend.h"
#include "core/backends/cpu/vector_kernels.h"
#include "core/backends/opencl/opencl_backend.h"
#include "core/backends/opencl/platforms.h"
#include "core/method/events/calibrate.h"
#include "tests/molecules/specimen.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

/// Has every fault that changes the search: flicker, shaking, a blank frame, and in floats, values that are no numbers.
Specimen awkward(int width, int height, SampleType type) {
  const auto spoil = [type](int frame, std::vector<double>& counts, std::mt19937& random) {
    for (double& count : counts) count = frame == 17 ? 0 : count - (type == SampleType::Int16 ? 160 : 90);
    if (type == SampleType::Float32 && frame % 7 == 3) counts[random() % counts.size()] = frame % 2 ? NAN : INFINITY;
  };
  return {width, height, 40, width * height / 40, true, 0, 1000, 1.3, 1, 15, 0.04, 0.08, {}, type, spoil};
}

}  // namespace

class EverywhereTest : public QObject {
  Q_OBJECT

  opencl::BackendFactory factory_;

  void compareWithReference(Backend& backend) {
    for (const Specimen& specimen :
         {awkward(11, 13, SampleType::UInt16), awkward(270, 30, SampleType::UInt16), awkward(41, 50, SampleType::UInt8),
          awkward(33, 27, SampleType::Int16), awkward(50, 37, SampleType::Float32)}) {
      const auto movie = record(specimen).movie;
      Calibration calibration = calibrate(*movie, 1.3, findCandidates);
      Footage footage(*movie);
      footage.slideTo({0, specimen.frames});
      footage.examine(calibration);
      Timing timing;
      backend.prepare(movie->shape(), timing);
      for (const auto& [width, direction, frames] : {std::tuple(0.7F, Direction::Rising, FrameRange{30, 9}),
                                                     {1.3F, Direction::Both, {0, 39}},
                                                     {1.6F, Direction::Falling, {15, 1}},
                                                     {5.0F, Direction::Both, {3, 8}}}) {
        calibration.width = width;
        const CandidateSearch search(calibration, 1, direction);  // So low that noise overflows the first list.
        const std::vector<Candidate> expected = findCandidates(search, footage, frames);
        QVERIFY(!expected.empty() || specimen.width < 20);
        QVERIFY(backend.findCandidates(search, footage, frames, nullptr, timing) == expected);
      }
    }
  }

 private slots:
  void eachInstructionSetFindsTheCandidatesOfTheReference() {
    const QStringList sets = cpu::instructionSets();
    for (const QString& set : sets) {
      cpu::useInstructionSet(set);
      CpuBackend backend;
      compareWithReference(backend);
    }
    cpu::useInstructionSet(sets.front());
  }

  void eachOpenClDeviceFindsTheSame() {
    const std::vector<DeviceInfo> devices = opencl::listDevices();
    if (devices.empty()) QSKIP("There is no OpenCL device.");
    // Large enough for a small device to do it in bands of rows.
    const auto movie = record({.width = 330, .height = 210, .frames = 45, .molecules = 900, .shake = 0.05}).movie;
    Engine builtIn(std::make_unique<CpuBackend>());
    const Census expected(builtIn, movie);
    for (const DeviceInfo& device : devices) {
      compareWithReference(*factory_.create(device, {}));
      Engine engine(factory_.create(device, {}), {.keepResident = true});
      QVERIFY(Census(engine, movie).events == expected.events);
      const Census again(engine, movie);
      QVERIFY(again.report.wasResident && again.events == expected.events);
    }
  }

  void rangesBudgetsAndRegionsGiveTheRowsOfTheWholeRun() {
    Specimen specimen = awkward(48, 48, SampleType::UInt16);
    specimen.frames = 90;
    specimen.molecules = 700;
    specimen.bleaches = false;
    const auto movie = std::make_shared<FileLike>(record(specimen).movie);
    const Settings settings{.direction = Direction::Both, .sigma = 3.5};
    Engine reference(std::make_unique<ReferenceBackend>());
    const std::vector<Event> whole = Census(reference, movie, settings).events;
    QVERIFY(whole.size() > 700);
    const auto only = [&](auto&& keeps) {
      std::vector<Event> kept;
      std::ranges::copy_if(whole, std::back_inserter(kept), keeps);
      return kept;
    };
    for (const std::uint64_t budget : {1, 200'000, 400'000, 100'000'000}) {
      Engine engine(std::make_unique<CpuBackend>(), {.memoryBudget = budget});
      QVERIFY(Census(engine, movie, settings).events == whole);
      for (int first = 0; first < 89; first += budget == 1 ? 1 : 11) {
        const FrameRange range{first, std::min(1 + first % 13, 89 - first)};
        QVERIFY(Census(engine, movie, settings, range).events ==
                only([&](const Event& event) { return event.frame >= range.first && event.frame < range.end(); }));
      }
      Settings cropped = settings;
      const Region region = cropped.region.emplace(Region{20, 3, 11, 15});
      QVERIFY(Census(engine, movie, cropped).events == only([&](const Event& event) {
                return region.contains(static_cast<int>(event.x), static_cast<int>(event.y));
              }));
    }
  }

  void aSmallBudgetReadsNoFrameMoreOften() {
    const auto movie = std::make_shared<FileLike>(record({.width = 32, .height = 32, .frames = 400}).movie);
    Engine engine(std::make_unique<CpuBackend>(), {.memoryBudget = 90'000});
    const Census calibrating(engine, movie);
    movie->reads = 0;
    QVERIFY(Census(engine, movie).events == calibrating.events);
    QCOMPARE(movie->reads, 400);
  }
};

QTEST_GUILESS_MAIN(EverywhereTest)
#include "everywhere_test.moc"
