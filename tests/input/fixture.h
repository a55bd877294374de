#pragma once

#include <QDataStream>
#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include "core/base/error.h"
#include "core/input/movie.h"
#include "tests/support/tiff_builder.h"

namespace framepeak::testing {

using Ids = QList<int>;

/// A 6×4 page that is known by its first pixel, `id`. Each further sample is 1 higher.
inline TiffPage pageWithId(int id, int samples = 1) {
  TiffPage page{6, 4, {}, samples};
  for (int i = 0; i < 6 * 4 * samples; ++i) page.values.push_back(id + i);
  return page;
}

inline Ids countFrom(int first, int count, int step = 1) {
  Ids ids;
  for (int i = 0; i < count; ++i) ids << first + i * step;
  return ids;
}

inline TiffBuilder stackOf(const Ids& ids, const QByteArray& description = {}) {
  TiffBuilder stack;
  for (const int id : ids) stack.pages.push_back(pageWithId(id));
  stack.pages.front().describe(description);
  return stack;
}

inline QByteArray littleEndian(const QList<qint64>& numbers) {
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  stream.setByteOrder(QDataStream::LittleEndian);
  for (const qint64 number : numbers) stream << static_cast<quint32>(number);
  return bytes;
}

/// Each place is a channel, slice, time point and position.
inline TiffBuilder microManagerStack(int firstId, const QList<QList<qint64>>& places, const QByteArray& summary,
                                     const std::function<void(int, TiffPage&)>& label = {}) {
  TiffBuilder stack = stackOf(countFrom(firstId, static_cast<int>(places.size())));
  for (int i = 0; label && i < places.size(); ++i) label(i, stack.pages[i]);
  stack.directoryOffsets.resize(places.size());
  for (int pass = 0; pass < 2; ++pass) {
    stack.preamble = littleEndian({54773648, 40 + summary.size(), 0, 0, 0, 0, 2355492, summary.size()}) + summary +
                     littleEndian({3453623, places.size() + 1});
    for (qsizetype i = 0; i < places.size(); ++i)
      stack.preamble += littleEndian(places[i]) + littleEndian({stack.directoryOffsets[i]});
    stack.preamble += littleEndian({0, 0, 0, 0, 0});
    std::ignore = stack.bytes();
  }
  return stack;
}

/// Which pages the movie is made of; -1 for a frame that is not one whole page.
inline Ids idsOf(const std::shared_ptr<const Movie>& movie) {
  Ids ids;
  for (int i = 0; i < movie->frameCount(); ++i) {
    const Frame frame = movie->frame(i);
    const bool whole = frame.at(5, 3) == frame.at(0, 0) + 23 * movie->info().samplesPerPixel;
    ids << (whole ? static_cast<int>(frame.at(0, 0)) : -1);
  }
  return ids;
}

inline QString notesOf(const std::shared_ptr<const Movie>& movie) {
  return movie->info().notes.join('\n');
}

/// The message of the Error that opening throws, or nothing.
inline QString refusalOf(const QStringList& inputs, const Selection& selection = {}) {
  const std::optional<Error> error = errorFrom([&] { std::ignore = openMovie(inputs, selection); });
  return error ? error->message() : QString();
}

/// A temporary folder for one test's files.
class Folder {
 public:
  [[nodiscard]] QString path(const QString& name = {}) const {
    return name.isEmpty() ? folder_.path() : folder_.path() + '/' + name;
  }

  QString add(const QString& name, const QByteArray& bytes) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile::remove(path(name));  // Some file systems wait for the disk when a file is cut and written again.
    writeFile(path(name), bytes);
    // The fuzzers start from the files that these tests make.
    if (const QString seeds = qEnvironmentVariable("FRAMEPEAK_FUZZ_SEEDS"); !seeds.isEmpty() && bytes.size() < 8192) {
      writeFile(seeds + '/' + QTest::currentTestFunction() + QString::number(qHash(name) % 4), bytes);
    }
    return path(name);
  }
  QString add(const QString& name, TiffBuilder stack) const { return add(name, stack.bytes()); }

  [[nodiscard]] std::shared_ptr<const Movie> open(TiffBuilder stack, const Selection& selection = {}) {
    return openMovie({add(QString("movie%1.tif").arg(++opened_), stack.bytes())}, selection);
  }
  [[nodiscard]] std::shared_ptr<const Movie> openAll(const Selection& selection = {}) const {
    return openMovie({folder_.path()}, selection);
  }

 private:
  QTemporaryDir folder_;
  int opened_ = 0;
};

}  // namespace framepeak::testing

#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), qPrintable(text))
