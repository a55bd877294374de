// Every way to store pixels gives the stored values, and damaged files give every whole frame or a clear refusal.

#include <tiffio.h>

#include <QDateTime>
#include <QFile>

#include <random>

#include "core/base/parallel.h"
#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

TiffPage randomPage(TiffPage::Kind kind, int bits, int samples, std::mt19937& random) {
  TiffPage page{19, 18, {}, samples, bits, kind};
  const double range = std::ldexp(1, kind == TiffPage::Float ? 10 : std::min(bits, 40));
  for (int i = 0; i < 19 * 18 * samples; ++i) {
    const double value = i == 0 ? 0 : i == 1 ? range - 1 : std::floor(std::ldexp(random(), -32) * range);
    page.values.push_back(kind == TiffPage::Unsigned ? value : (value - range / 2) / (kind == TiffPage::Float ? 4 : 1));
  }
  return page;
}

bool holds(const Frame& frame, const TiffPage& page, std::optional<int> channel) {
  for (int i = 0; i < page.width * page.height; ++i) {
    const double* pixel = &page.values[i * page.samples];
    double expected = channel ? pixel[*channel - 1] : (pixel[0] + pixel[1] + pixel[2]) / 3;
    if (page.kind != TiffPage::Float) expected = std::round(expected);
    if (frame.at(i % page.width, i / page.width) != static_cast<float>(expected)) return false;
  }
  return true;
}

/// Appends `page`, whose samples have the type `Stored`, with libtiff's own encoders.
template <class Stored>
bool append(TIFF* tiff, const TiffPage& page, int codec, int predictor) {
  for (const auto& [tag, value] : std::initializer_list<std::pair<int, int>>{
           {TIFFTAG_IMAGEWIDTH, page.width},
           {TIFFTAG_IMAGELENGTH, page.height},
           {TIFFTAG_BITSPERSAMPLE, page.bits},
           {TIFFTAG_SAMPLEFORMAT, page.kind},
           {TIFFTAG_SAMPLESPERPIXEL, page.samples},
           {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
           {TIFFTAG_PHOTOMETRIC, page.samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK},
           {TIFFTAG_COMPRESSION, codec}}) {
    TIFFSetField(tiff, tag, value);
  }
  if (predictor != PREDICTOR_NONE) TIFFSetField(tiff, TIFFTAG_PREDICTOR, predictor);
  if (codec == COMPRESSION_WEBP) TIFFSetField(tiff, TIFFTAG_WEBP_LOSSLESS, 1);
  std::vector<Stored> samples(page.values.begin(), page.values.end());
  const auto bytes = static_cast<tmsize_t>(samples.size() * sizeof(Stored));
  return TIFFWriteEncodedStrip(tiff, 0, samples.data(), bytes) > 0 && TIFFWriteDirectory(tiff);
}

}  // namespace

class PixelsTest : public QObject {
  Q_OBJECT

 private slots:
  void everyStorageGivesTheStoredValues_data() {
    QTest::addColumn<int>("kind");
    QTest::addColumn<int>("bits");
    QTest::addColumn<int>("type");
    const auto add = [](TiffPage::Kind kind, std::initializer_list<int> sizes, SampleType type) {
      for (const int bits : sizes)
        QTest::addRow("kind %d, %d bits", kind, bits) << +kind << bits << static_cast<int>(type);
    };
    add(TiffPage::Unsigned, {1, 2, 4, 7, 8}, SampleType::UInt8);
    add(TiffPage::Unsigned, {9, 10, 12, 14, 16}, SampleType::UInt16);
    add(TiffPage::Unsigned, {20, 24, 32, 64}, SampleType::Float32);
    add(TiffPage::Signed, {8, 12, 16}, SampleType::Int16);
    add(TiffPage::Signed, {24, 32, 64}, SampleType::Float32);
    add(TiffPage::Float, {16, 32, 64}, SampleType::Float32);
  }

  // Strips, tiles, planes and compression change from one page to the next.
  void everyStorageGivesTheStoredValues() {
    QFETCH(int, kind);
    QFETCH(int, bits);
    QFETCH(int, type);
    std::mt19937 random(bits);
    Folder folder;
    for (int variant = 0; variant < 8; ++variant) {
      const int samples = 1 + variant / 2;
      TiffBuilder stack{.bigEndian = variant % 2 == 1, .bigTiff = variant % 3 == 0};
      for (int storage = 0; storage < 18; ++storage) {
        TiffPage& page = stack.pages.emplace_back(randomPage(static_cast<TiffPage::Kind>(kind), bits, samples, random));
        page.compression = std::array{TiffPage::None, TiffPage::Deflate, TiffPage::PackBits}[storage % 3];
        page.rowsPerStrip = storage / 3 % 3 == 1 ? 5 : 0;
        page.tileSide = storage / 3 % 3 == 2 ? 16 : 0;
        page.planar = storage >= 9;
      }
      const auto whole = folder.open(stack);
      QCOMPARE(static_cast<int>(whole->shape().type), type);
      QCOMPARE(whole->frameCount(), 18);
      QCOMPARE(whole->info().channels, samples);
      for (int choice = samples >= 3 ? 0 : 1; choice <= samples; ++choice) {
        const auto channel = choice ? std::optional(choice) : std::nullopt;
        const auto movie = whole->select({channel});
        for (int i = 0; i < 18; ++i) {
          QVERIFY2(holds(movie->frame(i), stack.pages[i], channel),
                   qPrintable(QString("variant %1, channel %2, page %3").arg(variant).arg(choice).arg(i)));
        }
      }
    }
  }

  void everyCodecAndPredictor_data() {
    QTest::addColumn<int>("codec");
    QTest::addColumn<int>("predictor");
    QTest::addColumn<int>("bits");
    const auto row = [](int codec, int predictor, int bits) {
      QTest::addRow("codec %d, predictor %d, %d bits", codec, predictor, bits) << codec << predictor << bits;
    };
    for (const int codec :
         {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_DEFLATE, COMPRESSION_LZMA, COMPRESSION_ZSTD}) {
      row(codec, PREDICTOR_NONE, 16);
      row(codec, PREDICTOR_HORIZONTAL, 16);
      row(codec, PREDICTOR_FLOATINGPOINT, 32);
    }
    row(COMPRESSION_LERC, PREDICTOR_NONE, 16);
    for (const int codec : {COMPRESSION_WEBP, COMPRESSION_JPEG}) row(codec, PREDICTOR_NONE, 8);
    for (const int codec : {COMPRESSION_CCITTRLE, COMPRESSION_CCITTFAX3, COMPRESSION_CCITTFAX4, COMPRESSION_JBIG})
      row(codec, PREDICTOR_NONE, 1);
  }

  void everyCodecAndPredictor() {
    QFETCH(int, codec);
    QFETCH(int, predictor);
    QFETCH(int, bits);
    if (!TIFFIsCODECConfigured(codec)) QSKIP("This libtiff was built without that codec.");
    std::mt19937 random(codec);
    const Folder folder;
    const QString path = folder.path("coded.tif");
    TIFF* tiff = TIFFOpen(qPrintable(path), bits == 16 ? "wb" : "wl");
    std::vector<TiffPage> pages;
    for (int i = 0; i < 3; ++i) {
      TiffPage& page = pages.emplace_back(
          randomPage(bits == 32 ? TiffPage::Float : TiffPage::Unsigned, bits, bits == 8 ? 3 : 1, random));
      // JPEG keeps only a flat picture exactly, and a row of eight equal bits needs no packing.
      if (codec == COMPRESSION_JPEG) page.values.assign(page.values.size(), 64 * i);
      TiffPage written = page;
      if (bits == 1) {
        page = written = {8, 2, std::vector(16, 0.0), 1, 1};
        std::fill_n(page.values.begin() + 8 * (i % 2), 8, 1);
        written.values = {255 * page.values.front(), 255 * page.values.back()};
      }
      const auto write = bits == 32 ? append<float> : bits == 16 ? append<std::uint16_t> : append<std::uint8_t>;
      QVERIFY(write(tiff, written, codec, predictor));
    }
    TIFFClose(tiff);
    const auto movie = openMovie({path}, {1});
    QCOMPARE(movie->frameCount(), 3);
    for (int i = 0; i < 3; ++i) QVERIFY(holds(movie->frame(i), pages[i], 1));
  }

  void harmlessWarningsReachNobody() {
    TiffBuilder stack = stackOf({1});
    stack.pages[0].compression = TiffPage::Deflate;
    stack.pages[0].tags[65000] = {TiffTag::Long, {1}};
    Folder folder;
    const auto movie = folder.open(stack);
    static int warnings = 0;
    const TIFFErrorHandler printer = TIFFSetWarningHandler([](const char*, const char*, va_list) { ++warnings; });
    const Ids ids = idsOf(movie);
    const int whileReading = warnings;
    TIFFClose(TIFFOpen(qPrintable(movie->info().files[0]), "r"));
    TIFFSetWarningHandler(printer);
    QCOMPARE(ids, Ids{1});
    QCOMPARE(notesOf(movie), "");
    QCOMPARE(whileReading, 0);
    QVERIFY2(warnings > 0, "Left to itself, libtiff does warn of this file.");
  }

  void displayTagsLeaveValuesAlone() {
    Folder folder;
    TiffBuilder white = stackOf({-7});
    white.pages[0].kind = TiffPage::Float;
    white.pages[0].bits = 32;
    white.pages[0].tags[262] = {TiffTag::Short, {0}};
    QCOMPARE(idsOf(folder.open(white)), Ids{-7});
    QVERIFY(folder.open(white)->info().minIsWhite);

    TiffBuilder indexed{{{2, 1, {1, 0}, 1, 1}}};
    indexed.pages[0].tags[262] = {TiffTag::Short, {3}};
    indexed.pages[0].tags[320] = {TiffTag::Short, {0xFFFF, 0x1111, 0, 0x2222, 0, 0x3333}};
    QCOMPARE(folder.open(indexed)->frame(0).at(0, 0), 1);
    QCOMPARE(folder.open(indexed)->info().palette, (std::vector<std::uint32_t>{0xFF0000, 0x112233}));
  }

  void reversedFillOrderIsUndone() {
    TiffBuilder stack{{{2, 1, {0x80, 0x03}, 1, 8}}};
    stack.pages[0].tags[266] = {TiffTag::Short, {2}};
    const Frame frame = Folder().open(stack)->frame(0);
    QCOMPARE(frame.at(0, 0), 0x01);
    QCOMPARE(frame.at(1, 0), 0xC0);
  }

  void stripsOutOfOrderAreNotTakenForPlainRows() {
    TiffBuilder stack = stackOf({0});
    stack.pages[0].rowsPerStrip = 2;
    std::ignore = stack.bytes();
    const std::uint64_t start = stack.pixelOffsets[0];
    stack.pages[0].tags[273] = {TiffTag::Long, {start + 24, start}};
    const Frame frame = Folder().open(stack)->frame(0);
    QCOMPARE(frame.at(0, 0), 12);
    QCOMPARE(frame.at(0, 2), 0);
  }

  void optionalTagsMayBeMissing() {
    TiffBuilder stack = stackOf({1, 2, 3});
    stack.pages[1].compression = TiffPage::Deflate;
    for (TiffPage& page : stack.pages) {
      for (const int tag : {262, 277, 278, 284, 339}) page.tags[tag] = {};
    }
    stack.pages[2].tags[279] = {};
    QCOMPARE(idsOf(Folder().open(stack)), (Ids{1, 2, 3}));
  }

  void thumbnailsAndMasksAreNotFrames() {
    TiffBuilder stack = stackOf({9, 1, 9, 2, 9});
    stack.pages[0] = {1, 1, {9}};
    stack.pages[0].tags[254] = stack.pages[2].tags[254] = {TiffTag::Long, {1}};
    stack.pages[4].tags[254] = {TiffTag::Long, {4}};
    Folder folder;
    QCOMPARE(idsOf(folder.open(stack)), (Ids{1, 2}));
    QCOMPARE(notesOf(folder.open(stack)), "");
  }

  void pageOfAnotherSizeOrTypeEndsTheMovie() {
    Folder folder;
    TiffBuilder stack = stackOf({1, 2, 3, 4});
    stack.pages[2].kind = TiffPage::Signed;
    QCOMPARE(idsOf(folder.open(stack)), (Ids{1, 2}));
    VERIFY_CONTAINS(notesOf(folder.open(stack)), "page 3 of movie2.tif");
    stack.pages[1] = {1, 1, {0}};
    QCOMPARE(idsOf(folder.open(stack)), Ids{1});
    VERIFY_CONTAINS(notesOf(folder.open(stack)), "1×1 uint16, not 6×4 uint16");
  }

  void fileCutAnywhereGivesEveryWholeFrame() {
    Folder folder;
    for (const auto layout : {TiffBuilder::DirectoryBeforeEachPage, TiffBuilder::DirectoriesLast}) {
      TiffBuilder stack = stackOf({1, 2, 3, 4}, "ImageJ=1.54\nimages=4\nframes=4\n");
      stack.layout = layout;
      const QByteArray bytes = stack.bytes();
      for (qsizetype size = 0; size < bytes.size(); size += 5) {
        const QString path = folder.add("cut.tif", bytes.left(size));
        const auto isWhole = [&](qsizetype offset) { return offset + 48 <= size; };
        const auto whole =
            static_cast<int>(std::count_if(stack.pixelOffsets.begin(), stack.pixelOffsets.end(), isWhole));
        if (whole == 0) {
          VERIFY_CONTAINS(refusalOf({path}), path);
          continue;
        }
        QCOMPARE(idsOf(openMovie({path})), countFrom(1, whole));
        VERIFY_CONTAINS(notesOf(openMovie({path})), "cut off");
      }
    }
  }

  void lostDirectoriesImplyTheirPages() {
    TiffBuilder stack{.layout = TiffBuilder::DirectoriesLast};
    for (const double id : {1, 2, 3, 4}) stack.pages.push_back({16, 16, std::vector(256, id)});
    const QByteArray bytes = stack.bytes();
    const Folder folder;
    const auto movie = openMovie({folder.add("cut.tif", bytes.left(stack.pixelOffsets[3] + 9))});
    QCOMPARE(movie->frameCount(), 3);
    QCOMPARE(movie->frame(2).at(15, 15), 3);
  }

  void directoriesInACircleAreReadOnce() {
    TiffBuilder stack = stackOf({1, 2, 3});
    QByteArray bytes = stack.bytes();
    bytes[stack.pixelOffsets[2] - 4] = static_cast<char>(stack.directoryOffsets[1]);
    const Folder folder;
    const auto movie = openMovie({folder.add("loop.tif", bytes)});
    QCOMPARE(idsOf(movie), (Ids{1, 2, 3}));
    VERIFY_CONTAINS(notesOf(movie), "damaged");
  }

  void damagedCompressedPageFailsAlone() {
    TiffBuilder stack = stackOf({1, 2});
    stack.pages[0].compression = TiffPage::Deflate;
    QByteArray bytes = stack.bytes();
    bytes.replace(stack.pixelOffsets[0], 4, "junk");
    const Folder folder;
    const auto movie = openMovie({folder.add("bad.tif", bytes)});
    QVERIFY_THROWS_EXCEPTION(Error, std::ignore = movie->frame(0));
    QCOMPARE(movie->frame(1).at(0, 0), 2);
  }

  void headersPastALimitAreRefused() {
    const Folder folder;
    const auto refusal = [&](const QMap<int, std::uint64_t>& tags) {
      TiffBuilder stack = stackOf({1});
      for (auto tag = tags.begin(); tag != tags.end(); ++tag) stack.pages[0].tags[tag.key()] = {TiffTag::Long, {*tag}};
      return refusalOf({folder.add("odd.tif", stack)});
    };
    VERIFY_CONTAINS(refusal({{256, kMaxSide + 1}}), "32768 pixels a side");
    VERIFY_CONTAINS(refusal({{256, kMaxSide}, {257, kMaxSide}, {277, 3}}), "4 GiB");
    VERIFY_CONTAINS(refusal({{277, 65535}}), "65535 samples");
    VERIFY_CONTAINS(refusal({{322, 16384}, {323, 16384}}), "tiles");
    VERIFY_CONTAINS(refusal({{259, 34712}}), "compression");
    VERIFY_CONTAINS(refusal({{259, TiffPage::PackBits}, {317, 2}}), "predictor");
    VERIFY_CONTAINS(refusal({{339, 6}}), "neither");
    VERIFY_CONTAINS(refusal({{32997, 5}}), "volume");
    VERIFY_CONTAINS(refusal({{257, 5}, {278, 5}}), "damaged");
  }

  void longestSidesAreRead() {
    Folder folder;
    std::vector<double> values(kMaxSide);
    values.back() = 7;
    QCOMPARE(folder.open({{{kMaxSide, 1, values}}})->frame(0).at(kMaxSide - 1, 0), 7);
    QCOMPARE(folder.open({{{1, kMaxSide, values}}})->frame(0).at(0, kMaxSide - 1), 7);
  }

  void otherFilesGetASentence() {
    const Folder folder;
    for (const char* name : {"a.nd2", "a.CZI", "a.lif"})
      VERIFY_CONTAINS(refusalOf({folder.add(name, "other")}), "Bio-Formats");
    VERIFY_CONTAINS(refusalOf({folder.path()}), "no TIFF files");
    VERIFY_CONTAINS(refusalOf({folder.add("%2.tif", "plain text")}), "%2.tif is not a TIFF file");
    VERIFY_CONTAINS(refusalOf({folder.add("empty.tif", "")}), "is empty");
    VERIFY_CONTAINS(refusalOf({folder.path("absent.tif")}), "absent.tif does not exist");
  }

  void fileThatShrinksOrVanishesGivesAnError() {
    Folder folder;
    TiffBuilder stack = stackOf({1, 2, 3});
    stack.pages[2].compression = TiffPage::Deflate;
    const auto shrinking = folder.open(stack);
    QCOMPARE(shrinking->frame(0).at(0, 0), 1);
    QVERIFY(QFile::resize(shrinking->info().files[0], 200));
    for (const int index : {1, 2}) QVERIFY_THROWS_EXCEPTION(Error, std::ignore = shrinking->frame(index));

    for (const bool isOpen : {false, true}) {
      const auto vanishing = folder.open(stack);
      if (isOpen) QCOMPARE(vanishing->frame(0).at(0, 0), 1);
      QVERIFY(QFile::remove(vanishing->info().files[0]));
      QVERIFY_THROWS_EXCEPTION(Error, std::ignore = vanishing->frame(0));
    }
  }

  void fileMayGrowButNotChange() {
    const Folder folder;
    const QString path = folder.add("live.tif", stackOf({1, 2}));
    const auto movie = openMovie({path});
    QCOMPARE(idsOf(movie), (Ids{1, 2}));
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
    const auto overwrite = [&](TiffBuilder stack) { return file.seek(0) && file.write(stack.bytes()) > 0; };

    QVERIFY(overwrite(stackOf({1, 9})));
    QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime));
    QVERIFY_THROWS_EXCEPTION(Error, idsOf(movie));
    QVERIFY(overwrite(stackOf({1, 2, 3})));
    QCOMPARE(idsOf(movie), (Ids{1, 2}));
    QVERIFY(overwrite(stackOf({7, 8, 9})));
    QVERIFY_THROWS_EXCEPTION(Error, idsOf(movie));
  }

  void manyPagesUnderAnOddName() {
    TiffBuilder stack{.bigTiff = true};
    for (int i = 0; i < 66'000; ++i) stack.pages.push_back({1, 1, {1.0 * i}, 1, 32});
    const Folder folder;
    const QString path = folder.add("5 µm 細胞.tif", stack);
    const auto movie = openMovie({path});
    QCOMPARE(movie->frameCount(), 66'000);
    QCOMPARE(movie->frame(65'999).at(0, 0), 65'999);
    QCOMPARE(movie->info().name, "5 µm 細胞.tif");

    const auto start = openMovieStart({path});
    QVERIFY(start && start->frameCount() >= 2 && start->frameCount() < 1000);
    QCOMPARE(start->frame(1).at(0, 0), 1);

    std::stop_source stop;
    stop.request_stop();
    QCOMPARE(errorFrom([&] { std::ignore = openMovie({path}, {}, stop.get_token()); })->kind(), Error::Kind::Cancelled);
  }

  void threadsReadAtOnce() {
    const Folder folder;
    for (int file = 0; file < 80; ++file) {
      TiffBuilder stack = stackOf({2 * file, 2 * file + 1});
      stack.pages[1].compression = TiffPage::Deflate;
      folder.add(QString("%1.tif").arg(file), stack);
    }
    const auto movie = folder.openAll();
    std::vector<Ids> seen(8);
    parallelFor(8, [&](int i) { seen[i] = idsOf(movie); });
    for (const Ids& ids : seen) QCOMPARE(ids, countFrom(0, 160));
  }
};

QTEST_GUILESS_MAIN(PixelsTest)
#include "pixels_test.moc"
