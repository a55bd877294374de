// What particular programs write: ScanImage's volumes, MetaMorph's XML, compressed LSM, and files past 4 GB.

#include <tiffio.h>

#include <QtEndian>

#include <random>

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

/// Splits a recording whose pages have the ids from 0 into files of `framesInFile` frames.
void addScanImage(const Folder& folder, QByteArray settings, int frames, int framesInFile, int channels = 1) {
  settings = "SI.hChannels.channelSave = " + QByteArray(channels == 1 ? "1" : "[1;2]") + ' ' + settings;
  settings.replace(" stack.", "\nSI.hStackManager.")
      .replace(" fast.", "\nSI.hFastZ.")
      .replace(" scan.", "\nSI.hScan2D.");
  const int averaged = settings.contains("logAverageFactor=2") ? 2 : 1;
  for (int first = 0; first < frames; first += framesInFile) {
    const Ids ids = countFrom(first * channels, std::min(framesInFile, frames - first) * channels);
    TiffBuilder stack = stackOf(ids, "frameNumbers = " + QByteArray::number((first + 1) * averaged));
    stack.pages.front().tags[305] = {TiffTag::Text, {}, settings};
    folder.add(QString("v_00001_%1.tif").arg(first / framesInFile + 1), stack);
  }
}

/// Each page has its own properties, written as `id=value id=value`.
TiffBuilder metaSeries(int firstId, const QByteArrayList& pages) {
  TiffBuilder stack = stackOf(countFrom(firstId, static_cast<int>(pages.size())));
  for (qsizetype i = 0; i < pages.size(); ++i) {
    QByteArray xml = "<MetaData>\n<PlaneInfo>";
    for (const QByteArray& property : pages[i].split(' ')) {
      const QByteArrayList sides = property.split('=');
      xml +=
          "<prop id=\"" + sides[0] + R"(" type="string" value=")" + QByteArray(sides[1]).replace('~', ' ') + "\"/>\n";
    }
    stack.pages[i].describe(xml + "</PlaneInfo></MetaData>");
  }
  return stack;
}

QByteArray packedWithLzw(const Folder& folder, QByteArray plain, int side) {
  const QByteArray path = QFile::encodeName(folder.path("scratch"));
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpen(path, "w"), TIFFClose);
  for (const int tag : {TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH}) TIFFSetField(tiff.get(), tag, side);
  TIFFSetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff.get(), TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff.get(), TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  TIFFWriteEncodedStrip(tiff.get(), 0, plain.data(), plain.size());
  tiff.reset();
  tiff.reset(TIFFOpen(path, "r"));
  QByteArray packed(TIFFRawStripSize(tiff.get(), 0), 0);
  TIFFReadRawStrip(tiff.get(), 0, packed.data(), packed.size());
  return packed;
}

}  // namespace

class ProgramsTest : public QObject {
  Q_OBJECT

 private slots:
  void scanImageVolumes_data() {
    QTest::addColumn<QByteArray>("settings");
    QTest::addColumn<int>("channels");
    QTest::addColumn<int>("slices");
    QTest::addColumn<Ids>("last");  // Of twelve frames, the pages of the last channel and slice.
    const auto row = [](const char* settings, int channels, int slices, const Ids& last) {
      QTest::newRow(settings) << QByteArray(settings) << channels << slices << last;
    };
    row("fast.enable=true stack.numSlices=3 stack.framesPerSlice=Inf", 1, 3, {2, 5, 8, 11});
    row("fast.enable=true stack.numSlices=3 stack.numFramesPerVolume=3 stack.numFramesPerVolumeWithFlyback=4", 2, 3,
        {5, 13, 21});
    row("fast.enable=true fast.numFramesPerVolume=4 fast.discardFlybackFrames=true fast.numDiscardFlybackFrames=2", 1,
        2, {1, 5, 9});
    row("fast.enable=true stack.numSlices=2 stack.framesPerSlice=2 stack.numFramesPerVolume=4", 1, 2,
        {2, 3, 6, 7, 10, 11});
    row("fast.enable=false stack.numSlices=3 stack.framesPerSlice=4", 2, 3, {17, 19, 21, 23});
    row("stack.numSlices=3 stack.framesPerSlice=8 scan.logAverageFactor=2", 1, 3, {8, 9, 10, 11});
    row("fast.enable=true stack.enable=false stack.numSlices=3", 1, 1, countFrom(0, 12));
  }

  void scanImageVolumes() {
    QFETCH(QByteArray, settings);
    QFETCH(int, channels);
    QFETCH(int, slices);
    QFETCH(Ids, last);
    for (const int framesInFile : {12, 5, 1}) {
      const Folder folder;
      addScanImage(folder, settings, 12, framesInFile, channels);
      const auto movie = folder.openAll({.channel = channels, .slice = slices});
      QCOMPARE(movie->info().slices, slices);
      QCOMPARE(idsOf(movie), last);
      QCOMPARE(notesOf(movie).contains("flew back"), settings.contains("Flyback"));
    }
  }

  void metaSeriesPagesNameTheirPlace() {
    Folder folder;
    const QByteArray green = "wavelength=520";
    const QByteArray red = "wavelength=670";
    folder.add("a.tif", metaSeries(0, {red, green, red}));
    folder.add("a-file002.tif", metaSeries(3, {green, red, green}));
    folder.add("a-file003.tif", metaSeries(6, {red}));
    QCOMPARE(idsOf(folder.openAll()), (Ids{0, 2, 4, 6}));
    QCOMPARE(idsOf(folder.openAll({2})), (Ids{1, 3, 5}));

    const auto second = [&](const QByteArray& a, const QByteArray& b, const Selection& selection) {
      return idsOf(folder.open(metaSeries(0, {a, b, a, b}), selection));
    };
    QCOMPARE(second("_IllumSetting_=GFP", "_IllumSetting_=Cy5", {2}), (Ids{1, 3}));
    QCOMPARE(second("stage-label=A", "stage-label=B", {.position = 2}), (Ids{1, 3}));
    QCOMPARE(second("z-position=1", "z-position=1.5", {.slice = 2}), (Ids{1, 3}));
    QCOMPARE(second("z-position=1", "z-position=1.025", {}), countFrom(0, 4));
  }

  void metaSeriesCalibration() {
    Folder folder;
    const QByteArray size = " spatial-calibration-x=0.16 spatial-calibration-y=0.2 spatial-calibration-units=\xb5m";
    const MovieInfo info = folder
                               .open(metaSeries(0, {"acquisition-time-local=20240131~23:59:59.950" + size,
                                                    "acquisition-time-local=20240201~00:00:00.200"}))
                               ->info();
    QCOMPARE(info.pixelSizeNm, 160);
    QCOMPARE(info.pixelHeightNm, 200);
    QCOMPARE(info.frameIntervalSeconds, 0.25);
    QVERIFY(!folder.open(metaSeries(0, {"spatial-calibration-state=off" + size}))->info().pixelSizeNm);
  }

  void compressedLsm() {
    constexpr int kSide = 64;
    std::mt19937 random(1);
    for (const std::uint64_t channels : {1, 2, 3}) {
      const Folder folder;
      TiffBuilder stack{.preamble = QByteArray("\10\0\10\0", 4)};
      QByteArrayList planes;
      for (int t = 0; t < 2; ++t) {
        TiffPage page{kSide, kSide, std::vector<double>(kSide * kSide * channels), static_cast<int>(channels), 8};
        page.planar = true;
        page.tags = {{259, {TiffTag::Short, {COMPRESSION_LZW}}}, {273, {}}};
        if (channels == 2) page.tags[258] = {TiffTag::Short, {8, 0}};
        stack.pages.push_back(page);
      }
      stack.pages[0].tags[34412] = {TiffTag::Long, {0x400494C, 28, kSide, kSide, 1, channels, 2}};
      const auto place = [&](int t) -> std::vector<std::uint64_t>& { return stack.pages[t].tags[273].numbers; };
      for (int t = 0; t < 2; ++t) place(t).resize(channels);
      const qsizetype start = stack.bytes().size();
      QByteArray packed;
      for (std::uint64_t i = 0; i < 2 * channels; ++i) {
        // Noise comes out longer than the size that the file states, and the flat last plane far shorter.
        QByteArray plane(kSide * kSide, 7);
        if (i + 1 < 2 * channels) std::ranges::generate(plane, std::ref(random));
        place(static_cast<int>(i / channels))[i % channels] = start + packed.size();
        packed += packedWithLzw(folder, plane, kSide);
        planes << plane;
      }
      const auto movie = openMovie({folder.add("a.lsm", stack.bytes() + packed)});
      QCOMPARE(movie->frameCount(), 2);
      for (int i = 0; i < planes.size(); ++i) {
        const int count = static_cast<int>(channels);
        const Frame frame = movie->select({i % count + 1})->frame(i / count);
        QCOMPARE(QByteArray(reinterpret_cast<const char*>(frame.bytes.data()), std::ssize(frame.bytes)), planes[i]);
      }
    }
  }

  void classicTiffPast4Gb_data() {
    QTest::addColumn<bool>("directoriesLast");
    QTest::addColumn<int>("compression");
    QTest::newRow("a directory before each page") << false << +TiffPage::None;
    QTest::newRow("directories last") << true << +TiffPage::None;
    QTest::newRow("compressed") << false << +TiffPage::Deflate;
  }

  void classicTiffPast4Gb() {
#ifdef _WIN32
    QSKIP("The file would not be sparse here.");
#endif
    QFETCH(bool, directoriesLast);
    QFETCH(int, compression);
    constexpr std::uint64_t kStride = 1'500'000'000;
    const Folder folder;
    QFile file(folder.path("big.tif"));
    QVERIFY(file.open(QIODevice::WriteOnly));
    const auto directoryAt = [&](std::uint64_t i) {
      return directoriesLast && i > 0 ? 7 * kStride + 1000 * i : 8 + i * kStride;
    };
    for (std::uint64_t i = 0; i < 7; ++i) {
      TiffBuilder stack = stackOf({static_cast<int>(i)});
      stack.pages[0].compression = static_cast<TiffPage::Compression>(compression);
      stack.pages[0].tags[273] = {TiffTag::Long, {i * kStride + 500}};
      QByteArray bytes = stack.bytes();
      const qsizetype pixels = stack.pixelOffsets[0];
      qToLittleEndian<quint32>(i < 6 ? directoryAt(i + 1) : 0, bytes.data() + pixels - 4);
      const auto put = [&](std::uint64_t at, const QByteArray& piece) {
        return file.seek(static_cast<qint64>(at)) && file.write(piece) > 0;
      };
      QVERIFY(put(0, bytes.left(8)) && put(directoryAt(i), bytes.mid(8, pixels - 8)) &&
              put(i * kStride + 500, bytes.mid(pixels)));
    }
    file.close();
    const auto movie = openMovie({file.fileName()});
    QCOMPARE(idsOf(movie), countFrom(0, 7));
    QCOMPARE(notesOf(movie), "");
  }

  void pixelsThatAreNotSquare() {
    Folder folder;
    const auto height = [&](const QByteArray& description, std::uint64_t rowsPerUnit) {
      TiffBuilder stack = stackOf({0}, description);
      stack.pages[0].tags.insert({{282, {TiffTag::Rational, {100'000, 1}}},
                                  {283, {TiffTag::Rational, {rowsPerUnit, 1}}},
                                  {296, {TiffTag::Short, {3}}}});
      return folder.open(stack)->info().pixelHeightNm;
    };
    QCOMPARE(height("", 50'000), 200);
    QVERIFY(!height("", 100'000));
    QCOMPARE(height("ImageJ=1\nunit=cm\nyunit=um", 4), 250);
    QCOMPARE(
        height(R"(<OME><Image><Pixels PhysicalSizeX="0.1" PhysicalSizeY="300" PhysicalSizeYUnit="nm"/></Image></OME>)",
               1),
        300);
    QVERIFY(!height(R"(<OME><Image><Pixels PhysicalSizeX="0.1"/></Image></OME>)", 50'000));
  }

  void timeInTheWrongPlaceGetsANote() {
    Folder folder;
    VERIFY_CONTAINS(notesOf(folder.open(stackOf({0, 1}, R"({"shape": [2, 4, 6], "axes": "YXT"})"))), "axes YXT");
    TiffBuilder colour{{pageWithId(0, 3)}};
    colour.pages[0].planar = true;
    VERIFY_CONTAINS(notesOf(folder.open(colour)), "minisblack");
    colour.pages[0].bits = 8;
    QCOMPARE(notesOf(folder.open(colour)), "");
    colour.pages[0].describe(R"({"shape": [3, 4, 6]})");
    VERIFY_CONTAINS(notesOf(folder.open(colour)), "minisblack");
  }

  void everyChannelOfAPageWithManySamples() {
    Folder folder;
    const auto movie = folder.open({{pageWithId(0, 9), pageWithId(100, 9), pageWithId(200, 9)}});
    for (int channel = 1; channel <= 9; ++channel)
      QCOMPARE(idsOf(movie->select({channel})), countFrom(channel - 1, 3, 100));
    for (int channel = 1; channel <= 9; ++channel) QCOMPARE(movie->select({channel})->frame(1).at(0, 0), 99 + channel);
  }
};

QTEST_GUILESS_MAIN(ProgramsTest)
#include "programs_test.moc"
