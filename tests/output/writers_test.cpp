// What the command line cannot reach with small files: every kind of number, long tables, and the switch to BigTIFF.

#include <QDir>
#include <QtEndian>

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/output/writers/deflate.h"
#include "core/output/writers/number_text.h"
#include "core/output/writers/tables.h"
#include "core/output/writers/tiff_writer.h"
#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

QByteArray textOf(double number) {
  std::array<char, kLongestNumber> text{};
  return {text.data(), putNumber(text.data(), number) - text.data()};
}

QByteArray contentOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool inflatesTo(const QByteArray& packed, const QByteArray& plain) {
  QByteArray size(4, '\0');  // Qt wants the length first, and has zlib check the checksum.
  qToBigEndian(static_cast<quint32>(plain.size()), size.data());
  return qUncompress(size + packed) == plain;
}

}  // namespace

class WritersTest : public QObject {
  Q_OBJECT

 private slots:
  void numbersAreShort() {
    QCOMPARE(textOf(0), "0.0");
    QCOMPARE(textOf(-203), "-203.0");
    QCOMPARE(textOf(12.5625), "12.5625");
    QCOMPARE(textOf(-1.0 / 256), "-0.00390625");
    QCOMPARE(textOf(1.0 / 9), "0.1111111111111111");
    QCOMPARE(textOf(1e-5), "1e-05");
    QCOMPARE(textOf(1e16), "1e+16");
  }

  void numbersReadBackExactly() {
    for (std::uint32_t key = 0; key < 20'000; ++key) {
      for (const int divisor : {1, 9, 256, 2'147'483'647}) {
        for (const bool isFloat : {false, true}) {
          const double number = ResponseScale{isFloat, divisor}(scramble(key) >> (isFloat ? 0 : key % 32));
          if (std::isfinite(number)) QVERIFY2(textOf(number).toDouble() == number, textOf(number));
        }
      }
    }
  }

  void sparseBytesInflateToThemselves() {
    std::uint32_t key = 0;
    // The gaps take every length of a run, and those around one and two whole runs.
    for (int gap = 0; gap < 800; ++gap) {
      QByteArray plain(gap % 2 == 0 ? 3 * gap + 3 : 70'000 + gap, '\0');
      std::vector<NonzeroByte> nonzero;
      for (std::uint32_t offset = gap; nonzero.size() < gap % 5U && offset < plain.size(); offset += gap + 1) {
        nonzero.push_back({offset, static_cast<std::uint8_t>(1 + below(255, scramble(++key)))});
        plain[offset] = static_cast<char>(nonzero.back().value);
      }
      QVERIFY2(inflatesTo(deflateSparse(plain.size(), nonzero), plain), QByteArray::number(gap));
    }
  }

  void anyBytesInflateToThemselvesAndShrink() {
    // Noise of few levels takes the way without repeats; the byte at the end is one that its sample did not see.
    for (const int size : {1, 1000, 70'000, 70'001, 70'002}) {
      for (const std::uint32_t levels : {1, 16, 256}) {
        QByteArray plain(size, '\xFF');
        for (int i = 0; i + 1 < size; ++i) plain[i] = static_cast<char>(below(levels, scramble(i)));
        const QByteArray packed = deflateBytes(std::as_bytes(std::span(plain.constData(), plain.size())));
        QVERIFY(inflatesTo(packed, plain));
        QVERIFY(packed.size() < 150 + size * (std::log2(levels) / 8 * 1.3 + 0.01));
      }
    }
  }

  void bytesUnlikeTheTypicalOnesInflateToThemselves() {
    QByteArray typical(100'000, '\0');
    for (int i = 0; i < typical.size(); ++i) typical[i] = static_cast<char>(below(16, scramble(i)));
    const Deflater deflate(std::as_bytes(std::span(typical.constData(), typical.size())));
    // Bytes that it has not seen have the longest codes, so eight in a row outgrow a word.
    for (int strangers = 0; strangers <= 16; ++strangers) {
      QByteArray plain = typical.first(1000 + strangers);
      for (int i = 0; i < strangers; ++i) plain[500 + i] = static_cast<char>(200 + i);
      QVERIFY(inflatesTo(deflate(std::as_bytes(std::span(plain.constData(), plain.size()))), plain));
    }
  }

  void longTableKeepsEveryRowInOrder_data() {
    QTest::addColumn<int>("rows");
    for (const int rows : {0, 262'144, 300'001}) QTest::addRow("%d", rows) << rows;  // The second ends with a batch.
  }

  void longTableKeepsEveryRowInOrder() {
    QFETCH(const int, rows);
    const Folder folder;
    OutputFile file(folder.path("long.csv"));
    const auto table = maximaTable(file);
    table->begin({});
    QByteArray expected = "frame,x,y,value\n";
    for (int row = 0; row < rows; ++row) {
      const Maximum maximum{static_cast<std::uint16_t>(row % 5000), 7, scramble(row) % 3000};
      table->take({.frame = row / 1000, .value = {.divisor = 9}, .maxima = {&maximum, 1}});
      expected += QByteArray::number(row / 1000 + 1) + ',' + QByteArray::number(maximum.x) + ",7," +
                  textOf(maximum.sum / 9.0) + '\n';
    }
    table->finish();
    file.commit();
    QVERIFY(contentOf(file.path()) == expected);
  }

  void bigTiffOnlyWhenNeeded_data() {
    QTest::addColumn<int>("limit");
    QTest::addColumn<bool>("isCompressed");
    QTest::addColumn<bool>("isRandom");
    QTest::addColumn<bool>("isBig");
    QTest::newRow("fits anyway") << 9'000'000 << true << true << false;
    QTest::newRow("fits once compressed") << 3'000'000 << true << false << false;
    QTest::newRow("does not compress") << 3'000'000 << true << true << true;
    QTest::newRow("is not compressed") << 3'000'000 << false << false << true;
  }

  void bigTiffOnlyWhenNeeded() {
    QFETCH(const int, limit);
    QFETCH(const bool, isCompressed);
    QFETCH(const bool, isRandom);
    QFETCH(const bool, isBig);
    const Folder folder;
    OutputFile file(folder.path("stack.tif"));
    const TiffLayout layout{.width = 600, .height = 500, .frames = 9, .type = {}, .isCompressed = isCompressed};
    std::vector<std::vector<std::byte>> pages(layout.frames, std::vector<std::byte>(layout.rowBytes() * layout.height));
    TiffWriter writer(file, layout, "{}", limit);
    std::uint32_t key = 0;
    for (auto& page : pages) {
      std::generate_n(page.begin(), isRandom ? page.size() : 100, [&] { return std::byte(scramble(++key)); });
      std::ranges::copy(page, writer.nextPage().begin());
    }
    writer.finish();
    file.commit();

    QCOMPARE(contentOf(file.path()).left(3), isBig ? "II+" : "II*");
    QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), {"stack.tif"});
    const auto movie = openMovie({file.path()});
    QCOMPARE(movie->frameCount(), layout.frames);
    for (int i = 0; i < layout.frames; ++i) QVERIFY(movie->frame(i).bytes == pages[i]);
  }
};

QTEST_GUILESS_MAIN(WritersTest)
#include "writers_test.moc"
