// What makes a race fair, and its result files.
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

#include "core/backends/cpu/cpu_backend.h"
#include "core/backends/opencl/lab/compiler_log.h"
#include "core/backends/reference_backend.h"
#include "core/diagnostics/lab/kernel_checks.h"
#include "core/diagnostics/race_files.h"
#include "core/diagnostics/race_plan.h"
#include "core/diagnostics/race_standings.h"
#include "core/diagnostics/standard_data.h"
#include "core/diagnostics/text_file.h"
#include "tests/engine/stand_in.h"

using namespace framepeak;

namespace {

DeviceInfo gpu() {
  return {"opencl:0.0", "=GPU, \"the\" best", DeviceType::DiscreteGpu};
}

RaceRow rowWith(double fastest, double slowest, int frames = 1, const DeviceInfo& device = gpu()) {
  RaceRow row{.contestant = {device}, .work = {.width = 10, .height = 10, .frames = frames}, .matches = true};
  row.kernels = {.median = {.total = (fastest + slowest) / 2}, .fastest = fastest, .slowest = slowest, .count = 5};
  return row;
}

QString ranksOf(const RaceRows& rows) {
  QStringList ranks;
  for (const RaceRank rank : rankRows(rows, &RaceRow::kernels)) ranks << rank.text();
  return ranks.join(' ');
}

Race raceOn(const char* check, const RaceOptions& options = {}) {
  const Backends backends{.create = [](const DeviceInfo& device, const BackendOptions&) -> std::unique_ptr<Backend> {
    if (!device.isOpenCl()) return std::make_unique<CpuBackend>(1);
    return std::make_unique<test::StandInDevice>(device, test::StandInDevice::Faults{});
  }};
  return RaceRunner(backends).run({{builtInCpuInfo()}, {gpu()}}, kernelCheckCalled(check)->movie, labSettings(),
                                  options);
}

}  // namespace

class RaceTest final : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  QString write(const QString& name, const QString& text) {
    QFile file(folder_.filePath(name));
    if (file.open(QFile::WriteOnly)) file.write(text.toUtf8());
    return file.fileName();
  }

 private slots:
  void rowsThatCannotBeToldApartShareARank() {
    QCOMPARE(ranksOf({rowWith(5, 6), rowWith(1, 2), rowWith(3, 4)}), "3 1 2");
    QCOMPARE(ranksOf({rowWith(1, 2), rowWith(1.5, 3), rowWith(2.5, 4), rowWith(5, 6)}), "=1 =1 2 4");
    QCOMPARE(ranksOf({rowWith(1, 9), rowWith(2, 3), rowWith(5, 6)}), "=1 =1 2");
    QCOMPARE(ranksOf({rowWith(100, 100.1), rowWith(101, 101.1)}), "=1 =1");
  }

  void oneStrayLapMakesNoTie() {
    RaceRows rows{rowWith(4.5, 4.7), rowWith(9, 10), rowWith(35, 37)};
    rows[0].kernels.slowest = 40;
    rows[2].kernels.fastest = 4;
    QCOMPARE(ranksOf(rows), "1 2 3");
  }

  void wrongRowsSingleLapsAndOtherWorkAreNotRankedWithTheRest() {
    RaceRows rows{rowWith(1, 2), rowWith(3, 4), rowWith(5, 6), rowWith(7, 8, 2)};
    rows[0].matches = false;
    rows[1].kernels.count = 1;
    QCOMPARE(ranksOf(rows), "- - 1 1");
  }

  void overtakingNeedsALeadThatLasts() {
    RaceRows rows;
    int frames = 1;
    for (const double time : {1.0, 20.0, 10.0, 5.0, 2.0}) {
      rows.push_back(rowWith(time, time + 1, frames));
      rows.push_back(rowWith(10, 11, frames++, builtInCpuInfo()));
    }
    QCOMPARE(overtakings(rows, &RaceRow::kernels).at(0).work.value_or(RaceWork()).frames, 4);
    rows.resize(6);
    QVERIFY(!overtakings(rows, &RaceRow::kernels).at(0).work);
  }

  void thePlainLoopIsTimedLikeEveryRow() {
    const Race race = raceOn("ties", {.laps = 3});
    QCOMPARE(race.rows.size(), 2U);
    for (const RaceRow& row : race.rows) {
      for (const Laps& laps : {row.plainLoop, row.withTransfer, row.resident, row.kernels}) {
        QCOMPARE(laps.count, 3);
        QVERIFY(laps.fastest <= laps.median.total && laps.median.total <= laps.slowest);
        QCOMPARE(laps.median.write, 0.0);  // No digest is taken in a timed lap.
      }
      QCOMPARE(row.withTransfer.speedUp, row.plainLoop.median.total / row.withTransfer.median.total);
    }
  }

  void moleculesAreRacedAsMolecules() {
    const Backends backends{
        .create = [](const DeviceInfo&, const BackendOptions&) { return std::make_unique<CpuBackend>(1); }};
    const StandardCase molecules = moleculesCase({}, SampleType::UInt16, true);
    const Race race =
        RaceRunner(backends).run({{builtInCpuInfo()}}, molecules.movie(), molecules.settings, {.laps = 1});
    Engine reference(std::make_unique<ReferenceBackend>());
    QCOMPARE(race.work.fingerprint, molecules.digestOn(reference).left(12));
    QCOMPARE(race.work.settings, "molecules");
    QVERIFY(race.rows.at(0).matches && race.rows[0].kernels.median.total > 0);

    const auto tiny = std::make_shared<MemorySource>(FrameShape{4, 4}, std::vector<std::byte>(320));
    const auto error =
        errorFrom([&] { (void)RaceRunner(backends).run({{builtInCpuInfo()}}, tiny, molecules.settings, {}); });
    QVERIFY(error && error->message().contains("nothing to time"));
  }

  void sweepsCutAndRepeatTheMovie() {
    const auto movie = kernelCheckCalled("size 24 x 9 x 71")->movie;
    QStringList notes;
    const auto sizes = planRace(movie, {}, {.sweep = Sweep::Size, .mostPixels = 1 << 17}, false, notes);
    QCOMPARE(sizes.size(), 2U);
    const auto frames = sizes.back().load();
    QCOMPARE(frames->shape(), (FrameShape{64, 64}));
    QCOMPARE(frames->frameCount(), 33);
    for (int i = 0; i < 64; ++i) QCOMPARE(frames->frame(7).at(i, 63 - i), movie->frame(7).at(i % 24, (63 - i) % 9));
    QList<int> counts;
    for (const RacePart& part : planRace(movie, {}, {.sweep = Sweep::Frames}, false, notes))
      counts << part.frames.count;
    QCOMPARE(counts, QList<int>({1, 4, 16, 64, 70}));
  }

  void marksAreCountedAndTheFirstWrongOneIsDescribed() {
    const KernelCheck& check = *kernelCheckCalled("size 9 x 1 x 2");
    const KernelMistake mistake = compareMarks(*check.movie, {2, 5, 7}, Marks{8, 5, 0});
    QCOMPARE(QList({mistake.missing, mistake.extra, mistake.x, mistake.y}), QList({2, 2, 0, 0}));
    const int width = check.movie->shape().width;
    const auto at = [=](int place, bool isMissing) { return WrongMark{place % width, place / width, isMissing}; };
    QVERIFY(std::ranges::is_permutation(mistake.inFrame,
                                        std::vector{at(0, false), at(2, true), at(7, true), at(8, false)}));
    QVERIFY(!mistake.isMissing && !mistake.differences[3] && !mistake.differences[1]);
    QCOMPARE(mistake.differences[5], static_cast<int>(check.movie->frame(0).at(1, 0) - check.movie->frame(1).at(1, 0)));
    for (const KernelCheck& each : kernelChecks()) QVERIFY2(!each.expected().empty(), qPrintable(each.name));
  }

  void everyCompilerPointsIntoTheStudentsFile() {
    for (const char* place :
         {"<kernel>", "1", "input.cl", "C:\\Users\\A B\\OCL12T1.cl", "/tmp/comgr-1/input/CompileSource"}) {
      QCOMPARE(opencl::withFileName(place + QString(":3:5: error: no"), "a\\1.cl"), "a\\1.cl:3:5: error: no");
    }
    QCOMPARE(opencl::withFileName("error: /c/t.cl:3:5 <Spelling=/c/t.cl:1:2>: no", "a.cl"), "error: a.cl:3:5: no");
    for (const char* other : {"opencl-c.h:70:5: note: here", "  x = a ? b:1:2 ;"})
      QCOMPARE(opencl::withFileName(other, "a.cl"), other);
  }

  void resultsComeBackFromBothKindsOfFile() {
    const Race race = raceOn("ties", {.laps = 3, .movieName = "a,\nb.tif"});
    const Race read =
        readRaceFiles({write("ada.csv", raceCsv(race)), write("ben.json", QJsonDocument(toJson(race)).toJson())});
    QCOMPARE(read.notes, QStringList());
    QCOMPARE(read.rows.size(), 4U);
    QCOMPARE(read.rows[1].label(), "ada: =GPU, \"the\" best, tuned");
    for (const std::size_t i : {1, 3}) {
      QCOMPARE(read.rows[i].work.description(), "a,\nb.tif, 4 frames of 256 x 32, mask none, threshold 200");
      QVERIFY(std::abs(read.rows[i].kernels.slowest - race.rows[1].kernels.slowest) < 1e-3);
    }
    const Race other = readRaceFiles({write("cy.csv", raceCsv(raceOn("borders", {.laps = 1})))}, race.rows);
    QCOMPARE(groupByWork(other.rows).size(), 2U);  // The same size and settings, but another movie.
    QVERIFY(other.notes.at(0).contains("2 different kinds of work"));
  }

  void storedResultsOpen_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("work");
    QTest::newRow("1.0.0 CSV") << "version_1.csv"
                               << "Movie not recorded, 8 frames of 256 x 256, settings not recorded";
    QTest::newRow("1.0.0 JSON") << "version_1.json"
                                << "Movie not recorded, 8 frames of 256 x 256, mask none, threshold 200";
    QTest::newRow("2 CSV") << "version_2.csv"
                           << "sample:blinking, 8 frames of 256 x 256, mask none, threshold 200";
    QTest::newRow("2 JSON") << "version_2.json"
                            << "sample:blinking, 8 frames of 256 x 256, mask none, threshold 200";
  }

  void storedResultsOpen() {
    QFETCH(QString, name);
    QFETCH(QString, work);
    const RaceRows rows = readRaceFiles({FRAMEPEAK_STORED + name}).rows;
    QCOMPARE(rows.size(), 2U);
    QCOMPARE(rows[1].work.description(), work);
    QVERIFY(rows[1].matches && rows[1].contestant.device.isOpenCl() && !rows[0].contestant.device.isOpenCl());
    const QString json = readTextFile(FRAMEPEAK_STORED + name.section('.', 0, 0) + ".json");
    const QJsonValue stored = QJsonDocument::fromJson(json.toUtf8())["rows"][1];
    QVERIFY(std::abs(rows[1].withTransfer.median.total - stored["timing_ms"]["total"].toDouble()) < 1e-3);
    QVERIFY(rows[1].kernels.median.total > 0);
  }

  void aSpreadsheetsCopyOpens() {
    QString text = readTextFile(FRAMEPEAK_STORED "version_1.csv");
    text.replace(QRegularExpression(",(?! )"), ";")
        .replace(QRegularExpression(R"((;\d+)\.)"), "\\1,")
        .replace("\n", "\r\n");
    const RaceRows rows = readRaceFiles({write("excel.csv", QChar(0xfeff) + ("Our results\r\n" + text))}).rows;
    QCOMPARE(rows.at(1).withTransfer.fastest,
             readRaceFiles({FRAMEPEAK_STORED "version_1.csv"}).rows.at(1).withTransfer.fastest);
  }

  void aRowOfTotalsIsPassedOver() {
    const QString csv = readTextFile(FRAMEPEAK_STORED "version_2.csv");
    const QString sums = QString(",4").repeated(csv.section('\n', 0, 0).count(',') - 4);
    for (const QString& row :
         {"Total,,,," + sums, ",Mean,#DIV/0!,#DIV/0!,0" + sums, ",,,," + sums, QString("Sum,12")}) {
      const Race race = readRaceFiles({write("totals.csv", csv + row + '\n')});
      QCOMPARE(race.notes, QStringList());
      QCOMPARE(race.rows.size(), 2U);
    }
  }

  void aDamagedFileIsNamedAndSkipped() {
    const QString csv = readTextFile(FRAMEPEAK_STORED "version_2.csv");
    const QString json = readTextFile(FRAMEPEAK_STORED "version_2.json");
    const auto changed = [](QString text, const char* from, const char* to) { return text.replace(from, to); };
    for (const QString& text :
         {QString(), QString("frame,x,y\n1,2,3\n"), csv.chopped(30), json.chopped(30), changed(csv, ",256,", ",wide,"),
          changed(csv, ",2\n", ",3\n"), changed(csv, "kernel_ms", "kernel"), changed(json, "\"width\"", "\"w\"")}) {
      const Race race = readRaceFiles({write("bad.csv", text), FRAMEPEAK_STORED "version_2.csv"});
      QCOMPARE(race.rows.size(), 2U);
      QVERIFY(race.notes.size() == 1 && race.notes[0].contains("bad.csv") && race.notes[0].endsWith("It is skipped."));
    }
  }
};

QTEST_GUILESS_MAIN(RaceTest)
#include "race_test.moc"
