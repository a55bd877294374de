// However a movie is cut into chunks, kept, interrupted or squeezed, each frame arrives once and is right.
#include <QTest>

#include <future>

#include "core/base/parallel.h"
#include "core/engine/movie_cache.h"
#include "core/engine/preview.h"
#include "tests/conformance/cases.h"
#include "tests/engine/stand_in.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

const FrameShape kShape{37, 21, SampleType::UInt16};

Engine engineWith(StandInDevice::Faults faults, EngineOptions options = {}) {
  const DeviceInfo gpu{.id = "opencl:0.0", .name = "Stand-in", .type = DeviceType::DiscreteGpu};
  return Engine(std::make_unique<StandInDevice>(gpu, faults), options);
}

EngineOptions chunksOf(int frames) {
  return {.memoryBudget = 4 * kShape.bytes() * frames};
}

}  // namespace

class EngineTest : public QObject {
  Q_OBJECT

  std::shared_ptr<const FrameSource> movie_ = denseMovie(kShape, 40);
  std::shared_ptr<FileLike> file_;
  const Settings settings_{.sigma = 1};
  const std::vector<Kept> expected_ = referenceResults(movie_, settings_);

 private slots:
  void init() { file_ = std::make_shared<FileLike>(movie_); }

  void chunkSeamsChangeNothing() {
    for (const int lag : {0, 1, 2, 7, 39}) {
      const Settings settings{.sigma = 1, .maxima = {.lag = lag}};
      const auto expected = referenceResults(movie_, settings);
      QVERIFY(!expected.front().maxima.empty());
      for (const int frames : {0, 2, 3, 8, 39, 41}) {
        Engine engine = engineWith({}, chunksOf(frames));
        QVERIFY2(resultsOf(engine, file_, settings) == expected, qPrintable(QString("%1, %2").arg(lag).arg(frames)));
      }
    }
  }

  void aRangeIsThatPartOfTheWholeRun() {
    Engine engine = engineWith({}, chunksOf(4));
    QVERIFY(resultsOf(engine, file_, settings_, {true, true, true}, FrameRange{30, 9}) ==
            std::vector(expected_.begin() + 30, expected_.end()));
    QVERIFY_THROWS_EXCEPTION(Error, engine.run(settings_, FrameRange{30, 10}, {}));
  }

  void aResidentMovieIsReadOnce() {
    Engine engine = engineWith({}, {.keepResident = true});
    QVERIFY(resultsOf(engine, file_, settings_) == expected_);
    QVERIFY(engine.isResident());
    file_->reads = 0;
    for (const Settings& changed :
         {Settings{.sigma = 2, .maxima = {.mask = Mask::parse("box3")}}, Settings{.maxima = {.lag = 2, .threshold = 1}},
          Settings{.region = Region{3, 3, 9, 9}, .maxima = {.lag = 2, .threshold = 1}}}) {
      QVERIFY(resultsOf(engine, file_, changed) == referenceResults(movie_, changed));
    }
    QCOMPARE(file_->reads, 0);
  }

  void enginesOnOneCacheReadEachFrameOnce() {
    const auto cache = std::make_shared<MovieCache>(file_, 1 << 20);
    for (int turn = 0; turn < 2; ++turn) {
      Engine engine(std::make_unique<CpuBackend>());
      engine.openCached(cache);
      QVERIFY(makePreview(engine, settings_, 7).maxima == expected_[7].maxima);
      QVERIFY(resultsOf(engine, file_, settings_) == expected_);
      QVERIFY(engine.isResident());
    }
    QCOMPARE(file_->reads, 40);
  }

  void aSmallCacheKeepsOnlyTheLatestFrames() {
    const auto cache = std::make_shared<MovieCache>(file_, 5 * kShape.bytes());
    Engine engine = engineWith({});
    engine.openCached(cache);
    QVERIFY(resultsOf(engine, file_, settings_) == expected_);
    QVERIFY(cache->inMemory().empty());
    QVERIFY(makePreview(engine, settings_, 3).maxima == expected_[3].maxima);
    file_->reads = 0;
    QVERIFY(makePreview(engine, {.sigma = 2}, 3).maxima.size() < expected_[3].maxima.size());
    QCOMPARE(file_->reads, 0);
  }

  void shortOfMemoryARunShrinksItsChunks() {
    for (const StandInDevice::Faults faults :
         {StandInDevice::Faults{.mostFrames = 3}, {.failingCall = 1}, {.mostFrames = 12, .failingCall = 3}}) {
      for (const bool keepResident : {false, true}) {
        Engine engine = engineWith(faults, {.keepResident = keepResident});
        QVERIFY(resultsOf(engine, file_, settings_) == expected_);
      }
    }
    Engine tight = engineWith({.mostFrames = 3});
    tight.open(file_);
    QVERIFY(tight.run(settings_, {}, {}).notes.join("").contains("short of memory"));
    Engine hopeless = engineWith({.mostFrames = 1});
    QVERIFY_THROWS_EXCEPTION(Error, resultsOf(hopeless, file_, settings_));
  }

  void aCancelledRunStopsAndTheNextIsWhole() {
    for (const bool keepResident : {false, true}) {
      Engine engine = engineWith({}, {chunksOf(5).memoryBudget, keepResident});
      engine.open(file_);
      std::stop_source stop;
      Keeper keeper;
      const auto error = errorFrom([&] {
        engine.run(settings_, {}, {&keeper}, {stop.get_token(), [&](int, int) { stop.request_stop(); }});
      });
      QVERIFY(error && error->kind() == Error::Kind::Cancelled);
      QVERIFY(keeper.frames.size() < expected_.size());
      QVERIFY(resultsOf(engine, file_, settings_) == expected_);
    }
  }

  void previewsAndWholeRunsShareTheCores() {
    auto whole = std::async(std::launch::async, [this] {
      const GivingWay politely([] { std::this_thread::yield(); });
      Engine engine = engineWith({}, chunksOf(3));
      return resultsOf(engine, file_, settings_);
    });
    Engine engine(std::make_unique<CpuBackend>());
    engine.open(file_);
    for (const Kept& frame : expected_) QVERIFY(makePreview(engine, settings_, frame.frame).maxima == frame.maxima);
    QVERIFY(whole.get() == expected_);
  }

  void aFailureOnAnyThreadReachesTheCaller() {
    const auto error = errorFrom([] {
      parallelFor(100, [](int index) {
        if (index == 57) throw Error("Frame 58 is damaged.");
      });
    });
    QCOMPARE(error ? error->message() : "", "Frame 58 is damaged.");
  }
};

QTEST_GUILESS_MAIN(EngineTest)
#include "engine_test.moc"
