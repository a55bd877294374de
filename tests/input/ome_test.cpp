// OME-TIFF in any order, in one file or spread over several.

#include <QFile>

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

QByteArray document(const QByteArray& content, const QByteArray& uuid = "a") {
  return "<?xml version='1.0' encoding='UTF-8'?><!-- A warning --><OME xmlns='urn:ome' UUID='" + uuid + "'>" + content +
         "</OME>";
}

QByteArray image(const QByteArray& attributes, const QByteArray& content = "<TiffData/>") {
  return "<Image><Pixels " + attributes + "><Channel><LightPath/></Channel>" + content + "</Pixels></Image>";
}

QByteArray planesIn(const QByteArray& file, const QByteArray& uuid, const QByteArray& attributes) {
  return "<TiffData " + attributes + "><UUID FileName='" + file + "'>" + uuid + "</UUID></TiffData>";
}

/// Two channels at four time points, split in the middle of the second.
QByteArray splitImage() {
  return image("DimensionOrder='XYCZT' SizeC='2' SizeT='4'",
               planesIn("x.ome.tif", "a", "IFD='0' PlaneCount='3'") +
                   planesIn("x_1.ome.tif", "b", "FirstC='1' FirstT='1' IFD='0' PlaneCount='5'"));
}

QStringList writeSplitSet(const Folder& folder, const QByteArray& first, const QByteArray& second) {
  return {folder.add("x.ome.tif", stackOf({0, 1, 2}, document(first, "a"))),
          folder.add("x_1.ome.tif", stackOf({3, 4, 5, 6, 7}, document(second, "b")))};
}

}  // namespace

class OmeTest : public QObject {
  Q_OBJECT

 private slots:
  void everyDimensionOrder() {
    Folder folder;
    const QMap<char, int> sizes{{'C', 2}, {'T', 4}, {'Z', 3}};
    std::string order = "CTZ";
    do {
      const QMap<char, int> step{{order[0], 1}, {order[1], sizes[order[0]]}, {order[2], 24 / sizes[order[2]]}};
      const QByteArray xml =
          document(image("SizeC='2' SizeZ='3' SizeT='4' DimensionOrder='XY" + QByteArray(order.data()) + "'"));
      const auto movie = folder.open(stackOf(countFrom(0, 24), xml), {.channel = 2, .slice = 3});
      QCOMPARE(idsOf(movie), countFrom(step['C'] + 2 * step['Z'], 4, step['T']));
      QCOMPARE(notesOf(movie), "");
    } while (std::next_permutation(order.begin(), order.end()));
  }

  void planesListedOneByOne() {
    const QByteArray planes =
        "<TiffData IFD='0' FirstT='1' FirstZ='1'/><TiffData IFD='2' FirstT='1'/>"
        "<TiffData IFD='3' FirstZ='1'/><TiffData IFD='4'/>";
    TiffBuilder stack = stackOf(countFrom(0, 5), document(image("SizeZ='2' SizeT='2'", planes)));
    stack.pages[1].tags[254] = {TiffTag::Long, {1}};
    Folder folder;
    QCOMPARE(idsOf(folder.open(stack)), (Ids{4, 2}));
    QCOMPARE(idsOf(folder.open(stack, {.slice = 2})), (Ids{3, 0}));
  }

  void imagesArePositions() {
    Folder folder;
    for (const QByteArray& images :
         {image("SizeT='2'", "<TiffData PlaneCount='2'/>") + image("SizeT='3'", "<TiffData IFD='2' PlaneCount='3'/>"),
          image("SizeT='2'", "") + image("SizeT='3'", "")}) {
      const auto movie = folder.open(stackOf(countFrom(0, 5), document(images)));
      QCOMPARE(idsOf(movie), (Ids{0, 1}));
      QCOMPARE(idsOf(movie->select({.position = 2})), (Ids{2, 3, 4}));
    }
    const QByteArray stills = image("", "<TiffData IFD='0'/>") + image("", "<TiffData IFD='1'/>");
    QCOMPARE(idsOf(folder.open(stackOf({0, 1}, document(stills)))), (Ids{0, 1}));
  }

  void thumbnailsAreNotPositions() {
    const auto from = [](const QByteArray& directory) {
      return image("DimensionOrder='XYCZT' SizeC='2' SizeT='2' PhysicalSizeX='0.1'",
                   "<TiffData PlaneCount='4' IFD='" + directory + "'/>");
    };
    const QByteArray images =
        image("PhysicalSizeX='9'", "<TiffData IFD='0'/>") + from("1") + image("", "<TiffData IFD='5'/>") + from("6");
    TiffBuilder stack = stackOf(countFrom(0, 10), document(images));
    stack.pages[0].tags[254] = stack.pages[5].tags[254] = {TiffTag::Long, {1}};
    Folder folder;
    const auto movie = folder.open(stack, {.channel = 2, .position = 2});
    QCOMPARE(idsOf(movie), (Ids{7, 9}));
    QCOMPARE(movie->info().positions, 2);
    QCOMPARE(movie->info().pixelSizeNm, 100);
    QCOMPARE(notesOf(movie), "");
  }

  void colourCountsAsThreeChannels() {
    TiffBuilder stack{{pageWithId(0, 3), pageWithId(10, 3), pageWithId(20, 3)}};
    stack.pages[0].describe(document(image("DimensionOrder='XYCZT' SizeC='3' SizeT='3'")));
    Folder folder;
    QCOMPARE(idsOf(folder.open(stack)), (Ids{1, 11, 21}));
    QCOMPARE(idsOf(folder.open(stack, {3})), (Ids{2, 12, 22}));
    QCOMPARE(folder.open(stack)->info().channels, 3);
  }

  void setIsOneMovieWhicheverIsOpened_data() {
    QTest::addColumn<QByteArray>("first");
    QTest::addColumn<QByteArray>("second");
    const QByteArray companion = "<BinaryOnly MetadataFile='x.companion.ome'/>";
    QTest::newRow("XML in each") << splitImage() << splitImage();
    QTest::newRow("XML in the first") << splitImage() << QByteArray("<BinaryOnly MetadataFile='x.ome.tif'/>");
    QTest::newRow("XML in a companion") << companion << companion;
  }

  void setIsOneMovieWhicheverIsOpened() {
    QFETCH(QByteArray, first);
    QFETCH(QByteArray, second);
    const Folder folder;
    const QStringList files = writeSplitSet(folder, first, second);
    folder.add("x.companion.ome", "\xEF\xBB\xBF" + document(splitImage(), "c"));
    for (const QStringList& inputs : {files.first(1), files.last(1), files, QStringList{folder.path()}}) {
      const auto movie = openMovie(inputs, {2});
      QCOMPARE(idsOf(movie), (Ids{1, 3, 5, 7}));
      QCOMPARE(idsOf(movie->select({1})), (Ids{0, 2, 4, 6}));
      QCOMPARE(notesOf(movie), "");
      QVERIFY(movie->info().files.contains(files[0]) && movie->info().files.contains(files[1]));
      QCOMPARE(idsOf(openMovieStart(inputs, {2})), idsOf(movie));
    }
  }

  void filesThatShareOneUuidAreToldByName() {
    const Folder folder;
    const QStringList files = writeSplitSet(folder, splitImage(), "");
    folder.add("x_1.ome.tif", stackOf({3, 4, 5, 6, 7}, document(splitImage(), "a")));
    for (const QString& file : files) QCOMPARE(idsOf(openMovie({file}, {2})), (Ids{1, 3, 5, 7}));
  }

  void renamedFilesAreFoundByUuid() {
    const Folder folder;
    const QStringList files = writeSplitSet(folder, splitImage(), splitImage());
    QVERIFY(QFile::rename(files[0], folder.path("one.tif")) && QFile::rename(files[1], folder.path("two.tif")));
    folder.add("x_1.ome.tif", stackOf(countFrom(50, 5), document(image("SizeT='5'"), "another")));
    QCOMPARE(idsOf(openMovie({folder.path("one.tif")}, {2})), (Ids{1, 3, 5, 7}));

    const QByteArray stale = document(image("SizeT='2'", planesIn("x_1.ome.tif", "another", "")), "");
    QCOMPARE(idsOf(openMovie({folder.add("copy.tif", stackOf({8, 9}, stale))})), (Ids{8, 9}));
  }

  void missingFilesGetNotes() {
    const Folder folder;
    QStringList files = writeSplitSet(folder, splitImage(), splitImage());
    QVERIFY(QFile::remove(files[0]));
    const auto movie = openMovie({files[1]});
    QCOMPARE(idsOf(movie), (Ids{4, 6}));
    VERIFY_CONTAINS(notesOf(movie), "x.ome.tif are left out");
    VERIFY_CONTAINS(notesOf(movie), "2 of its time points are missing");
    QVERIFY(!openMovieStart({files[1]}));

    files = writeSplitSet(folder, "<BinaryOnly MetadataFile='lost.ome'/>", "");
    VERIFY_CONTAINS(notesOf(openMovie({files[0]})), "lost.ome");
  }

  void wrongOrDamagedXml() {
    Folder folder;
    const QByteArray xml = document(image("DimensionOrder='XYCZT' SizeC='2' SizeT='9'",
                                          "<TiffData IFD='0'/><TiffData IFD='1' FirstC='1' PlaneCount='17'/>"));
    const auto shorter = folder.open(stackOf(countFrom(0, 5), xml));
    QCOMPARE(idsOf(shorter), (Ids{0, 2, 4}));
    VERIFY_CONTAINS(notesOf(shorter), "claims 18 pages");

    const auto damaged = folder.open(stackOf(countFrom(0, 5), xml.chopped(40)));
    QCOMPARE(idsOf(damaged), (Ids{0, 2, 4}));
    VERIFY_CONTAINS(notesOf(damaged), "damaged");

    VERIFY_CONTAINS(refusalOf({folder.add("a.tif", stackOf({0}, document(image("SizeT='99999' SizeZ='99999'"))))}),
                    "limit");
    VERIFY_CONTAINS(refusalOf({folder.add("b.tif", stackOf({0}, document(image("", "<TiffData IFD='7'/>"))))}),
                    "does not fit");
  }

  void calibration() {
    Folder folder;
    const auto info = [&](const QByteArray& xml) { return folder.open(stackOf({0, 1, 2}, document(xml)))->info(); };
    QCOMPARE(info(image("SizeT='3' PhysicalSizeX='0.125'")).pixelSizeNm, 125);
    QCOMPARE(info(image("SizeT='3' PhysicalSizeX='65' PhysicalSizeXUnit='nm'")).pixelSizeNm, 65);
    QCOMPARE(info(image("SizeT='3' TimeIncrement='500' TimeIncrementUnit='ms'")).frameIntervalSeconds, 0.5);
    QCOMPARE(info(image("SizeT='3'", "<Plane TheT='0' DeltaT='1'/><Plane TheT='2' DeltaT='5'/>")).frameIntervalSeconds,
             2);
  }
};

QTEST_GUILESS_MAIN(OmeTest)
#include "ome_test.moc"
