#include "core/input/tiff/decoder.h"

#include <tiffio.h>

#include <QtEndian>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <utility>

namespace framepeak::tiff {
namespace {

/// An LSM file of two channels points to their sizes, where libtiff expects the sizes themselves.
void mendLsmEntries(std::span<std::byte> entries, int bits) {
  for (std::size_t at = 0; at + 12 <= entries.size(); at += 12) {
    std::byte* entry = &entries[at];
    if (qFromLittleEndian<quint16>(entry) == TIFFTAG_BITSPERSAMPLE && qFromLittleEndian<quint32>(entry + 4) == 2) {
      qToLittleEndian<quint32>(bits << 16 | bits, entry + 8);
    }
  }
}

}  // namespace

struct Decoder::Callbacks {
  static Decoder& self(void* decoder) { return *static_cast<Decoder*>(decoder); }

  static tmsize_t read(thandle_t decoder, void* buffer, tmsize_t size) {
    const std::span destination(static_cast<std::byte*>(buffer), size);
    const std::size_t count = self(decoder).file_.readSome(self(decoder).position_, destination);
    if (self(decoder).index_.isLsm && self(decoder).position_ == self(decoder).directory_ + 2) {
      mendLsmEntries(destination.first(count), self(decoder).format_.type.bits);
    }
    self(decoder).position_ += count;
    return static_cast<tmsize_t>(count);
  }
  static toff_t seek(thandle_t decoder, toff_t offset, int origin) {
    std::uint64_t& position = self(decoder).position_;
    offset += origin == SEEK_CUR ? position : origin == SEEK_END ? size(decoder) : 0;
    // The header is read before there is a handle, and is always at the start.
    const bool unwrap = self(decoder).index_.hasWrappedOffsets && self(decoder).handle_;
    position = unwrap ? unwrapNear(offset, self(decoder).directory_) : offset;
    return offset;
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
    const bool madeUp = source.startsWith("JPEGLib") || source.startsWith("LibJpeg") || source.startsWith("Fax");
    return madeUp ? error(tiff, decoder, module, format, arguments) : 1;
  }
};

Decoder::Decoder(const File& file, const FileIndex& index, std::uint64_t directory)
    : file_(file), index_(index), format_(index.format), directory_(directory), handle_(nullptr, TIFFClose) {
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
  require(std::cmp_equal(width, format_.width) && std::cmp_equal(height, format_.height));

  planar_ = format_.samples > 1 && arrangement == PLANARCONFIG_SEPARATE;
  if (photometric == PHOTOMETRIC_YCBCR && format_.samples == 3) {
    rawYCbCr_ = compression != COMPRESSION_JPEG || planar_;
    if (!rawYCbCr_) TIFFSetField(handle_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    planar_ = false;
  }
  if (Decompressor::handles(compression)) {
    decompressor_.emplace(compression);
    coding_ = {PREDICTOR_NONE, format_.type.bits, planar_ ? 1 : format_.samples, index.bigEndian};
    TIFFGetField(handle_.get(), TIFFTAG_PREDICTOR, &coding_.predictor);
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
    decodeBlock(strip++, rows.subspan(done, std::min(stripBytes, rows.size() - done)), rows.size() / format_.height);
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
      decodeBlock(TIFFComputeTile(tiff, left / tileRowBytes * tileWidth, top, 0, plane), tile, tileRowBytes);
      for (std::size_t y = top; y < std::min(top + tileHeight, height); ++y) {
        std::memcpy(&rows[y * rowBytes + left], &tile[(y - top) * tileRowBytes],
                    std::min(tileRowBytes, rowBytes - left));
      }
    }
  }
}

void Decoder::decodeBlock(std::uint32_t block, std::span<std::byte> rows, std::size_t rowBytes) {
  TIFF* tiff = handle_.get();
  const tmsize_t size = std::ssize(rows);
  if (decompressor_) {
    const bool isIntact = decompressor_->unpack(readPacked(block, TIFFGetStrileByteCount(tiff, block)), rows);
    if (!isIntact) failure_ = Text::tr("its compressed pixels fail their check");
    require(isIntact && restoreRows(rows, rowBytes, coding_));
  } else if (index_.isLsm) {
    // The stated size is that of the unpacked strip. LZW can make noise half as long again, and stops when it is done.
    const std::span packed = readPacked(block, 2 * rows.size() + 16);
    require(TIFFReadFromUserBuffer(tiff, block, packed.data(), std::ssize(packed), rows.data(), size));
  } else {
    require((TIFFIsTiled(tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, block, rows.data(), size) == size);
  }
}

std::span<std::byte> Decoder::readPacked(std::uint32_t block, std::uint64_t bytes) {
  std::uint64_t offset = TIFFGetStrileOffset(handle_.get(), block);
  if (index_.hasWrappedOffsets) offset = unwrapNear(offset, directory_);
  require(offset < index_.stamp.size);
  packed_.resize(std::min(bytes, index_.stamp.size - offset));
  file_.read(offset, packed_);
  std::uint16_t order = FILLORDER_MSB2LSB;
  TIFFGetField(handle_.get(), TIFFTAG_FILLORDER, &order);
  if (decompressor_ && order == FILLORDER_LSB2MSB) {
    TIFFReverseBits(reinterpret_cast<std::uint8_t*>(packed_.data()), std::ssize(packed_));
  }
  return packed_;
}

/// Pixels share their colour samples here, and only libtiff's RGBA interface spreads those out.
void Decoder::decodeYCbCr(std::span<std::byte> rows) {
  require(format_.type.bits == 8);
  TIFF* tiff = handle_.get();
  const std::uint32_t blocks = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  // This only checks the sums: whatever lies beyond the first byte counts as padding.
  std::array<std::byte, 1> start{};
  for (std::uint32_t block = 0; decompressor_ && block < blocks; ++block) {
    require(decompressor_->unpack(readPacked(block, TIFFGetStrileByteCount(tiff, block)), start));
  }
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
