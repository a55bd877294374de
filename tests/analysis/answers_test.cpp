// The answers of simulated tables: right, with honest errors, and empty where the table cannot give them.
#include <QTest>

#include "core/analysis/counts.h"
#include "core/analysis/lifetime.h"
#include "core/analysis/off_time.h"
#include "core/analysis/ring_correlation.h"
#include "core/analysis/statistics.h"
#include "core/analysis/unseen_gaps.h"
#include "core/base/error.h"
#include "core/model/event_filter.h"
#include "tests/analysis/tables.h"

using namespace framepeak;
using namespace framepeak::test;

Q_DECLARE_METATYPE(TableRecipe)

namespace {

constexpr int kRuns = 200;

Experiment experimentOf(const TableRecipe& recipe, int seed = 1) {
  return Experiment(simulateTable(recipe, seed));
}

void requireHonest(double truth, const TableRecipe& recipe,
                   const std::function<Estimate(const Experiment&)>& estimate) {
  const Honesty honesty = honestyOf(truth, kRuns, [&](int seed) { return estimate(experimentOf(recipe, seed)); });
  qInfo() << honesty.text();
  QVERIFY(honesty.holds());
  QVERIFY(std::abs(honesty.mean / truth - 1) < 0.04);
}

bool isEmptyBecause(const Estimate& estimate, const char* reason) {
  return !estimate.value && estimate.note.contains(reason);
}

}  // namespace

class AnswersTest : public QObject {
  Q_OBJECT

 private slots:
  void lifetimesAreHonest_data() {
    QTest::addColumn<TableRecipe>("recipe");
    QTest::newRow("plain") << TableRecipe{.sites = 300, .frames = 300, .life = 80};
    QTest::newRow("many outlive the movie") << TableRecipe{.sites = 900, .frames = 300, .life = 250};
    QTest::newRow("dark start") << TableRecipe{.sites = 300, .frames = 300, .life = 50, .dark = 27.4, .noise = 10};
    QTest::newRow("quick, in a long movie") << TableRecipe{.sites = 300, .frames = 20000, .life = 8, .noise = 30};
    QTest::newRow("double steps") << TableRecipe{.sites = 60, .frames = 300, .dyes = 6, .life = 25};
    QTest::newRow("blinking") << TableRecipe{.sites = 100, .frames = 2000, .life = 300, .on = 3, .off = 50};
  }
  void lifetimesAreHonest() {
    QFETCH(TableRecipe, recipe);
    requireHonest(recipe.life, recipe, lifetimeOf);
  }

  void aSteadyRateOfOtherEventsDoesNotLengthenTheLifetime() {
    const Honesty honesty = honestyOf(40, kRuns, [](int seed) {
      std::vector<Event> table = simulateTable({.sites = 400, .frames = 600, .life = 40}, seed);
      for (const Event& event :
           simulateTable({.sites = 30, .pitch = 0, .frames = 600, .on = 5, .off = 600}, -seed - 1)) {
        table.insert(std::ranges::upper_bound(table, event.frame, {}, &Event::frame), event);
      }
      return lifetimeOf(Experiment(table));
    });
    QVERIFY2(honesty.holds(), honesty.text());
  }

  void onAndOffTimesAreHonest_data() {
    QTest::addColumn<TableRecipe>("recipe");
    QTest::newRow("plain") << TableRecipe{.sites = 36, .frames = 1000, .on = 4, .off = 60, .noise = 10};
    QTest::newRow("short flashes") << TableRecipe{.on = 1, .off = 100};
    QTest::newRow("dim, so that a third are missed") << TableRecipe{.on = 4, .off = 60, .shortest = 1.6};
    QTest::newRow("mostly too long to follow") << TableRecipe{.on = 25, .off = 200};
    QTest::newRow("few flashes a site") << TableRecipe{.sites = 200, .on = 4, .off = 500};
    QTest::newRow("short gaps are missed")
        << TableRecipe{.sites = 16, .frames = 600, .on = 4, .off = 30, .briefest = 1.4};
    QTest::newRow("sites bleach") << TableRecipe{.sites = 100, .life = 500, .on = 4, .off = 60};
  }
  void onAndOffTimesAreHonest() {
    QFETCH(TableRecipe, recipe);
    const auto timesOf = [](const Experiment& each) {
      const OnTime seen = onTimeOf(each);
      std::pair times(seen.estimate, offTimeOf(each, seen));
      if (seen.shortest > 0 && times.second.value) allowForUnseenGaps(each, times.first, times.second);
      return times;
    };
    requireHonest(recipe.on, recipe, [&](const Experiment& each) { return timesOf(each).first; });
    // A bleached site's last wait is cut short, so the waits that end are those of a quicker clock.
    const double off = 1 / (1 / recipe.off + 1 / recipe.life);
    requireHonest(off, recipe, [&](const Experiment& each) { return timesOf(each).second; });
  }

  void unseenGapsDoNotLengthenTheTimes() {
    const Answers answers = answersOf(experimentOf({.on = 4, .off = 10, .briefest = 1.4}), {});
    QVERIFY(std::abs(answerTo(Quantity::OnTime, answers).value.value_or(0) / 4 - 1) < 0.1);
    QVERIFY(std::abs(answerTo(Quantity::OffTime, answers).value.value_or(0) / 10 - 1) < 0.07);
    QVERIFY(answerTo(Quantity::OffTime, answers).note.contains("too short to see"));
  }

  void flashesOfOneLengthGetTheirPlainMean() {
    std::vector<Event> table = simulateTable({.on = 4}, 1);
    for (Event& event : table) event.detections = 6;
    const Estimate on = onTimeOf(Experiment(table)).estimate;
    QVERIFY(on.note.contains("not exponential"));
    QCOMPARE(on.value.value_or(0), 5.5);
  }

  void theEndOfAHumpIsNotTakenForAnExponential() {
    // From 1 to 4 frames, and a thin tail of flashes that met.
    std::vector<Event> table = simulateTable({.on = 4}, 1);
    Luck luck(2);
    for (Event& event : table) {
      event.significance = 30;
      event.detections = 1 + static_cast<int>(4 * luck.uniform());
      while (event.detections >= 4 && luck.uniform() < 0.15) ++event.detections;
    }
    const Estimate on = onTimeOf(Experiment(table)).estimate;
    QVERIFY(on.note.contains("not exponential") && std::abs(on.value.value_or(0) - 2.5) < on.error.value_or(0));
  }

  void theIntensityIsHonest() { requireHonest(kIntensity, {.sites = 25, .on = 3, .spread = 0.3}, medianIntensity); }

  void dyesAreCountedThoughTwoGoAtOnce() {
    const Experiment hexamers = experimentOf({.sites = 144, .frames = 700, .dyes = 6, .life = 50, .noise = 20});
    QVERIFY(!hexamers.blinks);
    QCOMPARE(hexamers.map.sites.size(), 144U);
    QVERIFY(std::ranges::count(hexamers.dyes, 2) > 10);
    QVERIFY(std::ranges::count(hexamers.map.sites, 6, &EventSite::events) > 120);  // 1 in 9 loses a dye at once.
  }

  void brightDyesAreNotTakenForTwo() {
    const Experiment monomers = experimentOf({.sites = 1000, .life = 100, .spread = 0.4});
    QVERIFY(std::abs(eventsPerSite(monomers).value.value_or(0) - 1) < 0.015);
  }

  void eventsPerSiteAreHonest() {
    // Each of the four dyes bleaches from the second frame to the last but one with this chance.
    const double seen = std::exp(-1. / 200) - std::exp(-299. / 200);
    requireHonest(4 * seen / (1 - std::pow(1 - seen, 4)), {.sites = 100, .frames = 300, .dyes = 4, .life = 200},
                  eventsPerSite);
  }

  void straysMakeNoSites() {
    std::vector<Event> table = simulateTable({.on = 4, .off = 60, .noise = 30}, 1);
    for (Event& event : table) event.intensity = kIntensity;
    QCOMPARE(siteCount(Experiment(table)).value.value_or(0), 64);
  }

  void theResolutionIsHonest() {
    constexpr int kFewRuns = 15;
    // The halves agree by 1/7 where their signal is a sixth of their noise. It falls with the uncertainty u as
    // exp(-(2 pi q u)^2), from n for points of n events a half, and from n / (pi q) for lines of n a pixel.
    const auto periodFor = [](double uncertainty, const std::function<double(double)>& signal) {
      double q = 0.1;
      while (signal(q) * std::exp(-squared(2 * M_PI * q * uncertainty)) > 1. / 6) q *= 1.001;
      return 1 / q;
    };
    double within = 0;
    for (const auto& scene :
         {std::pair(TableRecipe{.sites = 3000, .pitch = 0, .life = 300, .uncertainty = 0.15},
                    periodFor(0.15, [](double q) { return 1490. / 858 / (M_PI * q); })),
          std::pair(TableRecipe{.on = 25, .off = 40}, periodFor(0.08, [](double) { return 11.5; }))}) {
      const Honesty honesty =
          honestyOf(scene.second, kFewRuns, [&](int seed) { return resolutionOf(experimentOf(scene.first, seed)); });
      qInfo() << honesty.text() << "for" << scene.second;
      QVERIFY(honesty.given == 1 && std::abs(honesty.mean / scene.second - 1) < 0.04);
      within += honesty.within / 2;
    }
    QVERIFY(within > 0.5 && within < 0.87);
  }

  void burstsOfBlinksDoNotFeignAResolution() {
    std::vector<Event> once = simulateTable({.sites = 1500, .pitch = 0, .frames = 4000, .on = 2, .off = 4000}, 1);
    std::vector<Event> bursts;
    for (Event event : once) {
      for (int blink = 0; blink < 4; ++blink, event.frame += 6) bursts.push_back(event);
    }
    std::ranges::stable_sort(bursts, {}, &Event::frame);
    QVERIFY(resolutionOf(Experiment(bursts)).value.value_or(0) >
            0.9 * resolutionOf(Experiment(once)).value.value_or(1e9));
  }

  void whatATableCannotGiveIsEmptyWithItsReason() {
    int lifetimes = 0;
    for (int seed = 0; seed < kRuns; ++seed)
      lifetimes += lifetimeOf(experimentOf({.sites = 16, .on = 4}, seed)).value.has_value();
    QVERIFY(lifetimes <= 1);
    QVERIFY(isEmptyBecause(lifetimeOf(experimentOf({.on = 4})), "nothing bleaches"));
    QVERIFY(isEmptyBecause(lifetimeOf(experimentOf({.sites = 5, .life = 50})), "too few"));
    QVERIFY(isEmptyBecause(onTimeOf(experimentOf({.life = 50})).estimate, "do not blink"));

    const Experiment crowd = experimentOf({.sites = 3000, .pitch = 0, .on = 3, .off = 1500});
    QVERIFY(isEmptyBecause(siteCount(crowd), "overlap"));
    QVERIFY(isEmptyBecause(eventsPerSite(crowd), "overlap"));
    QVERIFY(isEmptyBecause(offTimeOf(crowd, onTimeOf(crowd)), "overlap"));
    const Experiment rare = experimentOf({.sites = 2000, .on = 3, .off = 15000});
    QVERIFY(isEmptyBecause(offTimeOf(rare, onTimeOf(rare)), "second time"));

    Luck luck(1);
    std::vector<Event> scattered = simulateTable({.sites = 600, .life = 100}, 1);
    for (Event& event : scattered) {
      event.x = static_cast<float>(150 * luck.uniform());
      event.y = static_cast<float>(150 * luck.uniform());
    }
    QVERIFY(isEmptyBecause(resolutionOf(Experiment(scattered)), "no clear structure"));
  }

  void everyAnswerOfAnOddTableIsANumberOrHasAReason() {
    const Event event{.frame = 3, .x = 5, .y = 5, .width = 1, .intensity = 9, .detections = 4};
    Event rising = event;
    rising.rises = true;
    for (const auto& table :
         {std::vector<Event>(), std::vector(1, event), std::vector(200, event), std::vector(20, rising)}) {
      for (const Answer& answer : answersOf(Experiment(table), {})) {
        QVERIFY(answer.value ? std::isfinite(*answer.value + answer.error.value_or(0)) : !answer.note.isEmpty());
      }
    }
  }

  void answersAreInTheUsersUnits() {
    const Experiment experiment = experimentOf({.on = 4, .off = 60});
    const Answers plain = answersOf(experiment, {});
    const Answers real = answersOf(experiment, {.pixelSizeNm = 100, .frameIntervalSeconds = 0.02, .gain = 2});
    for (const auto& [quantity, factor, unit] : {std::tuple(Quantity::Intensity, 0.5, "photon"),
                                                 {Quantity::OffTime, 0.02, "s"},
                                                 {Quantity::Resolution, 100, "nm"}}) {
      const auto i = static_cast<int>(quantity);
      QCOMPARE(real[i].value.value_or(0), factor * plain[i].value.value_or(1));
      QCOMPARE(real[i].error.value_or(0), factor * plain[i].error.value_or(1));
      QCOMPARE(real[i].unit, unit);
    }
  }

  void aFilterKeepsWhatTheTableShowsWithinItsBounds() {
    const EventFilter filter = EventFilter::parse({"intensity=600:", "uncertainty=:8"});
    QCOMPARE(EventFilter::parse(filter.texts()), filter);
    const Units units{.pixelSizeNm = 100, .gain = 2};
    QVERIFY(filter.keeps({.intensity = 1199.9995F, .uncertainty = 0.0800002F}, units));
    QVERIFY(!filter.keeps({.intensity = 1199.99F}, units));
    QVERIFY(!filter.keeps({.intensity = 1300, .uncertainty = 0.08001F}, units));
    for (const char* bad :
         {"intensity", "intensity=5", "intensity=:", "photons=1:", "x=2:1", "x=1,5:", "x=nan:", "x=1:2:3"}) {
      QVERIFY_THROWS_EXCEPTION(Error, (void)EventFilter::parse({bad}));
    }
  }
};

QTEST_GUILESS_MAIN(AnswersTest)
#include "answers_test.moc"
