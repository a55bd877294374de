// The pixel size, frame interval and gain that each program states, and real times before those that were asked for.

#include <bit>

#include "core/input/movie_units.h"
#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

TiffTag textTag(const QByteArray& text) {
  return {TiffTag::Text, {}, text};
}

QByteArray bytesOf(double number) {
  const auto bits = std::bit_cast<quint64>(number);
  return littleEndian({static_cast<qint64>(bits & UINT32_MAX), static_cast<qint64>(bits >> 32)});
}

QByteArray omeXml(const QList<double>& milliseconds) {
  QByteArray places;
  QByteArray planes;
  for (int t = 0; t < milliseconds.size(); ++t) {
    places += QString("<TiffData FirstC='0' FirstT='%1' FirstZ='0' IFD='%1' PlaneCount='1'/>").arg(t).toUtf8();
    planes += QString("<Plane DeltaT='%1' DeltaTUnit='ms' TheT='%2'/>").arg(milliseconds[t], 0, 'f').arg(t).toUtf8();
  }
  return "<OME><Image><Pixels DimensionOrder='XYCZT' TimeIncrement='1' TimeIncrementUnit='ms' SizeT='" +
         QByteArray::number(milliseconds.size()) + "'>" + places + planes + "</Pixels></Image></OME>";
}

QList<double> timesOf(int count, const std::function<double(int)>& timeOf) {
  QList<double> times;
  for (int t = 0; t < count; ++t) times << timeOf(t);
  return times;
}

QList<QList<qint64>> placesOf(int times, int channels) {
  QList<QList<qint64>> places;
  for (int page = 0; page < times * channels; ++page) places << QList<qint64>{page % channels, 0, page / channels, 0};
  return places;
}

/// Each axis is a name and a size. Pixels are 125 nm wide, and the pages' times 10 ms apart.
TiffBuilder fluoView(const QList<std::pair<QByteArray, int>>& axes) {
  QByteArray header(284, '\0');
  int pages = 1;
  const auto add = [&](const QByteArray& name, int size, double step, const QByteArray& unit) {
    header +=
        name.leftJustified(16, '\0') + littleEndian({size}) + bytesOf(0) + bytesOf(step) + unit.leftJustified(64, '\0');
  };
  add("x", 6, 0.125, "\xb5m");
  add("y", 4, 0.125, "\xb5m");
  for (const auto& [name, size] : axes) {
    add(name, size, 1, "ms");
    pages *= size;
  }
  TiffBuilder stack = stackOf(countFrom(0, pages));
  stack.pages[0].tags[34361] = textTag(header.leftJustified(1500, '\0'));
  for (int page = 0; page < pages; ++page) {
    QByteArray stamp;
    for (const auto& axis : axes) stamp += bytesOf(axis.first == "Time" ? 10 * page : -page);
    stack.pages[page].tags[34362] = textTag(stamp.leftJustified(64, '\0'));
  }
  return stack;
}

}  // namespace

class CalibrationTest : public QObject {
  Q_OBJECT

 private slots:
  void theUsualIntervalOutweighsMishaps_data() {
    QTest::addColumn<QList<double>>("times");
    QTest::addColumn<double>("interval");
    QTest::addColumn<bool>("isUneven");
    QTest::newRow("even") << timesOf(100, [](int t) { return 50 * t; }) << 0.05 << false;
    QTest::newRow("late start") << timesOf(20, [](int t) { return t == 0 ? 30 : 50 * t; }) << 0.05 << false;
    QTest::newRow("pause") << timesOf(100, [](int t) { return 50 * t + (t < 50 ? 0 : 9000); }) << 0.05 << true;
    QTest::newRow("in bursts") << timesOf(400, [](int t) { return 200 * (t - t % 4) / 4; }) << 0.05 << false;
    QTest::newRow("never filled in") << timesOf(9, [](int) { return 0; }) << 0.001 << false;
  }

  void theUsualIntervalOutweighsMishaps() {
    QFETCH(QList<double>, times);
    QFETCH(double, interval);
    QFETCH(bool, isUneven);
    const auto movie = Folder().open(stackOf(countFrom(0, static_cast<int>(times.size())), omeXml(times)));
    QCOMPARE(movie->info().frameIntervalSeconds, interval);
    QCOMPARE(notesOf(movie).contains("unevenly"), isUneven);
  }

  void microManagerTimesAtTheEndOfLongXml() {
    const auto describe = [](int number, TiffPage& page) {
      if (number == 0) page.describe(omeXml(timesOf(2000, [](int t) { return 50 * t; })));
    };
    const TiffBuilder stack = microManagerStack(0, placesOf(2000, 1), R"({"Interval_ms": 1})", describe);
    QCOMPARE(Folder().open(stack)->info().frameIntervalSeconds, 0.05);
  }

  void microManagerPagesStateTheirTimeAndCamera_data() {
    QTest::addColumn<QByteArray>("json");
    QTest::newRow("1.4") << QByteArray(R"({"Core-Camera": "B", "A-CONVERSION FACTOR COEFF": "2", "PixelSizeUm": 0.107,
                                          "B-CONVERSION FACTOR COEFF": "0.46", "ElapsedTime-ms": "TIME"})");
    QTest::newRow("2.0") << QByteArray(R"({"scopeDataKeys":["B-CONVERSION FACTOR COEFF"],"Camera":"B",
        "B-CONVERSION FACTOR COEFF":{"PropType":"String","PropVal":"0.46"},"ElapsedTime-ms":TIME,"PixelSize_um":0.107})");
  }

  void microManagerPagesStateTheirTimeAndCamera() {
    QFETCH(QByteArray, json);
    const auto label = [&](int number, TiffPage& page) {
      page.tags[51123] = textTag(QByteArray(json).replace("TIME", QByteArray::number(7 + 25 * number)));
    };
    const Folder frames;
    TiffBuilder unlabelled = stackOf(countFrom(0, 8));
    for (int page = 0; page < 8; ++page) {
      label(page, unlabelled.pages[page]);
      frames.add(QString("img_00000000%1_%2_000.tif").arg(page / 2).arg(page % 2 ? "Cy5" : "GFP"),
                 TiffBuilder{{unlabelled.pages[page]}});
    }
    Folder folder;
    for (const auto& movie : {folder.open(microManagerStack(0, placesOf(50, 2), R"({"Interval_ms": 1})", label)),
                              folder.open(unlabelled, {.interleave = 2}), frames.openAll()}) {
      QCOMPARE(movie->info().frameIntervalSeconds, 0.05);
      QCOMPARE(movie->info().pixelSizeNm, 107);
      QCOMPARE(movie->info().electronsPerCount, 0.46);
    }
  }

  void scanImageAndLsmStampsComeFirst() {
    Folder folder;
    TiffBuilder scan = stackOf(countFrom(0, 6));
    for (int page = 0; page < 6; ++page)
      scan.pages[page].describe("frameTimestamps_sec = " + QByteArray::number(page / 2));
    scan.pages[0].tags[305] = textTag("SI.hChannels.channelSave = [1;2]\nSI.hRoiManager.scanFramePeriod = 0.03");
    QCOMPARE(folder.open(scan)->info().frameIntervalSeconds, 1);

    TiffBuilder lsm = stackOf({0, 1, 2});
    lsm.preamble = littleEndian({32, 3}) + bytesOf(100) + bytesOf(100.25) + bytesOf(100.5);
    const QByteArray record = littleEndian({0x400494C, 136, 6, 4, 1, 1, 3}).leftJustified(112, '\0') + bytesOf(0.1);
    lsm.pages[0].tags[34412] = textTag(record.leftJustified(132, '\0') + littleEndian({8}));
    QCOMPARE(folder.open(lsm)->info().frameIntervalSeconds, 0.25);
  }

  void imageJUnits() {
    Folder folder;
    const auto info = [&](const QByteArray& lines, std::uint64_t pixels = 1, std::uint64_t unit = 1) {
      TiffBuilder stack = stackOf({0}, "ImageJ=1\n" + lines);
      stack.pages[0].tags.insert({{282, {TiffTag::Rational, {pixels, 1}}}, {296, {TiffTag::Short, {unit}}}});
      return folder.open(stack)->info();
    };
    QCOMPARE(info("unit=um", 100'000, 3).pixelSizeNm, 100);
    QCOMPARE(info("unit=micron", 254'000, 2).pixelSizeNm, 100);
    QCOMPARE(info("unit=cm", 100'000, 3).pixelSizeNm, 100);
    QCOMPARE(info("unit=um", 10, 2).pixelSizeNm, 100);
    QVERIFY(!info("unit=um", UINT32_MAX, 3).pixelSizeNm);
    QCOMPARE(info("unit=\\u00C5").pixelSizeNm, 0.1);
    for (const QByteArray unit : {"\xb5m", "\\u03bcm", "\\\\u00B5m", "Micrometres"})
      QCOMPARE(info("unit=" + unit).pixelSizeNm, 1000);
    for (const QByteArray unit : {"\\u00B5sec", "\\u03BCs", "usec", "microseconds"})
      QCOMPARE(info("finterval=500\ntunit=" + unit).frameIntervalSeconds, 0.0005);
    QCOMPARE(info("finterval=2\ntunit=minutes").frameIntervalSeconds, 120);
    QVERIFY(!info("finterval=2\ntunit=frame").frameIntervalSeconds);
  }

  void nanoimager() {
    const Folder folder;
    for (int file = 0; file < 4; ++file) {
      folder.add(QString("cells_posXY%1_channels_t0_posZ%2.tif").arg(file / 2).arg(file % 2),
                 stackOf(countFrom(10 * file, 3), R"({"Exposure_ms":30,"FramesPerSecond":20,"PixelSize_um":0.117})"));
    }
    const auto movie = folder.openAll({.position = 2, .slice = 1});
    QCOMPARE(idsOf(movie), countFrom(20, 3));
    QCOMPARE(movie->info().pixelSizeNm, 117);
    QCOMPARE(movie->info().frameIntervalSeconds, 0.05);
  }

  void theUsersGainComesBeforeTheFiles() {
    const MovieInfo hamamatsu{.electronsPerCount = 0.5};
    QCOMPARE(unitsOf(hamamatsu).gain, 2);
    QCOMPARE(unitsOf(hamamatsu, {.gain = 3}).gain, 3);
    QCOMPARE(unitsOf(hamamatsu, {.electronsPerCount = 0.25}).gain, 4);
    QCOMPARE(unitsOf(hamamatsu, {.emGain = 10}).gain, 20);
    VERIFY_CONTAINS(doubtAboutGain(hamamatsu, {}, 0.5), "scaled or smoothed");
  }

  void aGainThatTheNoiseContradictsIsExplained() {
    const auto doubt = [](const UserCalibration& given, double inNoise) { return doubtAboutGain({}, given, inNoise); };
    for (const double error : {0.85, 1.0, 1.15}) {
      const double sCmos = error / 0.46;
      const double emccd = error * 2 * 100 / 5;
      for (const QString& none : {doubt({}, sCmos), doubt({.gain = 2.17}, sCmos), doubt({.gain = 0.46}, 0),
                                  doubt({.electronsPerCount = 0.46}, sCmos), doubt({.gain = 20}, emccd),
                                  doubt({.electronsPerCount = 5, .emGain = 100}, emccd)}) {
        QCOMPARE(none, "");
      }
      VERIFY_CONTAINS(doubt({.gain = 0.46}, sCmos), "0.46 as electrons per count");
      VERIFY_CONTAINS(doubt({.gain = 0.7}, error / 0.7), "upside down");
      VERIFY_CONTAINS(doubt({.gain = 4}, error / 4), "upside down");
      VERIFY_CONTAINS(doubt({.electronsPerCount = 2.17}, sCmos), "upside down");
      VERIFY_CONTAINS(doubt({.electronsPerCount = 5}, emccd), "give its EM gain");
      VERIFY_CONTAINS(doubt({.gain = 5}, emccd), "give its EM gain");
      VERIFY_CONTAINS(doubt({.gain = 100}, emccd), "If that is an EM gain");
    }
  }

  void andor() {
    Folder folder;
    const auto movie = folder.open(fluoView({{"Wavelength", 2}, {"Z", 3}, {"XY", 2}, {"Time", 3}}), {2, 2, 3});
    QCOMPARE(idsOf(movie), (Ids{11, 23, 35}));
    QCOMPARE(movie->info().pixelSizeNm, 125);
    QCOMPARE(movie->info().frameIntervalSeconds, 0.12);
    QCOMPARE(idsOf(folder.open(fluoView({{"Time", 3}, {"Ch", 2}}), {2})), (Ids{3, 4, 5}));

    TiffBuilder solis = stackOf({0, 1}, "Andor SOLIS");
    solis.pages[0].tags[4878] = {TiffTag::Long, {std::bit_cast<std::uint32_t>(0.03125F)}};
    QCOMPARE(folder.open(solis)->info().frameIntervalSeconds, 0.03125);
  }
};

QTEST_GUILESS_MAIN(CalibrationTest)
#include "calibration_test.moc"
