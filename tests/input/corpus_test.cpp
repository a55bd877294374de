// Real files, from the folder that FRAMEPEAK_CORPUS names, against the truth in its manifest.

#include <QCryptographicHash>
#include <QDir>
#include <QFloat16>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

template <class Stored>
QByteArray bytesOf(double value) {
  const auto stored = static_cast<Stored>(static_cast<float>(value));
  return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

/// All stored samples in the file's order. In the corpus, channels and positions alternate page by page.
std::vector<double> samplesInFileOrder(const Movie& movie) {
  const MovieInfo& info = movie.info();
  const std::size_t pixels = movie.shape().pixels();
  const int samples = info.samplesPerPixel;
  const int movies = info.channels * info.positions;
  std::vector<double> all(pixels * movies * movie.frameCount());
  for (int m = 0; m < movies; ++m) {
    const auto part = movie.select({m % info.channels + 1, m / info.channels + 1});
    for (int t = 0; t < part->frameCount(); ++t) {
      const Frame frame = part->frame(t);
      const std::size_t page = (t * movies + m) / samples;
      for (int i = 0; std::cmp_less(i, pixels); ++i) {
        all[(page * pixels + i) * samples + m % samples] = frame.at(i % frame.shape.width, i / frame.shape.width);
      }
    }
  }
  return all;
}

}  // namespace

class CorpusTest : public QObject {
  Q_OBJECT

  QDir corpus_{qEnvironmentVariable("FRAMEPEAK_CORPUS")};

 private slots:
  void initTestCase() {
    if (qEnvironmentVariableIsEmpty("FRAMEPEAK_CORPUS")) QSKIP("FRAMEPEAK_CORPUS is not set.");
  }

  void pixels_data() {
    QTest::addColumn<QJsonObject>("truth");
    QFile manifest(corpus_.filePath("manifest.json"));
    QVERIFY(manifest.open(QIODevice::ReadOnly));
    for (const QJsonValue entry : QJsonDocument::fromJson(manifest.readAll()).array()) {
      QTest::newRow(qPrintable(entry["file"].toString())) << entry.toObject();
    }
  }

  void pixels() {
    QFETCH(const QJsonObject, truth);
    const QString file = truth["file"].toString();
    const QString type = truth["dtype"].toString();
    const auto movie = openMovie({corpus_.filePath(file)});
    QCOMPARE(movie->shape().width, truth["width"].toInt());
    QCOMPARE(movie->shape().height, truth["height"].toInt());
    QCOMPARE(movie->info().samplesPerPixel, truth["samples"].toInt());
    QCOMPARE(movie->info().storedType.name(), type);

    const std::vector<double> samples = samplesInFileOrder(*movie);
    const auto inPage = static_cast<qsizetype>(movie->shape().pixels()) * truth["samples"].toInt();
    const double sum = std::accumulate(samples.begin(), samples.begin() + inPage, 0.0);
    const double expected = truth["sum_first_frame"].toDouble();
    QVERIFY(std::abs(sum - expected) <= std::abs(expected) * (file.contains("jpeg") ? 1e-2 : 1e-6));
    if (file.contains("mixed_page_sizes")) return;
    QCOMPARE(std::ssize(samples) / inPage, truth["pages"].toInt());

    // JPEG decoders differ, and float32 does not keep every bit of a 32-bit integer.
    if (file.contains("jpeg") || type.endsWith("int32")) return;
    const QMap<QString, QByteArray (*)(double)> writers{
        {"uint8", bytesOf<std::uint8_t>}, {"int8", bytesOf<std::int8_t>}, {"uint16", bytesOf<std::uint16_t>},
        {"int16", bytesOf<std::int16_t>}, {"float16", bytesOf<qfloat16>}, {"float32", bytesOf<float>}};
    const auto write = writers[type];
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const double sample : samples) hash.addData(write(sample));
    QCOMPARE(hash.result().toHex(), truth["sha256_of_pixels"].toString());
  }

  void readings_data() {
    QTest::addColumn<int>("frames");
    QTest::addColumn<QString>("note");
    const auto row = [](const char* input, int frames, const char* note = "") {
      QTest::newRow(input) << frames << QString(note);
    };
    row("movies/storm_blinking_converted.tif", 5);
    row("movies/photobleaching_andor_imagej.tif", 100);
    row("movies/particles_imagej.tif", 5);
    row("movies/hyperstack_2ch_100t_imagej.tif", 100, "2 channels");
    row("movies/micromanager_2pos_MMStack.ome.tif", 10, "2 stage positions");
    row("movies/cells_folder", 10);
    row("movies/zebrafish_folder", 6, "3 files of 2 unlabelled pages");
    row("formats/metamorph_51planes.stk", 51);
    row("formats/rgb8_planar_overviews.tif", 1);
    row("formats/subifd_thumbnails_jpeg.tif", 1);
    row("formats/mixed_page_sizes.tif", 2, "page 3");
  }

  void readings() {
    QFETCH(int, frames);
    QFETCH(QString, note);
    const auto movie = openMovie({corpus_.filePath(QTest::currentDataTag())});
    QCOMPARE(movie->frameCount(), frames);
    QCOMPARE(notesOf(movie).isEmpty(), note.isEmpty());
    VERIFY_CONTAINS(notesOf(movie), note);
  }

  void foldersAndCalibration() {
    QCOMPARE(openMovie({corpus_.filePath("movies/zebrafish_folder")}, {.interleave = 2})->frameCount(), 3);
    // The folder was exported from the stack's first position.
    const auto stack = openMovie({corpus_.filePath("movies/micromanager_2pos_MMStack.ome.tif")});
    const auto folder = openMovie({corpus_.filePath("movies/cells_folder")});
    for (int t = 0; t < 10; ++t) QVERIFY(stack->frame(t).bytes == folder->frame(t).bytes);
    QCOMPARE(*stack->info().pixelSizeNm, 5230.4);
    // 5 s were asked for. The first frame came over a second late, which must not count.
    QVERIFY(std::abs(stack->info().frameIntervalSeconds.value_or(0) - 4.998) < 0.0015);
  }
};

QTEST_GUILESS_MAIN(CorpusTest)
#include "corpus_test.moc"
