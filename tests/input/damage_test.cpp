// Damage that a checksum can show, and files that change while they are open, never give wrong pixels.

#include <lzma.h>
#include <tiffio.h>
#include <zstd.h>

#include <QDateTime>

#include <random>

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

TiffPage noisyPage(int side, unsigned seed) {
  std::mt19937 random(seed);
  TiffPage page{side, side};
  // The first row is black, as after registration.
  for (int i = 0; i < side * side; ++i) page.values.push_back(i < side ? 0 : 100 + random() % 8);
  return page;
}

TiffBuilder noisyMovie(const Ids& seeds, TiffPage::Compression compression) {
  TiffBuilder stack;
  for (const int seed : seeds) stack.pages.emplace_back(noisyPage(64, seed)).compression = compression;
  return stack;
}

/// With a checksum, which libtiff's own encoders leave out of Zstandard and LZMA.
QByteArray packed(const QByteArray& plain, int codec) {
  if (codec == COMPRESSION_ADOBE_DEFLATE) return qCompress(plain).mid(4);
  QByteArray bytes(2 * plain.size() + 200, 0);
  std::size_t size = 0;
  if (codec == COMPRESSION_ZSTD) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    size = ZSTD_compress2(context.get(), bytes.data(), bytes.size(), plain.data(), plain.size());
  } else if (lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, nullptr, reinterpret_cast<const std::uint8_t*>(plain.data()),
                                     plain.size(), reinterpret_cast<std::uint8_t*>(bytes.data()), &size,
                                     bytes.size()) != LZMA_OK) {
    return {};
  }
  return bytes.left(static_cast<qsizetype>(size));
}

/// A file whose one strip or tile is `block`.
QByteArray fileAround(TiffPage page, int codec, const QByteArray& block) {
  page.tags[259] = {TiffTag::Short, {static_cast<std::uint64_t>(codec)}};
  page.tags[page.tileSide ? 325 : 279] = {TiffTag::Long, {static_cast<std::uint64_t>(block.size())}};
  TiffBuilder stack{{page}};
  const QByteArray bytes = stack.bytes();
  return bytes.left(stack.pixelOffsets[0]) + block;
}

void overwrite(const QString& path, const QByteArray& bytes) {
  QFile file(path);
  QVERIFY(file.open(QIODevice::ReadWrite));
  QCOMPARE(file.write(bytes), bytes.size());
}

}  // namespace

class DamageTest : public QObject {
  Q_OBJECT

 private slots:
  void aFlippedBitGivesAnErrorOrTheRightPixels_data() {
    QTest::addColumn<int>("codec");
    QTest::addColumn<int>("tileSide");
    for (const int codec : {COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD, COMPRESSION_LZMA}) {
      for (const int side : {0, 32}) QTest::addRow("codec %d, tiles of %d", codec, side) << codec << side;
    }
  }

  void aFlippedBitGivesAnErrorOrTheRightPixels() {
    QFETCH(int, codec);
    QFETCH(int, tileSide);
    if (!TIFFIsCODECConfigured(codec)) QSKIP("This libtiff was built without that codec.");
    TiffPage page = noisyPage(32, 1);
    page.tileSide = tileSide;
    const QByteArray plain = TiffBuilder{{page}}.bytes().right(32 * 32 * 2);
    const Folder folder;
    const auto pixelsOf = [&](const QByteArray& file) {
      const Frame frame = openMovie({folder.add("a.tif", file)})->frame(0);
      return QByteArray(reinterpret_cast<const char*>(frame.bytes.data()), std::ssize(frame.bytes));
    };
    const QByteArray block = packed(plain, codec);
    // Writers may pad the rows before they pack them, or the stream afterwards.
    QCOMPARE(pixelsOf(fileAround(page, codec, packed(plain + plain, codec))), plain);
    QCOMPARE(pixelsOf(fileAround(page, codec, block + QByteArray(3, 0))), plain);
    QVERIFY_THROWS_EXCEPTION(Error, pixelsOf(fileAround(page, codec, packed(plain.chopped(2), codec))));

    const QByteArray whole = fileAround(page, codec, block);
    QCOMPARE(pixelsOf(whole), plain);
    int refused = 0;
    for (qsizetype at = whole.size() - block.size(); at < whole.size(); at += 3) {
      QByteArray damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
      QByteArray pixels = plain;
      refused += errorFrom([&] { pixels = pixelsOf(damaged); }).has_value();
      QCOMPARE(pixels, plain);
    }
    QVERIFY(refused > block.size() / 4);
  }

  void jpegThatEndsEarlyIsRefused() {
    if (!TIFFIsCODECConfigured(COMPRESSION_JPEG)) QSKIP("This libtiff was built without JPEG.");
    const Folder folder;
    const QString path = folder.path("a.tif");
    {
      const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpen(QFile::encodeName(path), "w"), TIFFClose);
      for (const int tag : {TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH, TIFFTAG_ROWSPERSTRIP})
        TIFFSetField(tiff.get(), tag, 64);
      TIFFSetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, 8);
      TIFFSetField(tiff.get(), TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
      TIFFSetField(tiff.get(), TIFFTAG_COMPRESSION, COMPRESSION_JPEG);
      std::vector<std::uint8_t> pixels(64 * 64);
      std::ranges::generate(pixels, std::mt19937(1));
      QVERIFY(TIFFWriteEncodedStrip(tiff.get(), 0, pixels.data(), std::ssize(pixels)) > 0);
    }
    QCOMPARE(openMovie({path})->frame(0).shape.width, 64);
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadOnly));
    const QString damaged = folder.add("b.tif", file.readAll().replace(500, 2, "\xff\xd9"));
    VERIFY_CONTAINS(errorFrom([&] { std::ignore = openMovie({damaged})->frame(0); })->message(), "Corrupt JPEG");
  }

  void aLongerMovieInItsPlaceIsNoGrowth() {
    for (const auto compression : {TiffPage::None, TiffPage::Deflate}) {
      for (const Ids& other : {Ids{5, 6, 7, 8}, Ids{1, 2, 7, 8}, Ids{1, 6, 3, 4}}) {
        const Folder folder;
        const QString path = folder.add("a.tif", noisyMovie({1, 2, 3}, compression));
        const auto movie = openMovie({path});
        const Frame first = movie->frame(0);
        overwrite(path, noisyMovie({1, 2, 3, 4}, compression).bytes());
        QVERIFY(movie->frame(0).bytes == first.bytes);
        overwrite(path, noisyMovie(other, compression).bytes());
        VERIFY_CONTAINS(errorFrom([&] { std::ignore = movie->frame(0); }).value_or(Error("")).message(), "changed");
      }
    }
  }

  void aMovieMayBeRenamedButNotSwappedUnderItsOldDate() {
#ifdef _WIN32
    QSKIP("Windows neither renames an open file nor tells when one was touched.");
#endif
    const Folder folder;
    const QString path = folder.add("a.tif", noisyMovie({1, 2}, TiffPage::None));
    const QDateTime date = QDateTime::fromSecsSinceEpoch(1'700'000'000);
    const auto backdate = [&](const QString& name) {
      QFile file(name);
      return file.open(QIODevice::ReadWrite) && file.setFileTime(date, QFile::FileModificationTime);
    };
    QVERIFY(backdate(path));
    const auto movie = openMovie({path});
    const Frame first = movie->frame(0);
    QTest::qSleep(20);  // The system's clock for files ticks every few milliseconds.
    const QString renamed = folder.path("b.tif");
    QVERIFY(QFile::rename(path, renamed));
    QVERIFY(movie->frame(0).bytes == first.bytes);
    overwrite(renamed, noisyMovie({3, 4}, TiffPage::None).bytes());
    QVERIFY(backdate(renamed));
    QVERIFY_THROWS_EXCEPTION(Error, std::ignore = movie->frame(1));
  }
};

QTEST_GUILESS_MAIN(DamageTest)
#include "damage_test.moc"
