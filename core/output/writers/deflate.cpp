#include "core/output/writers/deflate.h"

#include <isa-l/igzip_lib.h>

#include <QtEndian>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "core/base/error.h"

namespace framepeak {
namespace {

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

/// Gives each byte its Huffman code and looks for no repeats, which is four times as fast.
QByteArray deflateEachByte(std::span<const std::byte> bytes, const isal_hufftables& code) {
  constexpr int kEndOfBlock = 256;
  QByteArray packed(2 * std::ssize(bytes) + ISAL_DEF_MAX_HDR_SIZE + 32,
                    Qt::Uninitialized);  // No code has over 15 bits.
  char* out = std::copy_n("\x78\x01", 2, packed.data());
  out = std::copy_n(code.deflate_hdr, code.deflate_hdr_count, out);
  unsigned count = code.deflate_hdr_extra_bits;
  std::uint64_t bits = code.deflate_hdr[code.deflate_hdr_count] & ((1U << count) - 1);
  const auto put = [&](auto symbol) {
    bits |= std::uint64_t{code.lit_table[static_cast<int>(symbol)]} << count;
    count += code.lit_table_sizes[static_cast<int>(symbol)];
  };
  const auto flush = [&] {
    std::memcpy(out, &bits, sizeof bits);
    out += count / 8;
    bits >>= count / 8 * 8;
    count %= 8;
  };
  std::size_t i = 0;
  for (; i + 3 <= bytes.size(); i += 3) {
    put(bytes[i]), put(bytes[i + 1]), put(bytes[i + 2]);
    flush();
  }
  for (; i < bytes.size(); ++i) put(bytes[i]);
  put(kEndOfBlock);
  count += 7;  // To a whole byte.
  flush();
  qToBigEndian(isal_adler32(1, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()), out);
  packed.truncate(out + 4 - packed.data());
  return packed;
}

}  // namespace

QByteArray deflateBytes(std::span<const std::byte> bytes) {
  // Camera noise has few repeats to find. A sample from all over the bytes shows whether they are of that kind.
  constexpr std::size_t kPieces = 8;
  constexpr std::size_t kPieceBytes = 1024;
  if (bytes.size() < 8 * kPieces * kPieceBytes) return deflateWithRepeats(bytes);
  std::vector<std::byte> sample;
  for (std::size_t piece = 0; piece < kPieces; ++piece) {
    const auto start = bytes.begin() + static_cast<std::ptrdiff_t>(bytes.size() / kPieces * piece / 8 * 8);
    sample.insert(sample.end(), start, start + kPieceBytes);
  }
  const auto histogram = std::make_unique<isal_huff_histogram>();
  for (const std::byte byte : sample) ++histogram->lit_len_histogram[static_cast<int>(byte)];
  const auto code = std::make_unique<isal_hufftables>();
  if (isal_create_hufftables(code.get(), histogram.get()) != 0) return deflateWithRepeats(bytes);

  const qsizetype bearable =
      std::min<qsizetype>(deflateWithRepeats(sample).size() * 4 / 3, std::ssize(sample) * 9 / 10);
  if (deflateEachByte(sample, *code).size() > bearable) return deflateWithRepeats(bytes);
  QByteArray packed = deflateEachByte(bytes, *code);
  return packed.size() < std::ssize(bytes) ? packed : deflateWithRepeats(bytes);
}

}  // namespace framepeak
