#pragma once

#include <QList>
#include <QStringList>

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/model/frame_source.h"

namespace framepeak {

/// Which movie to take from data that holds several. Numbers count from 1, as users do.
struct Selection {
  std::optional<int> channel;  ///< Left out: the rounded mean of R, G and B for colour, else channel 1.
  std::optional<int> position;
  std::optional<int> slice;
  int interleave = 1;  ///< Unlabelled pages alternate between this many channels.
  QString pattern;     ///< What the parts of file names mean, such as `img_{t}_w{c}.tif`. Empty: they are guessed.

  bool operator==(const Selection&) const = default;
};

/// A sample as the file stores it.
struct StoredType {
  enum class Kind { Unsigned, Signed, Float };
  Kind kind = Kind::Unsigned;
  int bits = 16;

  /// As NumPy names the smallest type that holds it: `uint8` for 1 bit, `uint16` for 12, `float16`, `int32`...
  [[nodiscard]] QString name() const {
    const char* prefix = kind == Kind::Float ? "float" : kind == Kind::Signed ? "int" : "uint";
    return prefix + QString::number(bits <= 8 ? 8 : bits <= 16 ? 16 : bits <= 32 ? 32 : 64);
  }
  bool operator==(const StoredType&) const = default;
};

/// What one file of an input was understood to hold.
struct FileRole {
  /// Both ends are included, and count from 1.
  struct Range {
    int first = 1;
    int last = 1;
  };

  QString path;
  Range times;
  Range channels;
  Range slices;
  Range positions;
};

/// What was learnt about an input on opening it.
struct MovieInfo {
  QString name;        ///< For titles: a file's or folder's name.
  QStringList inputs;  ///< As given to openMovie().
  QStringList files;   ///< Every file that is read, as absolute paths; empty for a sample.
  QString format;      ///< Such as "ImageJ hyperstack".
  Selection selection;
  StoredType storedType;
  int samplesPerPixel = 1;  ///< Each sample, alpha too, is one of the `channels`.
  bool isColour = false;    ///< The first three samples are R, G and B.
  int channels = 1;
  int slices = 1;
  int positions = 1;
  std::optional<double> pixelSizeNm;    ///< A pixel's width.
  std::optional<double> pixelHeightNm;  ///< Only where pixels are not square, and then `pixelSizeNm` is known too.
  std::optional<double> frameIntervalSeconds;
  std::optional<double> electronsPerCount;  ///< As the camera states it.
  bool minIsWhite = false;                  ///< For display only.
  std::vector<std::uint32_t> palette;       ///< For display only: 0xRRGGBB for each stored value, or empty.
  QStringList notes;                        ///< Sentences on anything that was assumed, skipped or missing.
  QList<FileRole> fileRoles;                ///< For each file with pixels, in the order of reading.
  QStringList leftOut;                      ///< Files of the folder or list that are not read, as absolute paths.
  QString guessedPattern;                   ///< How the names were understood, for the user to edit; may be empty.
};

/// The time series of one channel, slice and position of an input.
class Movie : public FrameSource {
 public:
  [[nodiscard]] virtual const MovieInfo& info() const = 0;

  /// Another movie of the same input, which is indexed again only if the pattern differs. Throws a usage Error if
  /// there is no such one.
  [[nodiscard]] virtual std::shared_ptr<const Movie> select(const Selection& selection) const = 0;
};

/// Opens a TIFF file, several files, a folder, `sample:blinking` or `sample:noise`. Throws Error.
[[nodiscard]] std::shared_ptr<const Movie> openMovie(const QStringList& inputs, const Selection& selection = {},
                                                     const std::stop_token& stop = {});

/// The first few frames of what openMovie() will return, in a time that does not grow with the movie's length, to
/// show while that call indexes the rest. Null if they cannot be had that way; openMovie() then gives any error.
[[nodiscard]] std::shared_ptr<const Movie> openMovieStart(const QStringList& inputs, const Selection& selection = {});

/// If `file` is one of a numbered series in its folder, all files of that series in order; else empty.
[[nodiscard]] QStringList numberedSeriesOf(const QString& file);

}  // namespace framepeak
