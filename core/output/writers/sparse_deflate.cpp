// Writes the deflate format (RFC 1951) straight from a list of nonzero bytes. It uses one fixed Huffman code, in which
// "repeat the last byte 258 times" is two zero bits, so a long run of zeros costs no more than moving the write
// position.
#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/output/writers/deflate.h"

namespace framepeak {
namespace {

constexpr int kEndOfBlock = 256;
constexpr int kLongestRunSymbol = 285;
constexpr int kSymbols = 286;
constexpr int kLongestRun = 258;

/// These lengths use up the code exactly: 1/2 + 1/8 + 100/512 + 184/1024 = 1.
constexpr int codeLengthOf(int symbol) {
  if (symbol == kLongestRunSymbol) return 1;
  if (symbol == 0) return 3;
  return symbol <= 71 || symbol >= kEndOfBlock ? 9 : 10;
}

/// Deflate derives the codes from their lengths, by counting up from the shortest. It sends their first bit first.
constexpr std::array<std::uint32_t, kSymbols> makeCodes() {
  std::array<std::uint32_t, kSymbols> codes{};
  std::uint32_t next = 0;
  for (int length = 1; length <= 10; ++length, next *= 2) {
    for (int symbol = 0; symbol < kSymbols; ++symbol) {
      if (codeLengthOf(symbol) != length) continue;
      for (int bit = 0; bit < length; ++bit) codes[symbol] |= (next >> bit & 1) << (length - 1 - bit);
      ++next;
    }
  }
  return codes;
}

constexpr auto kCodes = makeCodes();

class BlockWriter {
 public:
  explicit BlockWriter(std::size_t mostBytes) : bytes_(static_cast<qsizetype>(mostBytes), '\0') {}

  /// The zlib header, and that of one block which spells out the code.
  void putHeaders() {
    put(0x0178, 16);
    put(0b101, 3);  // The last block, with a code of its own.
    put(kSymbols - 257, 5);
    put(2 - 1, 5);  // Two distances, of which only "1 byte back" is used.
    // The lengths 1, 3, 9 and 10 are themselves coded, in two bits each. The format lists them in this order.
    constexpr std::array kOrder{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1};
    put(kOrder.size() - 4, 4);
    for (const int length : kOrder) put(length == 1 || length == 3 || length == 9 || length == 10 ? 2 : 0, 3);
    for (int symbol = 0; symbol < kSymbols + 2; ++symbol) {
      const int length = symbol < kSymbols ? codeLengthOf(symbol) : 1;
      put(length == 1 ? 0b00 : length == 3 ? 0b10 : length == 9 ? 0b01 : 0b11, 2);
    }
  }

  void putSymbol(int symbol) { put(kCodes[symbol], codeLengthOf(symbol)); }

  void putZeros(std::size_t count) {
    if (count == 0) return;
    putSymbol(0);
    position_ += 2 * ((count - 1) / kLongestRun);
    const auto rest = static_cast<unsigned>((count - 1) % kLongestRun);
    if (rest < 3) {  // The shortest run is 3.
      for (unsigned i = 0; i < rest; ++i) putSymbol(0);
      return;
    }
    // A symbol gives the run's top bits, and the others follow it.
    const int lowBits = std::max(static_cast<int>(std::bit_width(rest - 3)) - 3, 0);
    putSymbol(257 + 4 * lowBits + static_cast<int>((rest - 3) >> lowBits));
    put((rest - 3) & ((1U << lowBits) - 1), lowBits);
    put(0, 1);  // The distance.
  }

  [[nodiscard]] QByteArray finish(std::uint32_t checksum) {
    putSymbol(kEndOfBlock);
    position_ = (position_ + 7) / 8 * 8;
    for (int shift = 24; shift >= 0; shift -= 8) put(checksum >> shift & 0xFF, 8);
    bytes_.truncate(static_cast<qsizetype>(position_ / 8));
    return std::move(bytes_);
  }

 private:
  void put(std::uint32_t bits, int count) {
    char* byte = bytes_.data() + position_ / 8;
    for (bits <<= position_ % 8; bits != 0; bits >>= 8) *byte++ |= static_cast<char>(bits);
    position_ += count;
  }

  QByteArray bytes_;
  std::size_t position_ = 0;  ///< In bits.
};

/// Adler-32 is the sum of the bytes, beside the sum of all its running totals. Zeros add nothing to the first.
std::uint32_t checksumOf(std::size_t size, std::span<const NonzeroByte> nonzero) {
  constexpr std::uint64_t kModulus = 65'521;
  std::uint64_t sum = 1;
  std::uint64_t totals = size;
  for (const auto [offset, value] : nonzero) {
    sum += value;
    totals += value * ((size - offset) % kModulus);
  }
  return static_cast<std::uint32_t>(totals % kModulus << 16 | sum % kModulus);
}

}  // namespace

QByteArray deflateSparse(std::size_t size, std::span<const NonzeroByte> nonzero) {
  // In a dense map, a code that fits the values saves more than the runs do.
  if (nonzero.size() > size / 200) {
    std::vector<std::byte> bytes(size);
    for (const auto [offset, value] : nonzero) bytes[offset] = std::byte{value};
    return deflateBytes(bytes);
  }
  BlockWriter block(128 + size / 1000 + 4 * nonzero.size());
  block.putHeaders();
  std::size_t next = 0;
  for (const auto [offset, value] : nonzero) {
    block.putZeros(offset - next);
    block.putSymbol(value);
    next = offset + 1;
  }
  block.putZeros(size - next);
  return block.finish(checksumOf(size, nonzero));
}

}  // namespace framepeak
