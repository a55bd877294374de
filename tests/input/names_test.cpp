// What cameras and their programs put into file names: parts, times, wells and lettered channels; and --pattern.

#include <QDateTime>

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

/// `count` names, from a function of the frame's number.
QString namesFor(int count, const std::function<QString(int)>& nameOf) {
  QStringList names;
  for (int i = 0; i < count; ++i) names << nameOf(i);
  return names.join('|');
}

/// The pages of the file that is `n`th among `names` have the ids from `n * pages` on.
QStringList fill(const Folder& folder, const QString& names, int pages) {
  QStringList paths;
  for (const QString& name : names.split('|')) {
    paths << folder.add(name + ".tif", stackOf(countFrom(static_cast<int>(paths.size()) * pages, pages)));
  }
  return paths;
}

}  // namespace

class NamesTest : public QObject {
  Q_OBJECT

 private slots:
  void timesAreReadInOrder_data() {
    QTest::addColumn<QString>("names");
    const auto row = [](const QString& names) { QTest::newRow(qPrintable(names.left(70))) << names; };
    const auto clock = [&](const char* form, int start, int step, int count = 70) {
      row(namesFor(count, [=](int i) {
        return "a_" + QDateTime(QDate(2024, 1, 31), QTime(0, 0), Qt::UTC).addMSecs(start + i * step).toString(form);
      }));
    };
    constexpr int kMinute = 60'000;
    constexpr int kNoon = 720 * kMinute;
    for (const char* form : {"yyyyMMdd_HHmmss.zzz", "yyyyMMdd'T'HHmmss_zzz", "yyyyMMddHHmmsszzz", "HH-mm-ss-zzz",
                             "yyyy-MM-dd HH.mm.ss.zzz", "HH'h'mm'm'ss's'zzz", "HH_mm_ss_zzz", "HH:mm:ss,zzz"}) {
      clock(form, kNoon - 3000, 103);
      clock(form, kNoon + 57'000, 250);
    }
    for (const char* form : {"yyyy-MM-dd_HH-mm-ss", "dd-MM-yyyy_HH_mm_ss", "HHmmss", "yyyy-MM-dd 'at' HH.mm.ss",
                             "yyyyMMdd-HHmmss", "HH'h'mm'm'ss's'"}) {
      for (const int step : {1000, 7000, 90'000}) clock(form, kNoon - 30'000, step);
    }
    for (const char* form : {"HH-mm-ss", "HHmmss", "yyyyMMdd_HHmmss"}) clock(form, 2 * kNoon - 20'000, 1000);
    clock("yyyy'y'MM'm'dd'd'_HH'h'mm'm'", kNoon, 30 * kMinute, 20);
    row("a_0.0s|a_0.25s|a_0.5s|a_0.75s|a_1.0s|a_1.25s");
    row("a_0|a_0.25|a_0.5|a_0.75|a_1|a_1.25");
    row("a_t0,5|a_t1,0|a_t1,5|a_t2,0");
    row("a_0p5s|a_1p0s|a_1p5s|a_2p0s");
    row("a_500ms|a_1s|a_1.5s|a_2s");
    row("a_0hr_40mins|a_1hr_0mins|a_1hr_20mins");
    row("a_30s|a_1min|a_1min30s|a_2min");
    row("a_0000s500ms|a_0001s000ms|a_0001s500ms|a_0002s000ms");
    row("a_00d22h00m|a_00d23h00m|a_01d00h00m|a_01d01h00m");
    row("a_1704456000012|a_1704456000113|a_1704456000212|a_1704456000315");
    row(namesFor(25, [](int i) { return "a_" + QString::number(0.1 * (i + 3), 'f', 1); }));
    row(namesFor(12, [](int i) { return QString("cell1.%1").arg(i + 1); }));
    row(namesFor(30, [](int i) { return QString::asprintf("F%02d", i + 1); }));
    row(namesFor(130, [](int i) { return QString::asprintf("20240105_%06d", i); }));
  }

  void timesAreReadInOrder() {
    QFETCH(QString, names);
#ifdef _WIN32
    if (names.contains(':')) QSKIP("Windows allows no colon in a name.");
#endif
    const Folder folder;
    const QStringList paths = fill(folder, names, 1);
    const auto movie = folder.openAll();
    QCOMPARE(idsOf(movie), countFrom(0, static_cast<int>(paths.size())));
    QCOMPARE(notesOf(movie), "");
    QCOMPARE(idsOf(folder.openAll({.pattern = movie->info().guessedPattern})), idsOf(movie));
  }

  void folders_data() {
    QTest::addColumn<QString>("names");
    QTest::addColumn<int>("pages");
    QTest::addColumn<QString>("pattern");
    QTest::addColumn<Ids>("sizes");  // Channels, slices and positions.
    QTest::addColumn<Ids>("files");  // Those that make the movie of the last of each.
    QTest::addColumn<QString>("note");
    const auto row = [](const QString& names, int pages, const char* pattern, const Ids& sizes, const Ids& files,
                        const char* note = "") {
      QTest::newRow(qPrintable(names.left(70) + ' ' + pattern))
          << names << pages << QString(pattern) << sizes << files << QString(note);
    };
    const Ids one{1, 1, 1};
    for (const char* parts :
         {"a|a_X2|a_X10", "a1|a1@0001|a1@0002", "a|a(1)|a(2)", "a|a (2)|a (3)", "a_3|a_3-file002|a_3-file003",
          "a|a-1|a-2", "a.ome|a_1.ome|a_2.ome", "a_part1|a_part2|a_part3"}) {
      row(parts, 2, "", one, {0, 1, 2}, "3 files");
    }
    row("a|a_X3", 2, "", one, {0, 1}, "(2 missing)");
    row("a|a_1", 2, "", one, {0, 1}, "separate movies");
    row("r1|r1@0001|r2|r2@0001", 2, "", one, {0, 1}, "left out: r2.tif to r2@0001.tif");
    row("r_ch1|r_ch1_X2|r_ch2|r_ch2_X2", 2, "", {2, 1, 1}, {2, 3}, "4 files");
    row("a|a_1|a_2", 1, "", one, {1, 2}, "left out: a.tif");
    row("a1|a2|a3|a2 (1)", 1, "", one, {0, 1, 2}, "left out: a2 (1).tif");

    row("a_12-00-58|a_12-00-59|a_12-01-00|a_12-01-09", 1, "", one, {0, 1, 2, 3}, "jump");
    row("c1.001|c1.002|c2.001|c2.002", 1, "", {2, 1, 1}, {2, 3});
    row("cell1.001|cell1.002|cell2.001|cell2.002", 1, "", one, {0, 1}, "left out");
    row("a_50ms_1|a_50ms_2|a_100ms_1|a_100ms_2", 1, "", one, {0, 1}, "left out");
    row("a_120000_001|a_120000_002|a_130512_001|a_130512_002", 1, "", one, {0, 1}, "left out");
    row(namesFor(20, [](int i) { return QString::asprintf("a_%02d_%d", i / 10, i % 10); }), 1, "", one,
        countFrom(0, 10), "left out");

    row("p_B02_s1_w1|p_B02_s1_w2|p_B03_s1_w1|p_B03_s1_w2", 2, "", {2, 1, 2}, {3}, "wells");
    row("p_B02_s1|p_B02_s2|p_C02_s1|p_C02_s2", 2, "", {1, 1, 4}, {3}, "wells");
    row("p_C02_w1|p_C03_w1", 2, "", {1, 1, 2}, {1}, "wells");
    row("a01|a02", 2, "", one, {0, 1}, "--pattern");
    row("P1_T0|P1_T1|P2_T0|P2_T1", 1, "", {1, 1, 2}, {2, 3});
    row("A1|A2|B1", 2, "", {1, 1, 3}, {2}, "wells");
    row("WellA01_t1|WellA01_t2|WellA02_t1|WellA02_t2", 1, "", {1, 1, 2}, {2, 3}, "wells");
    row("V_A1_1_00d00h00m|V_A1_1_00d02h00m|V_B1_1_00d00h00m|V_B1_1_00d02h00m", 1, "", {1, 1, 2}, {2, 3}, "wells");
    row("F01_ch1|F01_ch2|F02_ch1|F02_ch2", 1, "", {2, 1, 1}, {1, 3}, "If they name wells");
    row("p_A01_T0001F001L01A01Z01C01|p_A01_T0001F002L01A01Z01C01|p_A01_T0002F002L01A01Z01C01", 1, "", {1, 1, 2},
        {1, 2});
    row("r01c01f01p01-ch1sk1fk1fl1|r01c02f01p02-ch2sk1fk1fl1|r01c02f01p02-ch2sk2fk1fl1", 1, "", {2, 2, 2}, {1, 2});
    row("p_s1_w1A1B2C3D4-0000-4000-8000-00000000000A|p_s1_w20F000000-1111-4000-8000-0000000000BB", 2, "", {2, 1, 1},
        {1});
    row("ChanA_001_001|ChanA_001_002|ChanB_001_001|ChanB_001_002|ChanA_Preview", 1, "", {2, 1, 1}, {2, 3});
    for (const char* names :
         {"a_CamA|a_CamB", "a_ch_a|a_ch_b", "sampleCh1|sampleCh2", "a_Cy3|a_Cy5", "a_488nm|a_561nm"}) {
      row(names, 2, "", {2, 1, 1}, {1});
    }
    row("samplec1|samplec2", 2, "", one, {0, 1}, "--pattern");
    row("a_GFP|a_RFP", 2, "", one, {0, 1}, "--pattern");

    row("samplec1|samplec2", 2, "samplec{c}.tif", {2, 1, 1}, {1});
    row("a_chan9|a_chan10", 2, "a_chan{t}", one, {0, 1}, "2 files");
    row("GFP9|GFP10|RFP9|RFP10", 1, "{c}{t}.tif", {2, 1, 1}, {2, 3});
    row("1_1|1_2|2_1|2_2|other", 1, "{t}_{z}.tif", {1, 2, 1}, {1, 3}, "left out: other.tif");
    row("z1|z2", 1, "z{z}.tif", {1, 2, 1}, {1}, "really time points");
    row("1_1|1_2|2_1|2_2", 1, "{t}_{t}.tif", one, {0, 1, 2, 3});
    row("a[1]_9_x|a[1]_10_y", 1, "A[1]_{t}_*", one, {0, 1});
    row("a_1|a_2|b_1|b_2", 1, "*_{t}.tif", one, {0, 1}, "left out: b_1.tif");
    row("c1_b9|c1_b10|c2_b9|c2_b10", 1, "c{p}_*", {1, 1, 2}, {2, 3});
    row("a_1|a_2|a_5", 1, "a_{t}.tif", one, {0, 1, 2}, "3 to 4 missing");
    row("T_9/w1|T_9/w2|T_10/w1|T_10/w2", 1, "T_{t}/w{c}.tif", {2, 1, 1}, {1, 3});
  }

  void folders() {
    QFETCH(QString, names);
    QFETCH(int, pages);
    QFETCH(QString, pattern);
    QFETCH(Ids, sizes);
    QFETCH(Ids, files);
    QFETCH(QString, note);
    const Folder folder;
    fill(folder, names, pages);
    const auto movie = folder.openAll({sizes[0], sizes[2], sizes[1], 1, pattern});
    QCOMPARE((Ids{movie->info().channels, movie->info().slices, movie->info().positions}), sizes);
    Ids expected;
    for (const int file : files) expected << countFrom(file * pages, pages);
    QCOMPARE(idsOf(movie), expected);
    QVERIFY2(notesOf(movie).isEmpty() == note.isEmpty(), qPrintable(notesOf(movie)));
    VERIFY_CONTAINS(notesOf(movie), note);
  }

  void partsAreOrderedInAListAndNamedWhenMissed() {
    for (const char* names : {"a|a_X2|a_X3", "a|a(1)|a(2)", "a|a-1|a-2", "a|a@0001|a@0002"}) {
      const Folder folder;
      const QStringList paths = fill(folder, names, 2);
      QCOMPARE(idsOf(openMovie({paths[2], paths[1], paths[0]})), countFrom(0, 6));
      QCOMPARE(idsOf(openMovie({paths[0]})), (Ids{0, 1}));
      QCOMPARE(openMovie({paths[0]})->info().leftOut, paths.mid(1));
      VERIFY_CONTAINS(notesOf(openMovie({paths[1]})), "one part of a recording; left out: a.tif");
      QCOMPARE(numberedSeriesOf(paths[0]), paths);
    }
  }

  void aStackIsNotContinuedByItsOwnFrames() {
    const Folder folder;
    folder.add("a.tif", stackOf({7, 8, 9}));
    fill(folder, "a_0|a_1|a_2", 1);
    QCOMPARE(idsOf(folder.openAll()), (Ids{0, 1, 2}));
  }

  void wrongPatternsAreWrongUsage() {
    const Folder folder;
    fill(folder, "a1|a2", 1);
    VERIFY_CONTAINS(refusalOf({folder.path()}, {.pattern = "b{t}.tif"}), "The names are like a1.tif");
    VERIFY_CONTAINS(refusalOf({folder.path()}, {.pattern = "a{time}.tif"}), "not \"{time}\"");
    QCOMPARE(errorFrom([&] { std::ignore = folder.openAll({.pattern = "a{t"}); })->kind(), Error::Kind::Usage);
  }

  void theMovieTellsHowItsFilesWereUnderstood() {
    const Folder folder;
    const QStringList paths = fill(folder, "a_t1_c1|a_t1_c2|a_t2_c1|a_t2_c2|b", 3);
    const auto movie = folder.openAll();
    const MovieInfo& info = movie->info();
    QCOMPARE(info.guessedPattern, "a_t{t}_c{c}.tif");
    QCOMPARE(info.leftOut, paths.mid(4));
    QCOMPARE(info.fileRoles.size(), 4);
    const FileRole& role = info.fileRoles.back();
    QCOMPARE(role.path, paths[3]);
    QCOMPARE((Ids{role.times.first, role.times.last, role.channels.first, role.channels.last}), (Ids{4, 6, 2, 2}));
    QCOMPARE(movie->select({.pattern = "a_t{p}_c{t}.tif"})->info().positions, 2);
  }
};

QTEST_GUILESS_MAIN(NamesTest)
#include "names_test.moc"
