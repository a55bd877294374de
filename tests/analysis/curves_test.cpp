// Fits to what is not a table: a region's fading light, a profile's peaks and a site's steps.
#include <QTest>

#include "core/analysis/levels.h"
#include "core/analysis/light_decay.h"
#include "core/analysis/own_width.h"
#include "core/analysis/statistics.h"
#include "tests/analysis/tables.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

constexpr int kRuns = 200;

/// Molecules of brightness 1 on a level of 500, which bleach with a lifetime of 60 frames.
std::vector<double> fadingLight(int molecules, double noise, int darkFrames, int seed) {
  Luck luck(seed);
  std::vector<double> light(300, 500);
  for (int i = 0; i < molecules; ++i) {
    const double end = std::min<double>(darkFrames + luck.exponential(60), 300);
    for (int frame = darkFrames; frame < end; ++frame) ++light[frame];
  }
  for (double& value : light) value += noise * luck.normal();
  return light;
}

/// Counts across lines that are 20 wide at half height.
Curve countsAcross(const std::vector<double>& lines, int seed) {
  Luck luck(seed);
  Curve profile{.y = std::vector<double>(75)};
  for (int bin = 0; bin < 75; ++bin) profile.x.push_back(2 * bin + 1);
  for (const double line : lines) {
    for (int i = 0; i < 200; ++i) ++profile.y[static_cast<int>((line + 20 / 2.3548 * luck.normal()) / 2)];
  }
  return profile;
}

}  // namespace

class CurvesTest : public QObject {
  Q_OBJECT

 private slots:
  void aRegionsDecayIsHonest_data() {
    QTest::addColumn<int>("molecules");
    QTest::addColumn<double>("noise");
    QTest::addColumn<int>("darkFrames");
    QTest::newRow("the camera's noise rules") << 3000 << 300.0 << 0;
    QTest::newRow("the molecules' own chance rules") << 300 << 0.5 << 0;
    QTest::newRow("dark start") << 300 << 3.0 << 20;
  }
  void aRegionsDecayIsHonest() {
    QFETCH(int, molecules);
    QFETCH(double, noise);
    QFETCH(int, darkFrames);
    const Honesty honesty =
        honestyOf(60, kRuns, [=](int seed) { return decayOf(fadingLight(molecules, noise, darkFrames, seed)); });
    qInfo() << honesty.text();
    QVERIFY(honesty.holds());
  }

  void steadyLightHasNoDecay() {
    for (int seed = 0; seed < 50; ++seed) QVERIFY(!decayOf(fadingLight(0, 3, 0, seed)).value);
    QVERIFY(!decayOf(fadingLight(0, 0, 0, 1)).note.isEmpty());
    QVERIFY(!decayOf(std::vector<double>(100, NAN)).note.isEmpty());
  }

  void aLinesWidthIsHonest() {
    const Honesty honesty = honestyOf(20, kRuns, [](int seed) {
      const PeakFit fit = fitPeaks(countsAcross({70}, seed), Scatter::Counts);
      return fit.distance.value ? Estimate() : fit.width;
    });
    QVERIFY2(honesty.holds(), honesty.text());
  }

  void theDistanceOfTwoLinesIsHonest() {
    for (const double apart : {26, 50}) {
      const Honesty honesty = honestyOf(apart, kRuns, [=](int seed) {
        return fitPeaks(countsAcross({50, 50 + apart}, seed), Scatter::Counts).distance;
      });
      QVERIFY2(honesty.holds(), honesty.text());
    }
  }

  void aFilamentsOwnWidthIsHonest() {
    const auto ownWidth = [](double truth, int seed) {
      // Brief flashes are far less certain than the rest, and a twentieth of the events lie anywhere.
      Luck luck(seed);
      std::vector<Event> events(300);
      for (Event& event : events) {
        const double uncertainty = 0.04 / std::sqrt(std::max(luck.uniform(), 0.05));
        const double x = 1.5 + std::hypot(truth / kWidthAtHalfHeight, uncertainty) * luck.normal();
        event = {.x = static_cast<float>(luck.uniform() < 0.05 ? 3 * luck.uniform() : x),
                 .uncertainty = static_cast<float>(uncertainty)};
      }
      const EventProfile profile = profileOfEvents(events, {0, 0, 3, 0}, 1);
      Estimate width = ownWidthOf(profile, fitPeaks(profile.counts, Scatter::Counts));
      width.scale(3);
      return width;
    };
    const Honesty honesty = honestyOf(0.2, 200, [&](int seed) { return ownWidth(0.2, seed); });
    qInfo() << honesty.text();
    QVERIFY(honesty.holds() && std::abs(honesty.mean / 0.2 - 1) < 0.03);
    QVERIFY(honestyOf(0, 100, [&](int seed) { return ownWidth(0, seed); }).given < 0.06);
  }

  void aDipInAPictureIsFittedAndNoiseIsNot() {
    const auto widthOf = [](double depth, int seed) {
      Luck luck(seed);
      Curve profile;
      for (int x = 0; x < 30; ++x) {
        profile.x.push_back(x);
        profile.y.push_back(100 - depth * std::exp(-squared((x - 12.3) / 1.5) / 2) + 2 * luck.normal());
      }
      return fitPeaks(profile, Scatter::Even).width;
    };
    const Honesty dips = honestyOf(1.5 * 2.3548, kRuns, [&](int seed) { return widthOf(50, seed); });
    QVERIFY2(dips.holds(), dips.text());
    QVERIFY(honestyOf(1, kRuns, [&](int seed) { return widthOf(0, seed); }).given < 0.03);
  }

  void levelsStepAtEventsAndWhereAFlashBegins() {
    const std::vector<double> light{20, 20, 20, 10, 10, 10, 0, 0, 0, 0, 10, 10, 0, 0, 0, 10, 10};
    const std::vector<Event> events{
        {.frame = 2, .intensity = 10}, {.frame = 5, .intensity = 10}, {.frame = 11, .intensity = 10}};
    QCOMPARE(levelsOf(light, events), light);
  }
};

QTEST_GUILESS_MAIN(CurvesTest)
#include "curves_test.moc"
