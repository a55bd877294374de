#pragma once

#include <QMap>
#include <QString>

#include "core/model/frame_source.h"

/// Writes TIFF files for tests, sharing no code with the reader or with libtiff. Failures throw Error.
namespace framepeak::testing {

/// An uncompressed stack with one page a frame.
void writeStack(const QString& path, const std::vector<Frame>& frames, const QByteArray& description = {});
void writeStack(const QString& path, const FrameSource& frames, const QByteArray& description = {});

void writeFile(const QString& path, const QByteArray& bytes);

struct TiffTag {
  enum Type { Text = 2, Short = 3, Long = 4, Rational = 5, Long8 = 16 };
  Type type = Long;
  std::vector<std::uint64_t> numbers;  ///< A Rational takes two.
  QByteArray text;
  std::uint64_t count = 0;  ///< If not that of the numbers.
};

struct TiffPage {
  enum Kind { Unsigned = 1, Signed = 2, Float = 3 };
  enum Compression { None = 1, Deflate = 8, PackBits = 32773 };

  int width = 1;
  int height = 1;
  std::vector<double> values;  ///< By row, then column, then sample.
  int samples = 1;             ///< Three or more are marked as RGB.
  int bits = 16;
  Kind kind = Unsigned;
  Compression compression = None;
  int rowsPerStrip = 0;  ///< 0 for a single strip.
  int tileSide = 0;      ///< 0 for strips.
  bool planar = false;
  QMap<int, TiffTag> tags;  ///< These add to or replace the usual ones; one with no values removes its tag.

  void describe(const QByteArray& description) { tags[270] = {TiffTag::Text, {}, description}; }
};

struct TiffBuilder {
  enum Layout {
    DirectoryBeforeEachPage,
    DirectoriesLast,  ///< As ImageJ writes: the first directory, all pixels, then the other directories.
    OneDirectory,     ///< The same without the other directories.
  };

  std::vector<TiffPage> pages;
  Layout layout = DirectoryBeforeEachPage;
  bool bigEndian = false;
  bool bigTiff = false;
  QByteArray preamble;  ///< Goes straight after the header.

  // Where the last call put things.
  std::vector<qsizetype> directoryOffsets;
  std::vector<qsizetype> pixelOffsets;

  [[nodiscard]] QByteArray bytes();
  void write(const QString& path) { writeFile(path, bytes()); }
};

}  // namespace framepeak::testing
