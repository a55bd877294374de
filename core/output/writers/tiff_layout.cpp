#include "core/output/writers/tiff_layout.h"

#include <algorithm>
#include <bit>

#include "core/base/text.h"
#include "core/output/writers/tiff_client.h"

namespace framepeak {
namespace {

int sampleFormatOf(StoredType type) {
  if (type.kind == StoredType::Kind::Float) return SAMPLEFORMAT_IEEEFP;
  return type.kind == StoredType::Kind::Signed ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

int photometricOf(const TiffLayout& layout) {
  if (layout.isColour) return PHOTOMETRIC_RGB;
  if (!layout.palette.empty()) return PHOTOMETRIC_PALETTE;
  return layout.minIsWhite ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
}

void setPalette(TiffClient& tiff, std::vector<std::uint32_t> palette, int bits) {
  palette.resize(std::size_t{1} << bits);
  const auto levels = [&](int shift) {
    std::vector<std::uint16_t> result(palette.size());
    for (std::size_t i = 0; i < palette.size(); ++i) result[i] = (palette[i] >> shift & 0xFF) * 0x101;
    return result;
  };
  tiff.set(TIFFTAG_COLORMAP, levels(16).data(), levels(8).data(), levels(0).data());
}

/// The same JSON in a form that survives as the value of a line `key=value`. Readers split that at every `=`, and
/// TIFF text is ASCII. Such characters stand only inside JSON strings, which may spell any character by its number.
QByteArray asOneValue(const QByteArray& json) {
  QByteArray plain;
  for (const QChar character : QString::fromUtf8(json)) {
    const char16_t code = character.unicode();
    plain += code == '=' || code > '~' ? "\\u" + QByteArray::number(code, 16).rightJustified(4, '0')
                                       : QByteArray(1, character.toLatin1());
  }
  return plain;
}

}  // namespace

int TiffLayout::bitsPerSample() const {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(type.bits)));
}

int TiffLayout::rowsPerStrip() const {
  constexpr std::size_t kStripBytes = 256 << 10;
  return isCompressed ? std::clamp(static_cast<int>(kStripBytes / rowBytes()), 1, height) : height;
}

void TiffLayout::describePage(TiffClient& tiff) const {
  tiff.set(TIFFTAG_IMAGEWIDTH, width);
  tiff.set(TIFFTAG_IMAGELENGTH, height);
  tiff.set(TIFFTAG_ROWSPERSTRIP, rowsPerStrip());
  tiff.set(TIFFTAG_BITSPERSAMPLE, bitsPerSample());
  tiff.set(TIFFTAG_SAMPLEFORMAT, sampleFormatOf(type));
  tiff.set(TIFFTAG_SAMPLESPERPIXEL, samplesPerPixel);
  tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  tiff.set(TIFFTAG_PHOTOMETRIC, photometricOf(*this));
  tiff.set(TIFFTAG_COMPRESSION, isCompressed ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
  if (photometricOf(*this) == PHOTOMETRIC_PALETTE) setPalette(tiff, palette, bitsPerSample());
  if (const int extra = samplesPerPixel - (isColour ? 3 : 1); extra > 0) {
    const std::vector<std::uint16_t> meanings(extra, extra == 1 ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED);
    tiff.set(TIFFTAG_EXTRASAMPLES, extra, meanings.data());
  }
  if (pixelSizeNm) {
    tiff.set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);  // The description names it.
    tiff.set(TIFFTAG_XRESOLUTION, 1000 / *pixelSizeNm);
    tiff.set(TIFFTAG_YRESOLUTION, 1000 / pixelHeightNm.value_or(*pixelSizeNm));
  }
}

void TiffLayout::describeStack(TiffClient& tiff, const QByteArray& record) const {
  QByteArray description = "ImageJ=1.11a\n";
  const auto add = [&](const char* key, const QByteArray& value) { description += key + ('=' + value) + '\n'; };
  // Told the count, ImageJ would take plain pages to lie back to back, but libtiff puts directories between them.
  if (isCompressed) add("images", QByteArray::number(qint64{pages()}));
  if (channels > 1) add("channels", QByteArray::number(channels));
  if (slices > 1) add("slices", QByteArray::number(slices));
  if (frames > 1) add("frames", QByteArray::number(frames));
  if (channels > 1 || slices > 1) add("hyperstack", "true");
  if (pixelSizeNm) add("unit", "micron");
  if (frameIntervalSeconds) add("finterval", exactText(*frameIntervalSeconds).toLatin1());
  add("framepeak", asOneValue(record));
  tiff.set(TIFFTAG_IMAGEDESCRIPTION, description.constData());
  tiff.set(TIFFTAG_SOFTWARE, "Framepeak " FRAMEPEAK_VERSION);
}

}  // namespace framepeak
