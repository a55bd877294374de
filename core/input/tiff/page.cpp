#include "core/input/tiff/page.h"

#include <tiffio.h>

#include <algorithm>

namespace framepeak::tiff {
namespace {

/// A tile may overhang a small picture, but one far larger than its page only serves to exhaust memory.
constexpr std::uint64_t kAlwaysAllowedTileBytes = 64 << 20;

std::uint64_t blocksFor(std::uint64_t length, std::uint64_t block) {
  return (length + block - 1) / block;
}

}  // namespace

FrameShape PixelFormat::frameShape() const {
  if (type.kind == StoredType::Kind::Float || type.bits > 16) return {width, height, SampleType::Float32};
  if (type.kind == StoredType::Kind::Signed) return {width, height, SampleType::Int16};
  return {width, height, type.bits <= 8 ? SampleType::UInt8 : SampleType::UInt16};
}

QString PixelFormat::text() const {
  QString result = QString("%1×%2").arg(width).arg(height);
  if (samples > 1) result += QString("×%1").arg(samples);
  return result + ' ' + (type.bits % 8 == 0 ? type.name() : Text::tr("%1-bit").arg(type.bits));
}

bool PageInspector::isAuxiliary(const Directory& directory) {
  return (tags_.number(directory, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0 ||
         tags_.number(directory, TIFFTAG_OSUBFILETYPE) == OFILETYPE_REDUCEDIMAGE;
}

PixelFormat PageInspector::format(const Directory& directory) {
  const std::uint64_t width = tags_.number(directory, TIFFTAG_IMAGEWIDTH);
  const std::uint64_t height = tags_.number(directory, TIFFTAG_IMAGELENGTH);
  const std::uint64_t samples = tags_.number(directory, TIFFTAG_SAMPLESPERPIXEL, 1);
  if (width == 0 || height == 0 || samples == 0) throw refusal(Text::tr("a page has no size, so it is damaged"));
  if (width > kMaxSide || height > kMaxSide) {
    throw refusal(Text::tr("a page is %1×%2, and the limit is %3 pixels a side").arg(width).arg(height).arg(kMaxSide));
  }
  if (samples > kMaxSamplesPerPixel) {
    throw refusal(Text::tr("a pixel has %1 samples, and the limit is %2").arg(samples).arg(kMaxSamplesPerPixel));
  }
  if (tags_.number(directory, TIFFTAG_IMAGEDEPTH, 1) > 1) {
    throw refusal(Text::tr("it keeps a whole volume in one page; save it with one page a plane"));
  }
  const PixelFormat result{static_cast<int>(width), static_cast<int>(height), static_cast<int>(samples),
                           storedType(directory, samples)};
  if (result.bytes(samples) > kMaxPageBytes) {
    throw refusal(Text::tr("a page of %1 is larger than the limit of 4 GiB").arg(result.text()));
  }
  return result;
}

StoredType PageInspector::storedType(const Directory& directory, std::uint64_t samples) {
  std::uint64_t bits = tags_.number(directory, TIFFTAG_BITSPERSAMPLE, 1);
  if (samples > 1) {
    tags_.numbers(directory, TIFFTAG_BITSPERSAMPLE, samples, values_);
    const auto differs = [&](std::uint64_t value) { return value != bits; };
    if (std::any_of(values_.begin(), values_.end(), differs)) {
      // Zeiss LSM files point to two sizes although both would fit into the directory.
      const std::uint64_t target = tags_.numberAt(directory.find(TIFFTAG_BITSPERSAMPLE)->offset);
      bits = tags_.numberAt(target, 2);
      if (samples != 2 || (bits != 8 && bits != 16) || differs(tags_.numberAt(target + 2, 2))) {
        throw refusal(Text::tr("the samples of a pixel differ in size"));
      }
    }
  }
  const std::uint64_t kind = tags_.number(directory, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const std::uint64_t photometric = tags_.number(directory, TIFFTAG_PHOTOMETRIC);
  const bool isFloat = kind == SAMPLEFORMAT_IEEEFP;
  const bool knownSize = bits == 64 || (isFloat ? bits == 16 || bits == 32 : bits >= 1 && bits <= 32);
  if (!knownSize || kind > SAMPLEFORMAT_VOID || photometric == PHOTOMETRIC_LOGL || photometric == PHOTOMETRIC_LOGLUV) {
    throw refusal(Text::tr("its samples (%1 bits) are neither plain integers nor 16-, 32- or 64-bit floats").arg(bits));
  }
  using Kind = StoredType::Kind;
  return {isFloat ? Kind::Float : kind == SAMPLEFORMAT_INT ? Kind::Signed : Kind::Unsigned, static_cast<int>(bits)};
}

std::optional<Page> PageInspector::locate(const Directory& directory, const PixelFormat& format) {
  const std::uint64_t compression = tags_.number(directory, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (compression != COMPRESSION_NONE && (compression > UINT16_MAX || !TIFFIsCODECConfigured(compression))) {
    throw refusal(
        Text::tr("its compression (number %1) is not supported; save it with LZW, Deflate or none").arg(compression));
  }
  // libtiff would pass over the predictor of these two, and deliver differences for pixels.
  if ((compression == COMPRESSION_PACKBITS || compression == COMPRESSION_LERC) &&
      tags_.number(directory, TIFFTAG_PREDICTOR) > PREDICTOR_NONE) {
    throw refusal(Text::tr("its compression does not go with a predictor; save it with LZW, Deflate or none"));
  }
  const bool planar = format.samples > 1 && tags_.number(directory, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const bool tiled = directory.find(TIFFTAG_TILEWIDTH) != nullptr;

  // A block is a strip or a tile.
  const std::uint64_t height = format.height;
  const std::uint64_t blockWidth = tiled ? tags_.number(directory, TIFFTAG_TILEWIDTH) : format.width;
  std::uint64_t blockHeight = tags_.number(directory, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  if (!tiled && (blockHeight == 0 || blockHeight > height)) blockHeight = height;
  if (blockWidth == 0 || blockHeight == 0) return {};
  const std::uint64_t rowBytes = format.rowBytes(blockWidth * (planar ? 1 : format.samples));
  const std::uint64_t largestTile =
      std::clamp(4 * format.bytes(format.samples), kAlwaysAllowedTileBytes, kMaxPageBytes);
  if (tiled && (blockWidth > kMaxSide || blockHeight > kMaxSide || rowBytes * blockHeight > largestTile)) {
    throw refusal(Text::tr("its tiles of %1×%2 are far larger than its pages").arg(blockWidth).arg(blockHeight));
  }

  const std::uint64_t blocksInPlane = blocksFor(format.width, blockWidth) * blocksFor(height, blockHeight);
  const std::uint64_t blocks = blocksInPlane * (planar ? format.samples : 1);
  const bool tileTags = directory.find(TIFFTAG_TILEOFFSETS) != nullptr;
  const std::uint16_t countsTag = tileTags ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS;
  tags_.numbers(directory, tileTags ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS, blocks, offsets_);
  tags_.numbers(directory, countsTag, blocks, counts_);
  if (offsets_.size() < blocks || (counts_.size() < blocks && directory.find(countsTag))) return {};
  counts_.resize(blocks);  // Some cameras leave the sizes out, or at 0.

  const bool raw = compression == COMPRESSION_NONE && tags_.number(directory, TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_YCBCR;
  bool plain = raw && !tiled && tags_.number(directory, TIFFTAG_FILLORDER) != FILLORDER_LSB2MSB;
  if (tags_.hasWrappedOffsets()) unwrapOffsets(directory, !plain);
  std::uint64_t end = offsets_[0];
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const std::uint64_t rows =
        tiled ? blockHeight : std::min(blockHeight, height - block % blocksInPlane * blockHeight);
    const std::uint64_t bytes = raw ? rows * rowBytes : isLsm_ ? 1 : counts_[block];
    const bool tooShort = counts_[block] != 0 && counts_[block] < bytes;
    if (offsets_[block] == 0 || tooShort || !tags_.holds(offsets_[block], bytes)) return {};
    plain = plain && offsets_[block] == end;
    end = offsets_[block] + bytes;
  }
  if (!plain) return Page{directory.offset, Page::Storage::Encoded};
  return Page{offsets_[0], planar ? Page::Storage::Planar : Page::Storage::Interleaved};
}

Extent PageInspector::block(double fraction) const {
  const auto number = static_cast<std::size_t>(fraction * static_cast<double>(counts_.size()));
  const std::uint64_t rest = tags_.file().stamp().size - offsets_[number];
  return {offsets_[number], std::min(counts_[number], rest)};
}

/// The pages of such a file always lie in order, wherever their directories are.
void PageInspector::unwrapOffsets(const Directory& directory, bool isForLibtiff) {
  const std::uint64_t first = unwrapFrom(offsets_[0], lastPixels_);
  for (std::uint64_t& offset : offsets_) {
    const std::uint64_t place = unwrapFrom(offset, first - std::min(first, kOffsetWrap / 4));
    if (isForLibtiff && place != unwrapNear(offset, directory.offset)) {
      throw refusal(Text::tr("it is compressed and larger than 4 GB, but no BigTIFF; convert it to OME-TIFF first"));
    }
    offset = place;
  }
  lastPixels_ = first;
}

Error PageInspector::refusal(const QString& reason) const {
  return Error(Text::tr("Cannot read %1: %2.").arg(tags_.file().path(), reason));
}

}  // namespace framepeak::tiff
