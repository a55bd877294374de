// However a movie is cut into chunks, kept, interrupted or squeezed, each frame arrives once and is right.
#include <QTest>

#include <future>

#include "core/base/parallel.h"
#include "core/engine/feeds.h"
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

/// Checks that every frame of each chunk, with its margin, lies in the slot that is promised.
class MarginChecker final : public ChunkConsumer {
 public:
  MarginChecker(const FrameSource& movie, FrameRange results, int lag) : movie_(movie), left_(results), lag_(lag) {}

  [[nodiscard]] FrameRange remaining() const override { return left_; }
  [[nodiscard]] int lag() const override { return lag_; }
  [[nodiscard]] Margin margin() const override { return {3, 5}; }
  void consume(const Chunk& chunk, const Pairs& pairs) override {
    const int first = std::max(0, left_.first - 3);
    const int end = std::min(movie_.frameCount(), chunk.results.end() + lag_ + 5);
    for (int frame = first; frame < end; ++frame) {
      const HostPair pair({pairs.store, pairs.shape, pairs.range, 0}, pairs.range.first + frame - left_.first);
      if (!std::ranges::equal(std::span(pair.earlier, pairs.shape.bytes()), movie_.frame(frame).bytes)) ++misplaced;
    }
    left_ = {chunk.results.end(), left_.count - chunk.results.count};
  }

  int misplaced = 0;

 private:
  const FrameSource& movie_;
  FrameRange left_;
  int lag_;
};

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
      const Settings settings{.lag = lag, .sigma = 1};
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
         {Settings{.mask = Mask::parse("box3"), .sigma = 2}, Settings{.lag = 2, .threshold = 1},
          Settings{.lag = 2, .threshold = 1, .region = Region{3, 3, 9, 9}}}) {
      QVERIFY(resultsOf(engine, file_, changed) == referenceResults(movie_, changed));
    }
    QCOMPARE(file_->reads, 0);
  }

  void aChunkBringsTheFramesAroundIt() {
    CpuBackend backend;
    MovieCache movie(file_);
    Timing timing;
    for (const int lag : {0, 1, 9}) {
      for (const FrameRange results : {FrameRange{0, 40 - lag}, FrameRange{2, 20}}) {
        for (const int perChunk : {0, 1, 4, 40}) {
          MarginChecker checker(*movie_, results, lag);
          if (perChunk == 0) ResidentFeed(backend, movie).feed(checker, timing);
          if (perChunk > 0) StreamedFeed(backend, movie).feed(checker, perChunk, timing);
          QCOMPARE(checker.remaining().count, 0);
          QCOMPARE(checker.misplaced, 0);
        }
      }
    }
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
