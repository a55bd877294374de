// Whether default settings find the molecules that really switched, whatever the camera did to them.
#include "core/input/samples/molecules.h"

#include <QTest>

#include <cmath>
#include <numeric>

#include "core/backends/cpu/cpu_backend.h"
#include "core/input/movie.h"
#include "core/method/events/event_picture.h"
#include "core/model/summed_map.h"
#include "tests/molecules/specimen.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

using Counts = std::vector<double>;

void addNoisyPixels(int /*frame*/, Counts& counts, std::mt19937& random) {
  for (std::size_t i = 70; i < counts.size(); i += 331) counts[i] += std::normal_distribution(0.0, 50.0)(random);
}
void addCosmicRay(int frame, Counts& counts, std::mt19937& random) {
  if (frame % 4 == 0) counts[random() % counts.size()] += 4000;
}
void blankOneFrame(int frame, Counts& counts, std::mt19937& /*random*/) {
  if (frame == 70) std::ranges::fill(counts, 0);
}
void fillBorder(int frame, Counts& counts, std::mt19937& /*random*/) {
  for (int i = 0; i < std::ssize(counts); ++i) {
    if (i % 64 >= 64 - frame % 4 || i / 64 < frame % 3) counts[i] = 0;
  }
}
void clipBackground(int /*frame*/, Counts& counts, std::mt19937& /*random*/) {
  for (double& count : counts) count -= 138;
}
void saturateTwelveBits(int /*frame*/, Counts& counts, std::mt19937& /*random*/) {
  for (double& count : counts) count = std::min(count, 4095.0);
}
void makeTinyWithDeadPixel(int /*frame*/, Counts& counts, std::mt19937& /*random*/) {
  for (double& count : counts) count *= 1e-12;
  counts[200] = NAN;
}

/// Each frame of `movie` twice.
std::shared_ptr<const FrameSource> doubled(const FrameSource& movie, int frames) {
  std::vector<std::byte> bytes;
  for (int i = 0; i < frames; ++i) std::ranges::copy(movie.frame(i / 2).bytes, std::back_inserter(bytes));
  return std::make_shared<MemorySource>(movie.shape(), bytes);
}

}  // namespace

class MoleculesTest : public QObject {
  Q_OBJECT

  Engine engine_{std::make_unique<CpuBackend>()};

 private slots:
  void eachMoleculeIsFoundOnce_data() {
    QTest::addColumn<Specimen>("specimen");
    QTest::addColumn<double>("jaccard");
    QTest::addColumn<QString>("note");
    const auto row = [](const char* name, const Specimen& specimen, double jaccard, const char* note = "") {
      QTest::newRow(name) << specimen << jaccard << QString(note);
    };
    row("blinking", {}, 0.93);
    row("bright", {.photons = 20'000}, 0.93);
    row("dim", {.photons = 250}, 0.8);
    row("narrow", {.spotWidth = 0.8}, 0.93);
    row("wide", {.photons = 2000, .spotWidth = 2.8}, 0.85);
    row("oblong", {.photons = 5000, .spotWidth = 1.1, .stretch = 1.6}, 0.9);
    row("crowded", {.molecules = 2500}, 0.7);
    row("bleaching", {.bleaches = true, .photons = 300}, 0.88);
    row("flicker", {.bleaches = true, .photons = 4000, .flicker = 0.04}, 0.9, "flickers");
    row("shaking", {.bleaches = true, .photons = 4000, .shake = 0.06}, 0.9, "shakes");
    row("noisy pixels", {.spoil = addNoisyPixels}, 0.92, "noisy pixels");
    row("cosmic rays", {.spoil = addCosmicRay}, 0.92);
    row("blank frame", {.spoil = blankOneFrame}, 0.92, "blank frames (1, from frame 71)");
    row("filled border", {.spoil = fillBorder}, 0.92, "border");
    row("clipped", {.type = SampleType::UInt8, .spoil = clipBackground}, 0.92, "clipped");
    row("saturated", {.photons = 60'000, .spoil = saturateTwelveBits}, 0.9);
    row("tiny floats", {.type = SampleType::Float32, .spoil = makeTinyWithDeadPixel}, 0.92);
  }

  void eachMoleculeIsFoundOnce() {
    QFETCH(Specimen, specimen);
    QFETCH(double, jaccard);
    QFETCH(QString, note);
    const Recording recording = record(specimen);
    const Census census(engine_, recording.movie);
    const Grade grade(census.events, recording.goingDark);
    qInfo("Jaccard index %.3f, median error %.3f pixels", grade.jaccard, grade.error);
    QVERIFY(grade.jaccard >= jaccard);
    const QString notes = census.report.notes.join(' ');
    QVERIFY2(note.isEmpty() ? notes.isEmpty() : notes.contains(note), qPrintable(notes));
  }

  void theFittedFiguresAreTrue() {
    for (const bool bleaches : {false, true}) {
      const Specimen specimen{.bleaches = bleaches, .spotWidth = 1.5};
      const Recording recording = record(specimen, 2);
      const Census census(engine_, recording.movie);
      const Grade grade(census.events, recording.goingDark);
      QVERIFY(grade.error < 0.13);
      QVERIFY(grade.errorOverStated > 0.8 && grade.errorOverStated < 1.3);
      QVERIFY(std::abs(grade.width / specimen.spotWidth - 1) < 0.04);
      QVERIFY(std::abs(census.report.events.value_or(EventSummary{}).spotWidth / specimen.spotWidth - 1) < 0.04);
      QVERIFY(std::abs(grade.photons / specimen.photons - 1) < 0.06);
    }
  }

  void theDirectionPicksWhichStepsCount() {
    const Recording recording = record({});
    const Census rising(engine_, recording.movie, {.direction = Direction::Rising});
    QVERIFY(Grade(rising.events, recording.lightingUp).jaccard > 0.93);
    std::vector<Event> both = Census(engine_, recording.movie, {.direction = Direction::Both}).events;
    std::erase_if(both, [](const Event& event) { return !event.rises; });
    QVERIFY(both == rising.events);
  }

  void noiseAloneGivesNothingAndSaysWhy() {
    const auto movie = record({.frames = 300, .molecules = 0}).movie;
    const Census unaided(engine_, movie);
    QVERIFY(unaided.events.empty() && unaided.notes("width to be measured"));
    QVERIFY(Census(engine_, movie, {.molecules = {.spotWidth = 1.3}}).events.size() <= 3);
    QVERIFY(Census(engine_, record({.frames = 1}).movie).notes("too short"));
    QVERIFY(Census(engine_, record({.width = 7, .molecules = 0}).movie).notes("8 by 8"));
  }

  void oneMoleculeInALongMovieIsFound() {
    const Recording recording = record({.frames = 600, .molecules = 1, .photons = 20'000}, 3);
    // Noise passes a sigma of 5 about once in a million pixels, and here there are more than two million.
    QCOMPARE(Grade(Census(engine_, recording.movie, {.sigma = 6}).events, recording.goingDark).jaccard, 1.0);
  }

  void switchingTheLightIsNoEvent() {
    const auto switchOff = [](int frame, Counts& counts, std::mt19937& random) {
      for (double& count : counts)
        count = frame < 40 ? count : std::normal_distribution(Specimen::kOffset, 3.0)(random);
    };
    const Census census(engine_, record({.bleaches = true, .spoil = switchOff}).movie);
    QVERIFY(std::ranges::count_if(census.events, [](const Event& event) { return event.frame < 39; }) > 25);
    QCOMPARE(std::ranges::count(census.events, 39, &Event::frame), 0);
    QVERIFY(census.notes("jumps"));
  }

  void framesStoredTwiceMisleadNeitherMaximaNorEvents() {
    const auto noise = record({.frames = 65, .molecules = 0}).movie;
    for (const int frames : {64, 65, 66, 128, 130}) {
      const Census census(engine_, doubled(*noise, frames), {.molecules = {.spotWidth = 1.3}});
      QVERIFY(census.report.maxima <= 2 && census.events.size() <= 2);
      QVERIFY(census.notes("repeat"));
    }
    Recording recording = record({});
    std::vector<Event> events = Census(engine_, doubled(*recording.movie, 300)).events;
    for (Event& event : events) event.frame /= 2;
    QVERIFY(Grade(events, recording.goingDark).jaccard > 0.9);
  }

  void theDriftIsRecovered() {
    for (const Specimen& specimen :
         {Specimen{.frames = 250, .molecules = 1500, .places = 150, .photons = 1500, .drift = {3, -1.5F}},
          Specimen{.frames = 250, .bleaches = true, .photons = 2000, .drift = {-2, 1}}}) {
      const auto movie = record(specimen).movie;
      const Census census(engine_, movie, {.molecules = {.drift = true}});
      QVERIFY(census.events == Census(engine_, movie).events);
      for (int frame = 0; frame < 200; frame += 10) {
        const float share = static_cast<float>(frame) / static_cast<float>(specimen.frames);
        const Shift found = census.drift[frame];
        QVERIFY(std::hypot(found.x - share * specimen.drift.x, found.y - share * specimen.drift.y) < 0.12);
      }
    }
    const Census unrelated(engine_, record({.frames = 250, .molecules = 600}).movie, {.molecules = {.drift = true}});
    QVERIFY(unrelated.notes("drift could not be measured") && unrelated.drift.back() == Shift{});
  }

  void eventsAreSummedAtTheirPlaces() {
    const auto movie = record({}).movie;
    const Census census(engine_, movie);
    SummedMap map(movie->shape(), 3);
    QCOMPARE(engine_.run({.job = Job::Molecules}, {}, {&map}).found(), census.events.size());
    std::vector<std::uint32_t> expected(map.counts().size());
    for (const Event& event : census.events) {
      ++expected[static_cast<int>(3.0 * event.y) * map.width() + static_cast<int>(3.0 * event.x)];
    }
    QVERIFY(std::ranges::equal(map.counts(), expected));
  }

  void anEventShowsItsFitAndItsStep() {
    const auto movie = record({.molecules = 5, .bleaches = true, .photons = 5000}).movie;
    const Event event = Census(engine_, movie).events.at(0);
    const EventPicture picture = pictureOf(event, *movie);
    const auto sumOf = [](const auto& values) { return std::accumulate(values.begin(), values.end(), 0.0); };
    QVERIFY(std::abs(sumOf(picture.step) / sumOf(picture.fit) - 1) < 0.1);
    const auto meanLight = [&](FrameRange frames) { return sumOf(lightOf(event, *movie, frames)) / frames.count; };
    QVERIFY(std::abs((meanLight(event.before) - meanLight(event.after)) / event.intensity - 1) < 0.05);
  }

  void theBleachingSampleLosesItsMoleculesOneByOne() {
    // By frame 800, (1 - 0.8)^2 of them are left.
    const auto end = std::make_shared<MemorySource>(*openMovie({"sample:bleaching"}), FrameRange{800, 200});
    const auto count = static_cast<double>(Census(engine_, end).events.size());
    QVERIFY(std::abs(count / (0.04 * kBleachingMolecules) - 1) < 0.35);
  }
};

QTEST_GUILESS_MAIN(MoleculesTest)
#include "molecules_test.moc"
