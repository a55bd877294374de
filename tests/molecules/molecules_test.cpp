// Whether default settings find the molecules that really switched, whatever the camera did to them.
#include "core/input/samples/molecules.h"

#include <QTest>

#include <cmath>
#include <numeric>

#include "core/backends/cpu/cpu_backend.h"
#include "core/input/movie.h"
#include "core/method/molecules/calibration.h"
#include "core/method/molecules/event_picture.h"
#include "core/model/summed_map.h"
#include "tests/molecules/specimen.h"
#include "tests/support/draws.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

using Counts = std::vector<float>;

void addNoisyPixels(int /*frame*/, Counts& counts, std::mt19937& random) {
  for (std::size_t i = 70; i < counts.size(); i += 331) counts[i] += draw::normal(random, 0, 50);
}
void addCosmicRay(int frame, Counts& counts, std::mt19937& random) {
  if (frame % 4 == 0) counts[random() % counts.size()] += 4000;
}
void blankOneFrame(int frame, Counts& counts, std::mt19937& /*random*/) {
  if (frame == 70) std::ranges::fill(counts, 0);
}
void darkenOneFrame(int frame, Counts& counts, std::mt19937& random) {
  for (float& count : counts)
    count = frame == 70 ? static_cast<float>(draw::normal(random, Microscope::kOffset, 3)) : count;
}
void fillBorder(int frame, Counts& counts, std::mt19937& /*random*/) {
  for (int i = 0; i < std::ssize(counts); ++i) {
    if (i % 64 >= 64 - frame % 4 || i / 64 < frame % 3) counts[i] = 0;
  }
}
void clipBackground(int /*frame*/, Counts& counts, std::mt19937& /*random*/) {
  for (float& count : counts) count -= 138;
}
void saturateTwelveBits(int /*frame*/, Counts& counts, std::mt19937& /*random*/) {
  for (float& count : counts) count = std::min(count, 4095.0F);
}
void makeTinyWithDeadPixel(int /*frame*/, Counts& counts, std::mt19937& /*random*/) {
  for (float& count : counts) count *= 1e-12F;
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
    row("narrow", {.widths = {0.85F}}, 0.93);
    row("wide", {.photons = 2000, .widths = {2.8F}}, 0.85);
    row("mixed widths", {.photons = 2500, .widths = {2.4F, 1.1F}}, 0.9);
    row("oblong", {.photons = 5000, .widths = {1.1F}, .microscope = {.stretch = 1.6F}}, 0.9);
    row("halo", {.photons = 5000, .microscope = {.halo = 0.4F}}, 0.9);
    row("crowded", {.frames = 60, .molecules = 1000}, 0.7);
    row("bleaching", {.bleaches = true, .photons = 300}, 0.88);
    row("wobbling", {.molecules = 40, .bleaches = true, .microscope = {.wobble = 0.1F}}, 0.9);
    row("wobbling blinks", {.photons = 3000, .microscope = {.wobble = 0.15F}}, 0.9);
    row("creeping", {.molecules = 30, .bleaches = true, .microscope = {.creep = 0.1F}}, 0.85);
    row("fading glow", {.molecules = 70, .bleaches = true, .microscope = {.glow = 400}}, 0.8);
    row("all at once",
        {.molecules = 30,
         .bleaches = true,
         .photons = 2000,
         .widths = {1.2F, 1.5F},
         .microscope = {.glow = 200, .halo = 0.2F, .wobble = 0.07F, .creep = 0.04F}},
        0.8);
    row("flicker", {.bleaches = true, .photons = 4000, .microscope = {.flicker = 0.04F}}, 0.88, "flickers");
    row("shaking", {.bleaches = true, .photons = 4000, .microscope = {.shake = 0.06F}}, 0.88, "shakes");
    row("knocked", {.molecules = 80, .bleaches = true, .microscope = {.knock = {3, 0}, .knockFrame = 50}}, 0.88,
        "jumps");
    row("noisy pixels", {.spoil = addNoisyPixels}, 0.92);
    row("cosmic rays", {.spoil = addCosmicRay}, 0.92);
    row("blank frame", {.spoil = blankOneFrame}, 0.92, "blank frames (1, from frame 71)");
    row("dark frame", {.spoil = darkenOneFrame}, 0.92, "jumps");
    row("dark frame, bleaching", {.bleaches = true, .spoil = darkenOneFrame}, 0.9, "jumps");
    row("filled border", {.spoil = fillBorder}, 0.92, "border");
    row("clipped", {.type = SampleType::UInt8, .spoil = clipBackground}, 0.9, "clipped");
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
      const Specimen specimen{.bleaches = bleaches, .widths = {widthOnPixels(1.5F)}};
      const Recording recording = record(specimen, 2);
      const Census census(engine_, recording.movie);
      const Grade grade(census.events, recording.goingDark);
      QVERIFY(grade.error < 0.13);
      QVERIFY(grade.errorOverStated > 0.8 && grade.errorOverStated < 1.3);
      QVERIFY(std::abs(grade.width / 1.5 - 1) < 0.04);
      QVERIFY(std::abs(census.report.events.value_or(EventSummary{}).spotWidth / 1.5 - 1) < 0.04);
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
    QVERIFY(unaided.events.empty() && unaided.notes("No molecules were found"));
    QVERIFY(Census(engine_, movie, {.molecules = {.spotWidth = 1.3}}).events.size() <= 3);
    QVERIFY(Census(engine_, record({.frames = 1}).movie).notes("too short"));
    QVERIFY(Census(engine_, record({.width = 7, .molecules = 0}).movie).notes("8 by 8"));
  }

  void oneMoleculeInALongMovieIsFound() {
    const Recording recording = record({.frames = 600, .molecules = 1, .photons = 20'000}, 3);

    QCOMPARE(Grade(Census(engine_, recording.movie).events, recording.goingDark).jaccard, 1.0);
  }

  void switchingTheLightIsNoEvent() {
    const auto switchOff = [](int frame, Counts& counts, std::mt19937& random) {
      for (float& count : counts) count = frame < 40 ? count : draw::normal(random, Microscope::kOffset, 3);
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
      QVERIFY(census.events.size() <= 2);
      QVERIFY(engine_.run({}, {}, {}).maxima <= 2);
      QVERIFY(census.notes("repeat"));
    }
    Recording recording = record({});
    std::vector<Event> events = Census(engine_, doubled(*recording.movie, 300)).events;
    for (Event& event : events) event.frame /= 2;
    QVERIFY(Grade(events, recording.goingDark).jaccard > 0.9);
  }

  void whatIsNoSumOfLivesIsRefusedWithItsCause() {
    const auto refuses = [&](const Specimen& specimen, const char* cause) {
      const Census census(engine_, record(specimen).movie);
      return census.events.empty() && census.notes(cause);
    };
    const auto runningMean = [recent = std::vector<Counts>()](int frame, Counts& counts, std::mt19937&) mutable {
      recent.resize(4, counts);
      recent[frame % 4] = counts;
      for (std::size_t i = 0; i < counts.size(); ++i)
        counts[i] = (recent[0][i] + recent[1][i] + recent[2][i] + recent[3][i]) / 4;
    };
    const auto takeTurns = [](int frame, Counts& counts, std::mt19937&) {
      for (float& count : counts) count += frame % 2 == 0 ? 0 : 12;
    };
    const auto burnContrastIn = [](int, Counts& counts, std::mt19937&) {
      for (float& count : counts) count = 5 * (count - 110);
    };
    QVERIFY(refuses({.molecules = 30, .bleaches = true, .microscope = {.creep = 0.5F}}, "molecules move"));
    QVERIFY(refuses({.bleaches = true, .spoil = runningMean}, "running mean"));
    QVERIFY(refuses({.spoil = takeTurns}, "2 interleaved channels"));
    QVERIFY(refuses({.type = SampleType::UInt8, .spoil = burnContrastIn}, "saturated"));
  }

  void aBusyPictureIsNotBlamedOnTheLamp() {
    const Census census(engine_,
                        record({.width = 32, .height = 32, .frames = 80, .molecules = 250, .photons = 5000}).movie);
    QVERIFY2(census.report.notes.isEmpty(), qPrintable(census.report.notes.join(' ')));
    QVERIFY(census.events.size() > 180);
  }

  void aRowTellsItsBackgroundAndItsFrames() {
    const Census census(engine_,
                        record({.photons = 3000, .microscope = {.background = 50, .backgroundSlope = 0}}).movie);
    const auto meanOf = [&](auto member) {
      double sum = 0;
      for (const Event& event : census.events) sum += event.*member;
      return sum / static_cast<double>(census.events.size());
    };
    QVERIFY(std::abs(meanOf(&Event::background) - (Microscope::kOffset + 50 * Microscope::kGain)) < 4);
    QVERIFY(std::abs(meanOf(&Event::backgroundNoise) / (Microscope::kGain * std::sqrt(52)) - 1) < 0.08);
    QVERIFY(std::abs(meanOf(&Event::detections) - 3.9) < 0.6);  // Three frames' time touches four frames.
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
  }

  void theNoiseSampleHasNoneAndIsNotBlamed() {
    const Census census(engine_, std::make_shared<MemorySource>(*openMovie({"sample:noise"}), FrameRange{0, 30}));
    QVERIFY(census.events.empty() && !census.notes("clipped"));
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
