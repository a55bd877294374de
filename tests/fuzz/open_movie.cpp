// A libFuzzer target. Input that starts like a TIFF file is opened as one; anything else becomes the description of a
// sound stack, which reaches the parsers of text at once. Only an Error may come of either.

#include <QTemporaryDir>

#include <algorithm>

#include "core/base/error.h"
#include "core/input/movie.h"
#include "tests/support/tiff_builder.h"

using namespace framepeak;

namespace {

QByteArray stackDescribedAs(const QByteArray& description) {
  testing::TiffBuilder stack{std::vector(12, testing::TiffPage{6, 4, std::vector(24, 1.0)})};
  stack.pages.front().describe(description);
  return stack.bytes();
}

void readEnds(const Movie& movie) {
  if (movie.frameCount() < 1) std::abort();
  // A page within the limits may still be larger than the fuzzer's memory.
  if (movie.shape().bytes() * movie.info().samplesPerPixel > 1 << 20) return;
  for (const int index : {0, movie.frameCount() - 1}) std::ignore = movie.frame(index);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const QTemporaryDir folder;
  const QString path = folder.filePath("x.ome.tif");
  const QByteArray input(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
  testing::writeFile(path, input.startsWith("II") || input.startsWith("MM") ? input : stackDescribedAs(input));
  try {
    const auto movie = openMovie({path});
    readEnds(*movie);
    const MovieInfo& info = movie->info();
    readEnds(*movie->select({info.channels, info.positions, info.slices}));
    readEnds(*movie->select({.channel = 2, .interleave = 2}));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
