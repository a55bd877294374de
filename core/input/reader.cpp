#include "core/input/reader.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/input/wildcards.h"

namespace framepeak {
namespace {

auto readers() {
  return std::array{&sampleReader(), &tiffReader()};
}

std::shared_ptr<const Movie> open(const QStringList& typed, const Selection& selection, bool startOnly,
                                  const std::stop_token& stop) {
  if (typed.isEmpty()) throw Error(Text::tr("Name a TIFF file or a folder to open."), Error::Kind::Usage);
  const QStringList inputs = expandWildcards(typed);
  const Reader& reader = readerFor(inputs.front());
  for (const QString& input : inputs) {
    if (&readerFor(input) == &reader) continue;
    throw Error(Text::tr("%1 cannot be joined with %2.").arg(inputs.front(), input), Error::Kind::Usage);
  }
  return reader.open(inputs, selection, startOnly, stop);
}

}  // namespace

const Reader& readerFor(const QString& input) {
  const auto all = readers();
  return **std::ranges::find_if(all, [&](const Reader* reader) { return reader->takes(input); });
}

const QStringList& movieEndings() {
  static const QStringList endings = [] {
    QStringList all;
    for (const Reader* reader : readers()) all << reader->endings();
    return all;
  }();
  return endings;
}

QString adviceOnOtherFormat(const QString& path) {
  static const QStringList ofMicroscopes =
      QString("ND2 CZI LIF LOF XLEF OIB OIF OIR VSI ZVI IMS DV R3D ICS MRC SLD CXD HIS DCIMG SIF SIFX SPE FITS")
          .split(' ');
  static const QStringList others = QString("AVI MOV MP4 MKV WMV H5 HDF5 NPY RAW DAX ZARR N5").split(' ');
  const QString ending = path.section('.', -1).toUpper();
  if (ofMicroscopes.contains(ending)) {
    return Text::tr(
               "%1 is in the %2 format; convert it to OME-TIFF first, with Fiji (Plugins > Bio-Formats) or "
               "Bio-Formats' bfconvert.")
        .arg(path, ending);
  }
  if (!others.contains(ending)) return {};
  return Text::tr("%1 is in the %2 format; if it is a movie, save it as TIFF first.").arg(path, ending);
}

std::shared_ptr<const Movie> openMovie(const QStringList& inputs, const Selection& selection,
                                       const std::stop_token& stop) {
  return open(inputs, selection, false, stop);
}

std::shared_ptr<const Movie> openMovieStart(const QStringList& inputs, const Selection& selection) {
  std::shared_ptr<const Movie> start;
  std::ignore = errorFrom([&] { start = open(inputs, selection, true, {}); });
  return start;
}

}  // namespace framepeak
