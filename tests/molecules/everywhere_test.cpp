// One answer everywhere: holds every device to the scalar reference, and every range and budget to the whole run.
#include <QTest>

#include <cmath>

#include "core/backends/cpu/cpu_backend.h"
#include "core/backends/cpu/vector_kernels.h"
#include "core/backends/opencl/opencl_backend.h"
#include "core/backends/opencl/platforms.h"
#include "core/base/error.h"
#include "core/engine/movie_cache.h"
#include "core/method/molecules/block_stream.h"
#include "core/method/molecules/calibrate.h"
#include "core/method/molecules/host_explainer.h"
#include "tests/molecules/specimen.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

/// Has all that changes the kernels' way: a halo, flicker, shaking, a knock, a blank frame, saturation in 8 bits, and
/// in floats, values that are no numbers.
Specimen awkward(int width, int height, SampleType type, bool bleaches = true) {
  const auto spoil = [type](int frame, std::vector<float>& counts, std::mt19937& random) {
    for (float& count : counts) count = frame == 17 ? 0 : count - (type == SampleType::Int16 ? 160 : 90);
    if (type == SampleType::Float32 && frame % 7 == 3) counts[random() % counts.size()] = frame % 2 ? NAN : INFINITY;
  };
  return {
      .width = width,
      .height = height,
      .frames = 40,
      .molecules = width * height / 40,
      .bleaches = bleaches,
      .photons = 1500,
      .microscope = {.halo = bleaches ? 0 : 0.3F, .flicker = 0.04F, .shake = 0.08F, .knock = {2, 1}, .knockFrame = 30},
      .type = type,
      .spoil = spoil};
}

std::vector<Event> only(const std::vector<Event>& events, const std::function<bool(const Event&)>& keeps) {
  std::vector<Event> kept;
  std::ranges::copy_if(events, std::back_inserter(kept), keeps);
  return kept;
}

/// Takes several boxes in several batches at once, as a GPU does, but has memory for only so many.
class SmallDevice final : public Explainer {
 public:
  explicit SmallDevice(int mostBoxes) : mostBoxes_(mostBoxes) {}

  [[nodiscard]] BatchRoom roomFor(const lives::Method& /*method*/) const override { return {3, 2}; }
  [[nodiscard]] std::unique_ptr<BoxBatch> newBatch(const lives::Method& method, int boxes) override {
    if (boxes > mostBoxes_) throw Error("Full.", Error::Kind::OutOfMemory);
    return std::make_unique<Boxes>(method);
  }

 private:
  class Boxes final : public BoxBatch {
   public:
    explicit Boxes(const lives::Method& method) : method_(method) {}

    void add(const MovieBox& box, Timing& /*timing*/) override { boxes_.push_back(box); }
    [[nodiscard]] std::vector<lives::FinishedLife> explain(const std::stop_token& stop, Timing& /*timing*/) override {
      std::vector<lives::FinishedLife> all;
      for (int i = 0; i < std::ssize(boxes_); ++i) {
        for (const auto& found : HostExplainer().explain(boxes_[i], method_, lives::kRounds, stop))
          all.emplace_back(found).box = i;
      }
      return all;
    }

   private:
    lives::Method method_;
    std::vector<MovieBox> boxes_;
  };

  int mostBoxes_;
};

}  // namespace

class EverywhereTest : public QObject {
  Q_OBJECT

  const Settings both_{.direction = Direction::Both, .sigma = 4.3};
  /// Two tiles across and three blocks long.
  const std::shared_ptr<const FrameSource> long_ =
      record({.width = 300, .height = 14, .frames = 270, .molecules = 500}).movie;
  std::vector<std::pair<std::shared_ptr<const FrameSource>, std::vector<Event>>> expected_;

  void compareWithReference(Engine& engine) {
    if (expected_.empty()) {
      Engine reference(std::make_unique<ReferenceBackend>());
      for (const Specimen& specimen :
           {awkward(13, 12, SampleType::UInt16, false), awkward(41, 30, SampleType::UInt16, false),
            awkward(41, 50, SampleType::UInt8), awkward(33, 27, SampleType::Int16, false),
            awkward(50, 37, SampleType::Float32)}) {
        const auto movie = record(specimen).movie;
        expected_.emplace_back(movie, Census(reference, movie, both_).events);
        QVERIFY(!expected_.back().second.empty());
      }
    }
    for (const auto& [movie, events] : expected_) QVERIFY(Census(engine, movie, both_).events == events);
  }

 private slots:
  void eachInstructionSetFindsTheEventsOfTheReference() {
    const QStringList sets = cpu::instructionSets();
    for (const QString& set : sets) {
      cpu::useInstructionSet(set);
      Engine engine(std::make_unique<CpuBackend>());
      compareWithReference(engine);
    }
    cpu::useInstructionSet(sets.front());
  }

  void eachOpenClDeviceFindsTheSame() {
    const std::vector<DeviceInfo> devices = opencl::listDevices();
    if (devices.empty()) QSKIP("There is no OpenCL device.");
    Engine builtIn(std::make_unique<CpuBackend>());
    const std::vector<Event> expected = Census(builtIn, long_).events;
    for (const DeviceInfo& device : devices) {
      Engine engine(opencl::BackendFactory().create(device, {}));
      compareWithReference(engine);
      QVERIFY(Census(engine, long_).events == expected);
      Engine inShortLaunches(opencl::BackendFactory(2e7).create(device, {}));
      QVERIFY(Census(inShortLaunches, long_).events == expected);
    }
  }

  void rangesBudgetsAndRegionsGiveTheRowsOfTheWholeRun() {
    const auto movie = std::make_shared<FileLike>(long_);
    Engine roomy(std::make_unique<CpuBackend>());
    const std::vector<Event> whole = Census(roomy, movie, both_).events;
    QVERIFY(whole.size() > 800);
    Engine tight(std::make_unique<CpuBackend>(), {.memoryBudget = 1});
    QVERIFY(Census(tight, movie, both_).events == whole);
    for (const FrameRange range : {FrameRange{0, 1}, {127, 2}, {128, 128}, {268, 1}}) {
      QVERIFY(Census(roomy, movie, both_, range).events ==
              only(whole, [&](const Event& event) { return event.frame >= range.first && event.frame < range.end(); }));
    }
    for (const Region region : {Region{20, 3, 31, 8}, {130, 0, 40, 14}}) {
      Settings cropped = both_;
      cropped.region = region;
      QVERIFY(Census(roomy, movie, cropped).events == only(whole, [&](const Event& event) {
                return region.contains(static_cast<int>(event.x), static_cast<int>(event.y));
              }));
    }
  }

  void batchesOfAnySizeGiveTheSameBlocks() {
    const Calibration calibration = calibrate(*long_, {});
    const auto eventsOn = [&](Explainer&& device) {
      BlockStream stream(*long_, calibration, device, {{0, 1, 2}, tilesOf(long_->shape(), {0, 0, 300, 14})});
      std::vector<Event> events;
      Timing timing;
      for (int block = 0; block < 3; ++block) std::ranges::copy(stream.next(timing).events, std::back_inserter(events));
      return events;
    };
    const std::vector<Event> expected = eventsOn(HostExplainer());
    QVERIFY(!expected.empty() && eventsOn(SmallDevice(3)) == expected && eventsOn(SmallDevice(1)) == expected);
    QVERIFY_THROWS_EXCEPTION(Error, eventsOn(SmallDevice(0)));
  }

  void aRunReadsLittleMoreThanEachFrameOnce() {
    const auto movie =
        std::make_shared<FileLike>(record({.width = 16, .height = 16, .frames = 2000, .molecules = 30}).movie);
    Engine engine(std::make_unique<CpuBackend>());
    QVERIFY(!Census(engine, movie).events.empty());
    QVERIFY(movie->reads >= 2000 && movie->reads <= 2400);
  }

  void aNewThresholdOnlyPicksAmongTheEventsOfAnOpenMovie() {
    const auto movie = record({}).movie;
    Engine window(std::make_unique<CpuBackend>());
    window.openCached(std::make_shared<MovieCache>(movie, 1 << 30));
    QVERIFY(!Census(window, movie).report.wasRemembered);
    const Census again(window, movie, {.sigma = 25});
    QVERIFY(again.report.wasRemembered && again.report.timing.kernel == 0);
    Engine fresh(std::make_unique<CpuBackend>());
    QVERIFY(!again.events.empty() && again.events == Census(fresh, movie, {.sigma = 25}).events);
  }
};

QTEST_GUILESS_MAIN(EverywhereTest)
#include "everywhere_test.moc"
