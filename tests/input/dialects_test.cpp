// Each program's labels put every page on the right axis.

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

/// Its planes are 50 ms apart.
TiffBuilder metaMorphStack(const QList<std::uint64_t>& wavelengths) {
  TiffBuilder stack =
      stackOf(countFrom(0, static_cast<int>(wavelengths.size())), "ImageJ=1.48\nimages=4000\nchannels=4");
  stack.layout = TiffBuilder::OneDirectory;
  for (std::size_t i = 1; i < stack.pages.size(); ++i) stack.pages[i].tags.clear();
  TiffTag records{TiffTag::Rational, {}, {}, stack.pages.size()};
  TiffTag colours{TiffTag::Rational};
  for (std::uint64_t i = 0; i < stack.pages.size(); ++i) {
    records.numbers.insert(records.numbers.end(), {0, 1, 2456714, 50 * i, 0, 0});
    colours.numbers.insert(colours.numbers.end(), {wavelengths[i], 1});
  }
  stack.preamble = littleEndian({16, 100, 3}) + QByteArray("um\0\0", 4);
  stack.pages[0].tags.insert(
      {{33628, {TiffTag::Long, {3, 1, 4, 8, 6, 16}, {}, 3}}, {33629, records}, {33630, colours}});
  return stack;
}

}  // namespace

class DialectsTest : public QObject {
  Q_OBJECT

 private slots:
  void descriptionsOfTwelvePages_data() {
    QTest::addColumn<QByteArray>("description");
    QTest::addColumn<Ids>("sizes");  // Channels, slices and positions.
    QTest::addColumn<Ids>("last");   // The movie of the last of each.
    QTest::addColumn<QString>("note");
    const auto row = [](const char* text, const Ids& sizes, const Ids& last, const char* note = "") {
      QTest::newRow(QByteArray(text).simplified()) << QByteArray(text) << sizes << last << QString(note);
    };
    const Ids all = countFrom(0, 12);
    const Ids odd = countFrom(1, 6, 2);
    row("ImageJ=1\nimages=12\nchannels=2\nslices=3\nframes=2", {2, 3, 1}, {5, 11});
    row("ImageJ=1\r\nimages=12\r\nchannels=2\r\nframes=6", {2, 1, 1}, odd);
    row("ImageJ=1\nchannels=2\nframes=6\norder=tzc", {2, 1, 1}, countFrom(6, 6));
    row("ImageJ=1\nimages=12\nchannels=2\nslices=6", {2, 6, 1}, {11}, "really time points");
    row("ImageJ=1\nimages=12\nslices=12", {1, 1, 1}, all);
    row("ImageJ=1\nimages=12\nslices=12\nhyperstack=true", {1, 1, 1}, all, "taken for time points");
    row("ImageJ=1\nimages=12\nchannels=12", {1, 1, 1}, all, "taken for time points");
    row("ImageJ=1\nimages=50", {1, 1, 1}, all, "claims 50 pages");
    row("ImageJ=1\nimages=50\nframes=12", {1, 1, 1}, all, "claims 50 pages");
    row("ImageJ=1\nimages=50\nchannels=2\nframes=25", {2, 1, 1}, odd, "claims 50 pages");
    row("ImageJ=1\nimages=2\nchannels=2", {2, 1, 1}, odd, "labels 2 of its 12 pages");
    row("ImageJ=1\nimages=-3\nchannels=nan\nframes=x", {1, 1, 1}, all);
    row(R"({"shape": [12, 4, 6]})", {1, 1, 1}, all);
    row(R"({"shape": [4, 6]})", {1, 1, 1}, all);
    row(R"({"shape": [6, 2, 9, 9]})", {1, 1, 1}, all);
    row(R"({"shape": [2, 1, 6, 4, 6, 1], "axes": "CZTYXS"})", {2, 1, 1}, countFrom(6, 6));
    row(R"({"shape": [2, 3, 2, 4, 6], "axes": "RTZYX"})", {1, 2, 2}, {7, 9, 11});
    row(R"({"shape": [6, 2, 4, 6], "axes": "CYX"})", {2, 1, 1}, odd, "length 6 is taken for time");
    row(R"({"shape": [6, 2, 4, 6]})", {2, 1, 1}, odd, "length 6 is taken for time");
    row("scanimage.SI4.channelsSave = [1;3]\nscanimage.SI4.fastZActive = false", {2, 1, 1}, odd);
    row("state.acq.numberOfChannelsSave=2\rstate.acq.numberOfZSlices=1", {2, 1, 1}, odd);
    row("SI.hChannels.channelSave = [1 2]\nSI.hFastZ.enable = true\nSI.hFastZ.numFramesPerVolume = 3", {2, 3, 1},
        {5, 11});
  }

  void descriptionsOfTwelvePages() {
    QFETCH(QByteArray, description);
    QFETCH(Ids, sizes);
    QFETCH(Ids, last);
    QFETCH(QString, note);
    const Folder folder;
    const QString path = folder.add(QString::number(qHash(description)), stackOf(countFrom(0, 12), description));
    const auto movie = openMovie({path}, {sizes[0], sizes[2], sizes[1]});
    QCOMPARE((Ids{movie->info().channels, movie->info().slices, movie->info().positions}), sizes);
    QCOMPARE(idsOf(movie), last);
    QCOMPARE(idsOf(openMovieStart({path}, movie->info().selection)), last);
    QCOMPARE(notesOf(movie).isEmpty(), note.isEmpty());
    VERIFY_CONTAINS(notesOf(movie), note);
  }

  void imageJStackWithOneDirectory() {
    Folder folder;
    TiffBuilder stack = stackOf(countFrom(0, 6), "ImageJ=1\nimages=6\nchannels=2\nframes=3\n");
    stack.layout = TiffBuilder::OneDirectory;
    stack.bigEndian = true;
    stack.pages.resize(1);
    QByteArray bytes = stack.bytes();
    for (int id = 1; id < 6; ++id) bytes += TiffBuilder{{pageWithId(id)}, {}, true}.bytes().right(48);
    const auto movie = openMovie({folder.add("huge.tif", bytes)}, {2});
    QCOMPARE(idsOf(movie), (Ids{1, 3, 5}));
    QCOMPARE(notesOf(movie), "");

    const auto cut = openMovie({folder.add("cut.tif", bytes.chopped(1))});
    QCOMPARE(idsOf(cut), (Ids{0, 2, 4}));
    QCOMPARE(idsOf(cut->select({2})), (Ids{1, 3}));
    VERIFY_CONTAINS(notesOf(cut), "claims 6 pages, but the file holds 5");
  }

  void staleCountDoesNotTurnTagsIntoPixels() {
    TiffBuilder stack = stackOf({0}, "ImageJ=1\nimages=3\n");
    stack.preamble = stack.bytes().right(48);
    stack.pages[0].tags[273] = {TiffTag::Long, {8}};
    Folder folder;
    QCOMPARE(idsOf(folder.open(stack)), Ids{0});
  }

  void absurdCountsAreRefused() {
    const Folder folder;
    for (const char* text :
         {"ImageJ=1\nimages=99999999999", "ImageJ=1\nchannels=70000\nframes=70000", R"({"shape": [1e30, 4, 6]})"}) {
      VERIFY_CONTAINS(refusalOf({folder.add("a.tif", stackOf({0}, text))}), "the limit is 100000000");
    }
  }

  void calibration() {
    Folder folder;
    const auto info = [&](const QByteArray& description, std::uint64_t pixels, std::uint64_t unit) {
      TiffBuilder stack = stackOf({0}, description);
      stack.pages[0].tags.insert({{282, {TiffTag::Rational, {pixels, 1}}}, {296, {TiffTag::Short, {unit}}}});
      return folder.open(stack)->info();
    };
    for (const QByteArray unit : {"micron", "um", "µm", "\\u00B5m"})
      QCOMPARE(info("ImageJ=1\nunit=" + unit, 8, 1).pixelSizeNm, 125);
    QCOMPARE(info("", 100'000, 3).pixelSizeNm, 100);
    QCOMPARE(info("ImageJ=1\nunit=m", 9'345'794, 1).pixelSizeNm, 107);
    QVERIFY(!info("", 300, 2).pixelSizeNm);
    QVERIFY(!info("ImageJ=1\nunit=pixel", 1, 1).pixelSizeNm);
    QCOMPARE(info("ImageJ=1\nfinterval=250\ntunit=ms", 1, 1).frameIntervalSeconds, 0.25);
  }

  void selections() {
    Folder folder;
    const auto labelled = folder.open(stackOf(countFrom(0, 8), "ImageJ=1\nchannels=2\nslices=2\nframes=2"));
    QCOMPARE(idsOf(labelled), (Ids{0, 4}));
    VERIFY_CONTAINS(notesOf(labelled), "channel 1 is used");
    VERIFY_CONTAINS(notesOf(labelled), "slice 1 is used");
    QCOMPARE(idsOf(labelled->select({.channel = 2, .interleave = 2})), (Ids{1, 5}));
    for (const Selection& wrong :
         {Selection{3}, {0}, {.position = 2}, {.slice = 3}, {.interleave = 3}, {.interleave = 0}}) {
      QCOMPARE(errorFrom([&] { std::ignore = labelled->select(wrong); })->kind(), Error::Kind::Usage);
    }

    const auto declared = folder.open(stackOf(countFrom(0, 7)), {.channel = 2, .interleave = 3});
    QCOMPARE(idsOf(declared), (Ids{1, 4}));
    QCOMPARE(declared->info().channels, 3);
    VERIFY_CONTAINS(notesOf(declared), "do not divide evenly");
    QCOMPARE(idsOf(declared->select({})), countFrom(0, 7));
  }

  void microManagerFilesAreOneMovie() {
    const QByteArray summary = R"({"Prefix": "run", "StartTime": "noon", "Frames": 3, "Interval_ms": 20})";
    const Folder folder;
    const QStringList files{folder.add("run_MMStack_Pos0.ome.tif",
                                       microManagerStack(0, {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}, summary)),
                            folder.add("run_MMStack_Pos0_1.ome.tif", microManagerStack(3, {{1, 0, 1, 0}}, summary)),
                            folder.add("run_MMStack_Pos1.ome.tif",
                                       microManagerStack(10, {{1, 0, 0, 1}, {0, 0, 0, 1}, {1, 0, 1, 1}}, summary))};
    folder.add("run_MMStack_Pos2.ome.tif",
               microManagerStack(20, {{0, 0, 0, 2}}, R"({"Prefix": "run", "StartTime": "dawn"})"));
    for (const QString& input : files + QStringList{folder.path()}) {
      const auto movie = openMovie({input}, {.channel = 2});
      QCOMPARE(idsOf(movie), (Ids{1, 3}));
      QCOMPARE(idsOf(movie->select({.channel = 2, .position = 2})), (Ids{10, 12}));
      QCOMPARE(movie->info().positions, 2);
      QCOMPARE(movie->info().frameIntervalSeconds, 0.02);
      VERIFY_CONTAINS(notesOf(movie), "ends after 2");
      VERIFY_CONTAINS(notesOf(movie), "Pos2.ome.tif are left out");
    }
  }

  void microManagerWithAbsentAxesAndNoCalibration() {
    TiffBuilder stack = microManagerStack(0, {{-1, -1, 0, -1}, {-1, -1, 1, -1}}, "{}");
    QCOMPARE(idsOf(Folder().open(stack)), (Ids{0, 1}));
    stack = stackOf({0});
    stack.pages[0].tags.insert({{282, {TiffTag::Rational, {UINT32_MAX, 1}}}, {296, {TiffTag::Short, {3}}}});
    QVERIFY(!Folder().open(stack)->info().pixelSizeNm);
  }

  void metaMorphFileOfOnePlaneKeepsItsPixelSize() {
    TiffBuilder stack = metaMorphStack({0});
    stack.pages[0].describe({});
    QCOMPARE(Folder().open(stack)->info().pixelSizeNm, 160);
    stack.pages[0].tags.remove(33629);
    QCOMPARE(Folder().open(stack)->info().pixelSizeNm, 160);
  }

  void microManagerStackWithoutItsIndexGetsANote() {
    TiffBuilder stack = stackOf({0, 1});
    stack.preamble = littleEndian({54773648, 0});
    VERIFY_CONTAINS(notesOf(Folder().open(stack)), "--interleave");
  }

  void metaMorphPlanesAndWavelengths() {
    Folder folder;
    const auto plain = folder.open(metaMorphStack({0, 0, 0, 0}));
    QCOMPARE(idsOf(plain), countFrom(0, 4));
    QCOMPARE(notesOf(plain), "");
    QCOMPARE(plain->info().pixelSizeNm, 160);
    QCOMPARE(plain->info().frameIntervalSeconds, 0.05);
    QCOMPARE(idsOf(folder.open(metaMorphStack({488, 561, 488, 561}), {2})), (Ids{1, 3}));
    QCOMPARE(idsOf(folder.open(metaMorphStack({488, 488, 561, 561}), {2})), (Ids{2, 3}));

    const auto cut = openMovie({folder.add("cut.stk", metaMorphStack({0, 0, 0}).bytes().chopped(1))});
    QCOMPARE(idsOf(cut), (Ids{0, 1}));
    VERIFY_CONTAINS(notesOf(cut), "claims 3");
  }

  void lsmChannelsAreNotColours() {
    TiffBuilder stack{.preamble = littleEndian({0x100010})};
    for (int i = 0; i < 8; ++i) {
      TiffPage& page = stack.pages.emplace_back(pageWithId(10 * i, 2));
      page.planar = true;
      page.tags.insert(
          {{254, {TiffTag::Long, {i % 2U}}}, {258, {TiffTag::Short, {8, 0}}}, {262, {TiffTag::Short, {2}}}});
    }
    stack.pages[0].tags[34412] = {TiffTag::Long, {0x400494C, 28, 6, 4, 2, 2, 2}};
    Folder folder;
    const auto movie = folder.open(stack, {.channel = 2, .slice = 2});
    QCOMPARE(idsOf(movie), (Ids{21, 61}));
    QVERIFY(!movie->info().isColour);
  }
};

QTEST_GUILESS_MAIN(DialectsTest)
#include "dialects_test.moc"
