#include "core/input/tiff/page_reader.h"

#include <QFloat16>
#include <QtEndian>

#include <cmath>

#include "core/input/tiff/decoder.h"
#include "core/input/tiff/row_coding.h"

namespace framepeak::tiff {
namespace {

using Kind = StoredType::Kind;

/// Red, green, blue and alpha.
constexpr std::size_t kMostColourSamples = 4;

/// oddSizedSample() loads eight bytes at a time, which may reach this far past the last sample.
constexpr std::size_t kSpareBytes = 7;

/// Sample `index` of a row of integers whose size C++ has no type for.
inline std::int64_t oddSizedSample(const std::byte* row, std::size_t index, StoredType type) {
  const std::size_t firstBit = index * type.bits;
  const std::byte* bytes = row + firstBit / 8;
  // Packed samples start at the highest bit in either byte order; three whole bytes are in this machine's by now.
  const std::uint64_t atTop =
      type.bits == 24 ? qFromUnaligned<quint64>(bytes) << 40 : qFromBigEndian<quint64>(bytes) << firstBit % 8;
  const int spareBits = 64 - type.bits;
  return type.kind == Kind::Signed ? static_cast<std::int64_t>(atTop) >> spareBits
                                   : static_cast<std::int64_t>(atTop >> spareBits);
}

/// Decoded rows, and the way from one sample to the next among them.
struct StoredRows {
  const std::byte* bytes;
  std::size_t rowBytes;
  std::size_t planeBytes;  ///< 0 if the samples of a pixel lie together.
  std::size_t pixelStep;   ///< In samples.
  SampleChoice choice;
};

template <class Sample, class Value>
Sample meanOf(Value red, Value green, Value blue) {
  if constexpr (std::is_unsigned_v<Sample>) {
    return static_cast<Sample>((static_cast<unsigned>(red + green + blue) + 1) / 3);
  } else {
    const double mean = (static_cast<double>(red) + static_cast<double>(green) + static_cast<double>(blue)) / 3;
    return static_cast<Sample>(std::is_integral_v<Value> ? std::round(mean) : mean);
  }
}

/// Takes its arguments by value, so that the compiler knows that writing pixels does not change them.
template <class Sample, class Load>
void convertWith(StoredRows rows, PixelFormat format, std::span<std::byte> frame, Load load) {
  auto* out = reinterpret_cast<Sample*>(frame.data());
  const std::size_t first = rows.planeBytes ? 0 : rows.choice.first;
  const std::size_t next = rows.planeBytes ? 0 : 1;
  for (int y = 0; y < format.height; ++y, out += format.width) {
    const std::byte* row = rows.bytes + y * rows.rowBytes;
    const auto sample = [&](int x, int k) {
      return load(row + k * rows.planeBytes, x * rows.pixelStep + first + k * next);
    };
    if (rows.choice.count == 3) {
      for (int x = 0; x < format.width; ++x) out[x] = meanOf<Sample>(sample(x, 0), sample(x, 1), sample(x, 2));
    } else if (rows.pixelStep == 1) {
      for (int x = 0; x < format.width; ++x) out[x] = static_cast<Sample>(load(row, x));
    } else {
      for (int x = 0; x < format.width; ++x) out[x] = static_cast<Sample>(sample(x, 0));
    }
  }
}

template <class Stored, class Sample>
void convertFrom(const StoredRows& rows, const PixelFormat& format, std::span<std::byte> frame) {
  convertWith<Sample>(rows, format, frame, [](const std::byte* row, std::size_t index) {
    return qFromUnaligned<Stored>(row + index * sizeof(Stored));
  });
}

void convert(const StoredRows& rows, const PixelFormat& format, std::span<std::byte> frame) {
  const auto is = [&](Kind kind, int bits) { return format.type == StoredType{kind, bits}; };
  if (is(Kind::Unsigned, 8)) return convertFrom<std::uint8_t, std::uint8_t>(rows, format, frame);
  if (is(Kind::Unsigned, 16)) return convertFrom<std::uint16_t, std::uint16_t>(rows, format, frame);
  if (is(Kind::Unsigned, 32)) return convertFrom<std::uint32_t, float>(rows, format, frame);
  if (is(Kind::Unsigned, 64)) return convertFrom<std::uint64_t, float>(rows, format, frame);
  if (is(Kind::Signed, 8)) return convertFrom<std::int8_t, std::int16_t>(rows, format, frame);
  if (is(Kind::Signed, 16)) return convertFrom<std::int16_t, std::int16_t>(rows, format, frame);
  if (is(Kind::Signed, 32)) return convertFrom<std::int32_t, float>(rows, format, frame);
  if (is(Kind::Signed, 64)) return convertFrom<std::int64_t, float>(rows, format, frame);
  if (is(Kind::Float, 16)) return convertFrom<qfloat16, float>(rows, format, frame);
  if (is(Kind::Float, 32)) return convertFrom<float, float>(rows, format, frame);
  if (is(Kind::Float, 64)) return convertFrom<double, float>(rows, format, frame);
  visitSampleType(format.frameShape().type, [&](auto sample) {
    convertWith<decltype(sample)>(rows, format, frame, [type = format.type](const std::byte* row, std::size_t index) {
      return oddSizedSample(row, index, type);
    });
  });
}

/// Whether a stored sample already is a frame's sample.
bool needsNoConversion(const PixelFormat& format) {
  const FrameShape shape = format.frameShape();
  return static_cast<int>(shape.sampleBytes()) * 8 == format.type.bits &&
         shape.isFloat() == (format.type.kind == Kind::Float);
}

}  // namespace

RecentPages::Rows RecentPages::rowsOf(const FileIndex& index, Page page, const std::function<Rows()>& decode) {
  std::shared_ptr<Slot> slot;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& each : slots_) {
      if (each && each->index == &index && each->offset == page.offset) slot = each;
    }
    if (!slot) {
      slot = std::make_shared<Slot>();
      slot->index = &index;
      slot->offset = page.offset;
      slots_ = {slot, slots_.front()};
    }
  }
  const std::scoped_lock lock(slot->mutex);
  if (!slot->rows) slot->rows = decode();
  return slot->rows;
}

void readPage(const File& file, const FileIndex& index, Page page, SampleChoice choice, RecentPages& recent,
              std::span<std::byte> frame) {
  const PixelFormat& format = index.format;
  std::optional<Decoder> decoder;
  if (page.storage == Page::Storage::Encoded) decoder.emplace(file, index, std::uint64_t{page.offset});
  const bool planar = format.samples == 1 || (decoder ? decoder->isPlanar() : page.storage == Page::Storage::Planar);
  const std::size_t pixelStep = planar ? 1 : format.samples;
  const std::size_t planeBytes = format.bytes(pixelStep);

  const auto readPlane = [&](int plane, std::byte* destination) {
    const std::span rows(destination, planeBytes);
    if (decoder) return decoder->decode(plane, rows);
    file.read(page.offset + plane * planeBytes, rows);
    if (index.bigEndian) swapBytes(rows, format.type.bits);
  };
  if (planar && choice.count == 1 && needsNoConversion(format)) return readPlane(choice.first, frame.data());

  const int planes = planar ? choice.count : 1;
  const auto decode = [&] {
    auto rows = std::make_unique_for_overwrite<std::byte[]>(planeBytes * planes + kSpareBytes);
    for (int k = 0; k < planes; ++k) readPlane(planar ? choice.first + k : 0, rows.get() + k * planeBytes);
    return RecentPages::Rows(std::move(rows));
  };
  const RecentPages::Rows stored = pixelStep > kMostColourSamples ? recent.rowsOf(index, page, decode) : decode();
  convert({stored.get(), planeBytes / format.height, planar ? planeBytes : 0, pixelStep, choice}, format, frame);
}

}  // namespace framepeak::tiff
