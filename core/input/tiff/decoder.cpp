#include "core/input/tiff/decoder.h"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <utility>

namespace framepeak::tiff {

struct Decoder::Callbacks {
  static Decoder& self(void* decoder) { return *static_cast<Decoder*>(decoder); }

  static tmsize_t read(thandle_t decoder, void* buffer, tmsize_t size) {
    const std::span destination(static_cast<std::byte*>(buffer), size);
    const std::size_t count = self(decoder).file_.readSome(self(decoder).position_, destination);
    self(decoder).position_ += count;
    return static_cast<tmsize_t>(count);
  }
  static toff_t seek(thandle_t decoder, toff_t offset, int origin) {
    std::uint64_t& position = self(decoder).position_;
    return position = offset + (origin == SEEK_CUR ? position : origin == SEEK_END ? size(decoder) : 0);
  }
  static toff_t size(thandle_t decoder) { return self(decoder).file_.stamp().size; }
  static tmsize_t write(thandle_t, void*, tmsize_t) { return 0; }
  static int close(thandle_t) { return 0; }

  static int error(TIFF*, void* decoder, const char*, const char* format, va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    if (self(decoder).failure_.isEmpty()) self(decoder).failure_ = QString::fromUtf8(text.data());
    return 1;
  }
  /// The JPEG and fax codecs make up the pixels of a damaged strip, and merely warn.
  static int warning(TIFF* tiff, void* decoder, const char* module, const char* format, va_list arguments) {
    const QByteArrayView source(module);
    const bool madeUp = source.startsWith("JPEGLib") || source.startsWith("Fax");
    return madeUp ? error(tiff, decoder, module, format, arguments) : 1;
  }
};

Decoder::Decoder(const File& file, std::uint64_t directory, const PixelFormat& format)
    : file_(file), format_(format), handle_(nullptr, TIFFClose) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Callbacks::error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), Callbacks::warning, this);
  // m: do not map the file; h: do not read the first directory; c: do not cut strips up.
  handle_.reset(TIFFClientOpenExt("TIFF", "rmhc", this, Callbacks::read, Callbacks::write, Callbacks::seek,
                                  Callbacks::close, Callbacks::size, nullptr, nullptr, options.get()));
  const bool found = handle_ && TIFFSetSubDirectory(handle_.get(), directory);
  if (found) failure_.clear();  // Whatever it disliked about the tags, it could do without.
  require(found);

  std::uint16_t arrangement = PLANARCONFIG_CONTIG;
  std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;
  std::uint16_t compression = COMPRESSION_NONE;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  TIFFGetField(handle_.get(), TIFFTAG_PLANARCONFIG, &arrangement);
  TIFFGetField(handle_.get(), TIFFTAG_PHOTOMETRIC, &photometric);
  TIFFGetField(handle_.get(), TIFFTAG_COMPRESSION, &compression);
  TIFFGetField(handle_.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(handle_.get(), TIFFTAG_IMAGELENGTH, &height);
  require(std::cmp_equal(width, format.width) && std::cmp_equal(height, format.height));

  planar_ = format.samples > 1 && arrangement == PLANARCONFIG_SEPARATE;
  if (photometric == PHOTOMETRIC_YCBCR && format.samples == 3) {
    rawYCbCr_ = compression != COMPRESSION_JPEG || planar_;
    if (!rawYCbCr_) TIFFSetField(handle_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    planar_ = false;
  }
}

void Decoder::decode(int plane, std::span<std::byte> rows) {
  if (rawYCbCr_) {
    decodeYCbCr(rows);
  } else if (TIFFIsTiled(handle_.get())) {
    decodeTiles(plane, rows);
  } else {
    decodeStrips(plane, rows);
  }
}

void Decoder::decodeStrips(int plane, std::span<std::byte> rows) {
  TIFF* tiff = handle_.get();
  const std::size_t stripBytes = TIFFStripSize64(tiff);
  require(stripBytes > 0 && TIFFScanlineSize64(tiff) == rows.size() / format_.height);
  std::uint32_t strip = TIFFComputeStrip(tiff, 0, plane);
  for (std::size_t done = 0; done < rows.size(); done += stripBytes) {
    const auto bytes = static_cast<tmsize_t>(std::min(stripBytes, rows.size() - done));
    require(TIFFReadEncodedStrip(tiff, strip++, rows.data() + done, bytes) == bytes);
  }
}

void Decoder::decodeTiles(int plane, std::span<std::byte> rows) {
  TIFF* tiff = handle_.get();
  std::uint32_t tileWidth = 0;
  std::uint32_t tileHeight = 0;
  TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &tileWidth);
  TIFFGetField(tiff, TIFFTAG_TILELENGTH, &tileHeight);
  const std::size_t height = format_.height;
  const std::size_t rowBytes = rows.size() / height;
  const std::size_t tileRowBytes = TIFFTileRowSize64(tiff);
  const std::size_t pixelBits = static_cast<std::size_t>(format_.type.bits) * (planar_ ? 1 : format_.samples);
  require(tileRowBytes > 0 && tileRowBytes * 8 == tileWidth * pixelBits && tileRowBytes * tileHeight <= kMaxPageBytes);

  std::vector<std::byte> tile(tileRowBytes * tileHeight);
  for (std::size_t top = 0; top < height; top += tileHeight) {
    for (std::size_t left = 0; left < rowBytes; left += tileRowBytes) {
      const std::uint32_t index = TIFFComputeTile(tiff, left / tileRowBytes * tileWidth, top, 0, plane);
      require(TIFFReadEncodedTile(tiff, index, tile.data(), std::ssize(tile)) == std::ssize(tile));
      for (std::size_t y = top; y < std::min(top + tileHeight, height); ++y) {
        std::memcpy(&rows[y * rowBytes + left], &tile[(y - top) * tileRowBytes],
                    std::min(tileRowBytes, rowBytes - left));
      }
    }
  }
}

/// Pixels share their colour samples here, and only libtiff's RGBA interface spreads those out.
void Decoder::decodeYCbCr(std::span<std::byte> rows) {
  require(format_.type.bits == 8);
  std::uint16_t asStored = ORIENTATION_TOPLEFT;
  TIFFGetField(handle_.get(), TIFFTAG_ORIENTATION, &asStored);
  std::vector<std::uint32_t> pixels(rows.size() / 3);
  require(TIFFReadRGBAImageOriented(handle_.get(), format_.width, format_.height, pixels.data(), asStored, 1));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<std::byte>(pixels[i / 3] >> (i % 3 * 8));
}

void Decoder::require(bool success) const {
  if (success && failure_.isEmpty()) return;
  throw Error(Text::tr("A page of %1 is damaged, or the file has changed since it was opened (%2).")
                  .arg(file_.path(), failure_.isEmpty() ? Text::tr("its tags do not fit its pixels") : failure_));
}

}  // namespace framepeak::tiff
