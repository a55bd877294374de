// Folders and lists of files: order, axes in names, and a note for everything that is not a plain sequence.

#include <QDir>

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

class SeriesTest : public QObject {
  Q_OBJECT

 private slots:
  void numberedFilesAmongClutter() {
    const Folder folder;
    QStringList files;
    for (int n = 1; n <= 12; ++n)
      files << folder.add(QString::number(n) + (n % 3 ? n % 2 ? ".tif" : ".TIF" : ".tiff"), stackOf({n}));
    for (const char* name : {"metadata.txt", "Thumbs.db", "._1.tif"}) folder.add(name, "clutter");
    QCOMPARE(idsOf(folder.openAll()), countFrom(1, 12));
    QCOMPARE(notesOf(folder.openAll()), "");
    QCOMPARE(openMovie({folder.path() + "/./"})->info().files, files);

    QStringList asAShellLists = files + QStringList{folder.path("metadata.txt")};
    asAShellLists.sort();
    QCOMPARE(idsOf(openMovie(asAShellLists)), countFrom(1, 12));

    QCOMPARE(idsOf(openMovie({files[6]})), Ids{7});
    QCOMPARE(numberedSeriesOf(files[6]), files);
    QCOMPARE(numberedSeriesOf(folder.add("other_1.tif", stackOf({0}))), QStringList());
  }

  // Each file holds one page, whose id is the file's place in the row's list.
  void names_data() {
    QTest::addColumn<QString>("names");
    QTest::addColumn<Ids>("sizes");  // Channels, slices and positions.
    QTest::addColumn<Ids>("last");   // The movie of the last of each.
    QTest::addColumn<QString>("note");
    const auto row = [](const char* names, const Ids& sizes, const Ids& last, const char* note = "") {
      QTest::newRow(names) << QString(names) << sizes << last << QString(note);
    };
    row("f1 f2 f5", {1, 1, 1}, {0, 1, 2}, "gap between f2.tif and f5.tif (3 to 4 missing)");
    row("f1 f3 f5", {1, 1, 1}, {0, 1, 2}, "gap after every file");
    row("f01 f1 f2", {1, 1, 1}, {0, 1, 2}, "same number");
    row("a1 a2 b1 b2 b3", {1, 1, 1}, {2, 3, 4}, "left out: a1.tif to a2.tif");
    row("cell1_01 cell1_02 cell2_01 cell2_02", {1, 1, 1}, {0, 1}, "left out: cell2_01.tif to cell2_02.tif");
    row("f1_0 f1_1 f2_0 f2_1 f3_0 f3_1", {1, 1, 1}, {0, 2, 4}, "left out: f1_1.tif to f3_1.tif");
    row("f1 f2 MAX_f", {1, 1, 1}, {0, 1}, "left out: MAX_f.tif");
    row("f1_90ms f2_180ms f3_270ms", {1, 1, 1}, {0, 1, 2}, "more than one number");
    row("a b", {1, 1, 1}, {0, 1}, "b.tif is joined on after a.tif");
    row("2024_100x_9 2024_100x_10", {1, 1, 1}, {0, 1});
    row("s_z1 s_z2 s_z3", {1, 1, 1}, {0, 1, 2}, "taken for time points");
    row("t1c1 t1c2 t2c1 t2c2", {2, 1, 1}, {1, 3});
    row("a_ch00_9 a_ch00_10 a_ch01_9 a_ch01_10", {2, 1, 1}, {2, 3});
    row("t1_z1 t1_z2 t2_z1 t3_z1 t3_z2 t4_z2", {1, 2, 1}, {1, 4, 5}, "between t1_z2.tif and t3_z2.tif");
    row("e_w1DAPI_s1_t1 e_w2Cy5_s1_t1 e_w2Cy5_s2_t1 e_w2Cy5_s2_t2 e_w2Cy5_thumb_s2_t1", {2, 1, 2}, {2, 3});
    row("img_000000000_Cy3_000 img_000000000_FITC_000 img_000000001_Cy3_000 img_000000001_FITC_000", {2, 1, 1}, {1, 3});
    row("img_channel000_position000_time000000000_z000 img_channel001_position000_time000000000_z001 "
        "img_channel001_position000_time000000001_z001",
        {2, 2, 1}, {1, 2});
  }

  void names() {
    QFETCH(QString, names);
    QFETCH(Ids, sizes);
    QFETCH(Ids, last);
    QFETCH(QString, note);
    const Folder folder;
    int id = 0;
    for (const QString& name : names.split(' ')) folder.add(name + ".tif", stackOf({id++}));
    const auto movie = folder.openAll({sizes[0], sizes[2], sizes[1]});
    QCOMPARE((Ids{movie->info().channels, movie->info().slices, movie->info().positions}), sizes);
    QCOMPARE(idsOf(movie), last);
    QVERIFY2(notesOf(movie).isEmpty() == note.isEmpty(), qPrintable(notesOf(movie)));
    VERIFY_CONTAINS(notesOf(movie), note);
  }

  void listedSeriesAreJoinedAsGiven() {
    const Folder folder;
    const auto movie = openMovie({folder.add("b.tif", stackOf({0, 1})), folder.add("a.tif", stackOf({2}))});
    QCOMPARE(idsOf(movie), countFrom(0, 3));
    VERIFY_CONTAINS(notesOf(movie), "a.tif is joined on after b.tif");
  }

  void filesOfSeveralPages() {
    const Folder folder;
    const auto open = [&](const QByteArray& description, const Selection& selection = {}) {
      for (int n = 0; n < 3; ++n) folder.add(QString("%1.tif").arg(n), stackOf({2 * n, 2 * n + 1}, description));
      return folder.openAll(selection);
    };
    QCOMPARE(idsOf(open("")), countFrom(0, 6));
    VERIFY_CONTAINS(notesOf(open("")), "3 files of 2 unlabelled pages");
    QCOMPARE(idsOf(open("", {.channel = 2, .interleave = 2})), (Ids{1, 3, 5}));
    QCOMPARE(idsOf(open("ImageJ=1\nslices=2")), countFrom(0, 6));
    QCOMPARE(idsOf(open("ImageJ=1\nframes=2")), countFrom(0, 6));
    QCOMPARE(idsOf(open("ImageJ=1\nslices=2\nhyperstack=true")), (Ids{0, 2, 4}));
    QCOMPARE(idsOf(open("ImageJ=1\nchannels=2")), (Ids{0, 2, 4}));

    folder.add("1.tif", stackOf({2}));
    QCOMPARE(idsOf(folder.openAll()), (Ids{0, 1}));
    VERIFY_CONTAINS(notesOf(folder.openAll()), "stops before 1.tif");
  }

  void moviesNamedAsChannelsAreNotJoined() {
    const Folder folder;
    folder.add("run_ch1.tif", stackOf({0, 1}));
    folder.add("run_ch2.tif", stackOf({2, 3}));
    QCOMPARE(idsOf(folder.openAll()), (Ids{0, 1}));
    QCOMPARE(idsOf(folder.openAll({2})), (Ids{2, 3}));
  }

  void mislabelledPiecesOfUnequalLengthAreOneMovie() {
    const Folder folder;
    folder.add("1.tif", stackOf({0, 1, 2}, "ImageJ=1\nslices=3\nhyperstack=true"));
    folder.add("2.tif", stackOf({3, 4}, "ImageJ=1\nslices=2\nhyperstack=true"));
    QCOMPARE(idsOf(folder.openAll()), countFrom(0, 5));
  }

  void fileOfAnotherSizeOrTypeEndsTheMovie() {
    const Folder folder;
    for (int n = 1; n <= 4; ++n) folder.add(QString("%1.tif").arg(n), stackOf({n}));
    TiffBuilder narrow = stackOf({3});
    narrow.pages[0].bits = 8;
    for (const QByteArray& third : {narrow.bytes(), TiffBuilder{{{1, 1, {3}}}}.bytes(), QByteArray()}) {
      folder.add("3.tif", third);
      QCOMPARE(idsOf(folder.openAll()), (Ids{1, 2}));
      VERIFY_CONTAINS(notesOf(folder.openAll()), "stops before 3.tif");
    }
  }

  void longFolderKeepsFewFilesOpen() {
    const Folder folder;
    for (int n = 0; n < 300; ++n) folder.add(QString("%1.tif").arg(n), stackOf({n}));
    const auto start = openMovieStart({folder.path()});
    QVERIFY(start && start->frameCount() >= 2 && start->frameCount() < 300);
    QCOMPARE(idsOf(start), countFrom(0, start->frameCount()));

    const auto movie = folder.openAll();
    QCOMPARE(idsOf(movie), countFrom(0, 300));
    folder.add("7.tif", stackOf({7}).bytes().chopped(1));
    QVERIFY(QFile::remove(folder.path("8.tif")));
    for (const int index : {7, 8}) QVERIFY_THROWS_EXCEPTION(Error, std::ignore = movie->frame(index));

    const QDir descriptors("/dev/fd");
    if (!descriptors.exists()) QSKIP("This system does not list open files.");
    QVERIFY(descriptors.count() < 100);
  }
};

QTEST_GUILESS_MAIN(SeriesTest)
#include "series_test.moc"
