// Whether the drift is what the stage did, and nothing where it did nothing.
#include <QTest>

#include <cmath>

#include "core/backends/cpu/cpu_backend.h"
#include "tests/molecules/specimen.h"

using namespace framepeak;
using namespace framepeak::test;

class DriftTest : public QObject {
  Q_OBJECT

  Engine engine_{std::make_unique<CpuBackend>()};
  const Settings withDrift_{.molecules = {.drift = true}};

 private slots:
  void theStagesPathIsRecovered_data() {
    QTest::addColumn<Specimen>("specimen");
    const auto blinking = [](int places, float pitch, const Microscope& stage) {
      return Specimen{
          .frames = 250, .molecules = 1500, .places = places, .pitch = pitch, .photons = 1500, .microscope = stage};
    };
    const auto bleaching = [](const Microscope& stage) {
      return Specimen{.frames = 250, .molecules = 100, .bleaches = true, .photons = 2000, .microscope = stage};
    };
    QTest::newRow("blinking") << blinking(150, 0, {.drift = {0.012F, -0.006F}});
    QTest::newRow("blinking on a grid") << blinking(0, 2, {.drift = {0.012F, -0.006F}});
    QTest::newRow("blinking, knocked") << blinking(150, 0, {.knock = {4, -3}, .knockFrame = 113});
    QTest::newRow("bleaching") << bleaching({.drift = {-0.008F, 0.004F}});
    QTest::newRow("bleaching, knocked") << bleaching({.drift = {0.004F, 0}, .knock = {-3, 7}, .knockFrame = 113});
  }

  void theStagesPathIsRecovered() {
    QFETCH(Specimen, specimen);
    const Census census(engine_, record(specimen).movie, withDrift_);
    for (int frame = 0; frame < 200; frame += 5) {
      const Microscope::Point real = specimen.microscope.placeOf({}, 0, frame);
      const double error = std::hypot(census.drift[frame].x - real.x, census.drift[frame].y - real.y);
      QVERIFY2(error < 0.15, qPrintable(QString("%1 pixels in frame %2").arg(error).arg(frame)));
    }
    QVERIFY(std::ranges::all_of(census.events,
                                [&](const Event& event) { return event.correction == census.drift[event.frame]; }));
  }

  void aKnockIsPlacedInAMovieThatIsOnlySampled() {
    const Specimen specimen{.width = 28,
                            .height = 28,
                            .frames = 9000,
                            .molecules = 5000,
                            .places = 12,
                            .microscope = {.knock = {2, -2}, .knockFrame = 4711}};
    const Census census(engine_, record(specimen).movie, withDrift_, FrameRange{4690, 40});
    QVERIFY(std::hypot(census.drift.front().x, census.drift.front().y) < 0.1);
    QVERIFY(std::hypot(census.drift.back().x - 2, census.drift.back().y + 2) < 0.1);
  }

  void withoutEvidenceThereIsNone() {
    const Census unrelated(engine_, record({.frames = 250, .molecules = 600}).movie, withDrift_);
    QVERIFY(unrelated.notes("drift could not be measured") && unrelated.drift.back() == Shift{});
    for (const bool bleaches : {false, true}) {
      const Census still(
          engine_, record({.molecules = bleaches ? 100 : 900, .bleaches = bleaches, .places = 100}).movie, withDrift_);
      QVERIFY(!still.notes("drift") && still.drift.back() == Shift{});
    }
  }
};

QTEST_GUILESS_MAIN(DriftTest)
#include "drift_test.moc"
