// Whether default settings find what really happened. Each test prints its figure for docs/method.md.
#include <QTest>

#include "core/backends/cpu/cpu_backend.h"
#include "core/base/parallel.h"
#include "core/input/movie.h"
#include "core/model/summed_map.h"
#include "tests/accuracy/simulator.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

const Scene kSparse{.emitters = 300,
                    .shareLit = 0.04,
                    .chanceToGoDark = 0.3,
                    .photons = 600,
                    .background = [](double x, double, double) { return 5 + 15 * x; },
                    .gain = 2,
                    .offset = 100};
const Scene kDense{.emitters = 4000,
                   .shareLit = 0.2,
                   .chanceToGoDark = 0.01,
                   .photons = 600,
                   .background = kSparse.background,
                   .gain = 0.5,
                   .offset = 400};
const Scene kUneven{
    .emitters = 300,
    .shareLit = 0.04,
    .chanceToGoDark = 0.3,
    .photons = 1500,
    .background = [](double x, double y, double time) { return 10 + 590 * std::exp(-6 * (x * x + y * y) - time); },
    .gain = 12,
    .offset = 1000};
const Scene kDim{.emitters = 300,
                 .shareLit = 0.04,
                 .chanceToGoDark = 0.3,
                 .photons = 250,
                 .background = [](double x, double y, double) { return 5 + 35 * x * y; },
                 .gain = 1,
                 .offset = 20};

std::vector<Kept> run(const std::shared_ptr<const FrameSource>& movie, const Settings& settings = {}) {
  Engine engine(std::make_unique<CpuBackend>());
  return resultsOf(engine, movie, settings, {.offsets = true, .rms = true});
}

std::size_t countOf(const std::vector<Kept>& frames) {
  std::size_t count = 0;
  for (const Kept& frame : frames) count += frame.maxima.size();
  return count;
}

struct Score {
  double jaccard;
  double rmsError;  ///< The distance between matched positions, in pixels.
};

/// Each maximum takes the nearest event within 2 pixels that is still free.
Score scoreOf(Simulation simulation) {
  const auto frames = run(simulation.movie);
  double matched = 0;
  double missed = 0;
  double squares = 0;
  for (const Kept& frame : frames) {
    auto& events = simulation.events[frame.frame];
    for (std::size_t i = 0; i < frame.maxima.size(); ++i) {
      const auto distance = [&](Position event) {
        return std::hypot(frame.maxima[i].x + frame.offsets[i].x - event.x,
                          frame.maxima[i].y + frame.offsets[i].y - event.y);
      };
      const auto nearest = std::ranges::min_element(events, {}, distance);
      if (nearest == events.end() || distance(*nearest) > 2) continue;
      ++matched;
      squares += std::pow(distance(*nearest), 2);
      events.erase(nearest);
    }
    missed += static_cast<double>(events.size());
  }
  return {matched / (static_cast<double>(countOf(frames)) + missed), std::sqrt(squares / matched)};
}

/// One movie has only some hundred events, so a figure is the mean of several.
Score meanScoreOf(const Scene& scene) {
  std::array<Score, 8> scores{};
  parallelFor(scores.size(), [&](int i) { scores[i] = scoreOf(simulate(scene, i + 1)); });
  Score mean{};
  for (const Score& score : scores) {
    mean.jaccard += score.jaccard / scores.size();
    mean.rmsError += score.rmsError / scores.size();
  }
  return mean;
}

}  // namespace

Q_DECLARE_METATYPE(Scene)

class AccuracyTest : public QObject {
  Q_OBJECT

 private slots:
  void defaultSettingsFindTheEvents_data() {
    QTest::addColumn<Scene>("scene");
    QTest::addColumn<double>("least");
    QTest::newRow("sparse") << kSparse << 0.98;
    QTest::newRow("dense") << kDense << 0.94;
    QTest::newRow("uneven") << kUneven << 0.98;
    QTest::newRow("dim") << kDim << 0.94;
  }

  void defaultSettingsFindTheEvents() {
    QFETCH(Scene, scene);
    QFETCH(double, least);
    const double jaccard = meanScoreOf(scene).jaccard;
    qInfo("Jaccard index %.3f", jaccard);
    QVERIFY(jaccard >= least);
  }

  void spotsThatStayLitAreNotEvents() {
    Scene bleaching = kSparse;
    bleaching.photons = 3000;
    bleaching.shareLit = 0.5;
    bleaching.chanceToGoDark = 0.003;
    const double jaccard = meanScoreOf(bleaching).jaccard;
    qInfo("Jaccard index %.3f", jaccard);
    QVERIFY(jaccard >= 0.94);
  }

  void positionsAreFinerThanAPixel() {
    const double error = meanScoreOf(kSparse).rmsError;
    qInfo("RMS error %.3f px", error);
    QVERIFY(error <= 0.21);
  }

  void pureNoiseOnASteepGradientRarelyFires_data() {
    QTest::addColumn<int>("side");
    QTest::newRow("128 pixels wide") << 128;
    QTest::newRow("16 pixels wide, so mostly border") << 16;
  }

  void pureNoiseOnASteepGradientRarelyFires() {
    QFETCH(int, side);
    constexpr int kMillions = 10;
    const Scene scene{.background = [](double x, double, double) { return 2 + 3000 * x * x; },
                      .readNoise = 0,
                      .side = side,
                      .frames = kMillions * 1'000'000 / (side * side)};
    const std::size_t found = countOf(run(simulate(scene, 1).movie));
    qInfo("%zu false maxima in %d million pixels", found, kMillions);
    QVERIFY(found <= kMillions);
  }

  void aMovieWithoutNoiseHasOnlyItsEvents() {
    const FrameShape shape{32, 32, SampleType::UInt8};
    std::vector<std::uint8_t> samples(shape.pixels() * 12);
    QCOMPARE(countOf(run(movieOf(shape, samples))), 0U);
    samples[shape.pixels() + 100] = 1;  // A stray count.
    samples[shape.pixels() * 2 + 500] = 90;
    for (int y = 0; y < 32; ++y) {
      for (int x = 0; x < 32; ++x) {
        samples[(4 * 32 + y) * 32 + x] = 200 * std::exp(-((x - 9) * (x - 9) + (y - 20) * (y - 20)) / 3.4);
      }
    }
    const auto frames = run(movieOf(shape, samples));
    QCOMPARE(countOf(frames), 2U);
    QCOMPARE(frames[2].maxima.size(), 1U);
    QCOMPARE(frames[4].maxima.size(), 1U);
  }

  void withLagZeroSpotsAreMeasuredFromTheirBackground() {
    Scene scene = kUneven;
    scene.frames = 40;
    scene.chanceToGoDark = 1;  // So that the events are all the spots.
    const Simulation simulation = simulate(scene, 1);
    double spots = 0;
    for (const auto& events : simulation.events) spots += static_cast<double>(events.size());
    auto frames = run(simulation.movie, {.maxima = {.lag = 0}});
    frames.pop_back();
    QVERIFY(std::abs(static_cast<double>(countOf(frames)) / spots - 1) < 0.05);
  }

  void aJumpOfTheWholeFrameShowsInItsFigures() {
    const Scene scene{.background = [](double, double, double time) { return time < 0.5 ? 200 : 20; }, .frames = 20};
    const auto frames = run(simulate(scene, 1).movie);
    QVERIFY(frames[9].rms > 5 * frames[8].rms);
    QVERIFY(frames[9].maxima.size() > 500);
    QVERIFY(countOf(frames) - frames[9].maxima.size() < 3);
  }

  /// The left stroke of the sample's P is two lines, at x = 57 and x = 59.
  void theSummedMapSeparatesLinesThatTheMeanFrameCannot() {
    constexpr int kZoom = 5;
    const auto movie = std::make_shared<MemorySource>(*openMovie({"sample:blinking"}), FrameRange{0, 1000});
    SummedMap map(movie->shape(), kZoom);
    Engine engine(std::make_unique<CpuBackend>());
    engine.open(movie);
    engine.run({}, {}, {&map});

    const auto* samples = reinterpret_cast<const std::uint16_t*>(movie->inMemory().data());
    std::array<double, 3> light{};
    std::array<double, 3> counted{};
    for (int i = 0; i < 3; ++i) {
      for (int y = 175; y < 188; ++y) {
        for (int t = 0; t < movie->frameCount(); ++t) light[i] += samples[(t * 256 + y) * 256 + 57 + i];
        for (int row = 0; row < kZoom; ++row) {
          counted[i] += map.counts()[(y * kZoom + row) * map.width() + (57 + i) * kZoom + kZoom / 2];
        }
      }
    }
    QVERIFY(light[1] > std::max(light[0], light[2]));
    QVERIFY(counted[1] < std::min(counted[0], counted[2]) / 3);
  }
};

QTEST_GUILESS_MAIN(AccuracyTest)
#include "accuracy_test.moc"
