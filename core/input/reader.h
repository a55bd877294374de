#pragma once

#include "core/input/movie.h"

namespace framepeak {

/// A few channels in each of several files are real channels. More are likely to be mislabelled time points.
inline constexpr int kMostRealChannels = 8;

/// What the first pages of a file show.
struct Glance {
  enum class Content { Damaged, OneTimePoint, Movie, RestOfMovie };

  Content content = Content::Damaged;
  QStringList files;  ///< The file, and any others that it declares to be of its set.
};

/// One format of input. A new one needs a folder with a Reader, and a place in the list in reader.cpp.
class Reader {
 public:
  virtual ~Reader() = default;

  [[nodiscard]] virtual bool takes(const QString& input) const = 0;
  /// With `startOnly`, the movie may end after its first few frames. Throws Error.
  [[nodiscard]] virtual std::shared_ptr<const Movie> open(const QStringList& inputs, const Selection& selection,
                                                          bool startOnly, const std::stop_token& stop) const = 0;

  // The rest is for sorting the files of a folder. Each reads only the start of a file, which may be damaged.

  /// In lower case, without the dot.
  [[nodiscard]] virtual QStringList endings() const { return {}; }
  [[nodiscard]] virtual Glance glanceAt(const QString& /*path*/, const std::stop_token& /*stop*/) const { return {}; }
  [[nodiscard]] virtual bool holdsSeveralPages(const QString& /*path*/) const { return false; }
  /// The JSON that Framepeak keeps in a file that it wrote itself, or nothing.
  [[nodiscard]] virtual QByteArray ownRecordOf(const QString& /*path*/) const { return {}; }
};

[[nodiscard]] const Reader& sampleReader();
[[nodiscard]] const Reader& tiffReader();

/// The first reader that takes `input`. The last one takes anything, if only to say why it cannot be read.
[[nodiscard]] const Reader& readerFor(const QString& input);

/// The endings of all readers.
[[nodiscard]] const QStringList& movieEndings();

/// If `path` is named like a movie in a format that has no reader, a sentence on what to do with it.
[[nodiscard]] QString adviceOnOtherFormat(const QString& path);

[[nodiscard]] inline bool holdsSeveralPages(const QString& path) {
  return readerFor(path).holdsSeveralPages(path);
}

}  // namespace framepeak
