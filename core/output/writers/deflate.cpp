#include "core/output/writers/deflate.h"

#include <isa-l/igzip_lib.h>

#include <QtEndian>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/base/error.h"

namespace framepeak {
namespace {

constexpr std::size_t kPieces = 11;
constexpr std::size_t kPieceBytes = 1024;

/// Looks for repeats, as deflate usually does.
QByteArray deflateWithRepeats(std::span<const std::byte> bytes) {
  struct Coder {
    isal_zstream stream;
    std::uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
  };
  const auto coder = std::make_unique_for_overwrite<Coder>();
  // Bytes that do not shrink are stored as they are, with a short header for each 64 KB.
  QByteArray packed(std::ssize(bytes) + std::ssize(bytes) / 1000 + 1000, Qt::Uninitialized);

  isal_zstream& stream = coder->stream;
  isal_deflate_stateless_init(&stream);
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(bytes.data()));
  stream.avail_in = static_cast<std::uint32_t>(bytes.size());
  stream.next_out = reinterpret_cast<std::uint8_t*>(packed.data());
  stream.avail_out = static_cast<std::uint32_t>(packed.size());
  stream.level = 1;
  stream.level_buf = coder->workspace;
  stream.level_buf_size = sizeof coder->workspace;
  stream.gzip_flag = IGZIP_ZLIB;
  stream.end_of_stream = 1;
  if (isal_deflate_stateless(&stream) != COMP_OK) throw Error(Text::tr("A picture could not be compressed."));
  packed.truncate(stream.total_out);
  return packed;
}

/// Pieces from all over `bytes`. Their number is prime, so that they do not all fall on the same place of a page.
std::vector<std::byte> sampleOf(std::span<const std::byte> bytes) {
  std::vector<std::byte> sample;
  for (std::size_t piece = 0; piece < kPieces; ++piece) {
    const auto start = bytes.begin() + static_cast<std::ptrdiff_t>(bytes.size() / kPieces * piece / 8 * 8);
    sample.insert(sample.end(), start, start + kPieceBytes);
  }
  return sample;
}

}  // namespace

/// Gives each byte its Huffman code and looks for no repeats, which is several times as fast.
struct Deflater::ByteCode {
  isal_hufftables single;
  // The codes of any two bytes, joined, which halves the work.
  std::array<std::uint32_t, 1 << 16> pairBits;
  std::array<std::uint8_t, 1 << 16> pairSizes;

  [[nodiscard]] bool fitTo(std::span<const std::byte> sample) {
    const auto histogram = std::make_unique<isal_huff_histogram>();
    for (const std::byte byte : sample) ++histogram->lit_len_histogram[static_cast<int>(byte)];
    if (isal_create_hufftables(&single, histogram.get()) != 0) return false;
    for (unsigned pair = 0; pair < pairBits.size(); ++pair) {
      const unsigned first = pair & 0xFF;
      const unsigned second = pair >> 8;
      pairBits[pair] = single.lit_table[first] | unsigned{single.lit_table[second]} << single.lit_table_sizes[first];
      pairSizes[pair] = single.lit_table_sizes[first] + single.lit_table_sizes[second];
    }
    return true;
  }

  [[nodiscard]] QByteArray deflate(std::span<const std::byte> bytes) const {
    constexpr int kEndOfBlock = 256;
    // No code has over 15 bits.
    QByteArray packed(2 * std::ssize(bytes) + ISAL_DEF_MAX_HDR_SIZE + 32, Qt::Uninitialized);
    char* out = std::copy_n("\x78\x01", 2, packed.data());
    out = std::copy_n(single.deflate_hdr, single.deflate_hdr_count, out);
    unsigned count = single.deflate_hdr_extra_bits;
    std::uint64_t bits = single.deflate_hdr[single.deflate_hdr_count] & ((1U << count) - 1);
    const auto put = [&](std::uint64_t code, unsigned size) {
      bits |= code << count;
      count += size;
      std::memcpy(out, &bits, sizeof bits);
      out += count / 8;
      bits >>= count / 8 * 8;
      count %= 8;
    };
    std::size_t i = 0;
    for (; i + 8 <= bytes.size(); i += 8) {
      const auto pair = [&](std::size_t k) { return qFromLittleEndian<std::uint16_t>(&bytes[i + 2 * k]); };
      std::uint64_t code = 0;
      unsigned size = 0;
      const auto join = [&](std::size_t k) {
        code = code << pairSizes[pair(k)] | pairBits[pair(k)];
        size += pairSizes[pair(k)];
      };
      join(3), join(2), join(1), join(0);
      if (size <= 56) [[likely]] {
        put(code, size);
      } else {
        for (std::size_t k = 0; k < 4; ++k) put(pairBits[pair(k)], pairSizes[pair(k)]);
      }
    }
    const auto putSingle = [&](int symbol) { put(single.lit_table[symbol], single.lit_table_sizes[symbol]); };
    for (; i < bytes.size(); ++i) putSingle(static_cast<int>(bytes[i]));
    putSingle(kEndOfBlock);
    put(0, 7);  // To a whole byte.
    qToBigEndian(isal_adler32(1, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()), out);
    packed.truncate(out + 4 - packed.data());
    return packed;
  }
};

Deflater::Deflater(std::span<const std::byte> typical) {
  // Camera noise has few repeats to find. A sample shows whether the bytes are of that kind.
  if (typical.size() < 6 * kPieces * kPieceBytes) return;
  const std::vector<std::byte> sample = sampleOf(typical);
  auto code = std::make_unique_for_overwrite<ByteCode>();
  const qsizetype bearable =
      std::min<qsizetype>(deflateWithRepeats(sample).size() * 4 / 3, std::ssize(sample) * 9 / 10);
  if (code->fitTo(sample) && code->deflate(sample).size() <= bearable) byteCode_ = std::move(code);
}

Deflater::~Deflater() = default;

QByteArray Deflater::operator()(std::span<const std::byte> bytes) const {
  if (!byteCode_) return deflateWithRepeats(bytes);
  QByteArray packed = byteCode_->deflate(bytes);
  return packed.size() < std::ssize(bytes) ? packed : deflateWithRepeats(bytes);
}

}  // namespace framepeak
