#include "core/input/tiff/row_coding.h"

#include <tiff.h>

#include <QtEndian>

#include <bit>
#include <vector>

namespace framepeak::tiff {
namespace {

static_assert(std::endian::native == std::endian::little, "Big-endian files are the ones that get swapped.");

/// Each value is stored as its difference from the one `step` values before it.
template <class Value>
void addUp(std::span<std::byte> row, std::size_t step) {
  const std::size_t stride = step * sizeof(Value);
  for (std::size_t first = 0; first < stride; first += sizeof(Value)) {
    Value sum = 0;
    for (std::size_t at = first; at < row.size(); at += stride) {
      sum += qFromUnaligned<Value>(&row[at]);
      qToUnaligned(sum, &row[at]);
    }
  }
}

/// The floating-point predictor stores the highest bytes of all samples first, then the next highest, and so on.
void gatherFloats(std::span<std::byte> row, std::size_t sampleBytes) {
  const std::vector<std::byte> stored(row.begin(), row.end());
  const std::size_t count = row.size() / sampleBytes;
  for (std::size_t byte = 0; byte < sampleBytes; ++byte) {
    for (std::size_t i = 0; i < count; ++i) row[(i + 1) * sampleBytes - 1 - byte] = stored[byte * count + i];
  }
}

}  // namespace

void swapBytes(std::span<std::byte> samples, int bits) {
  const auto count = static_cast<qsizetype>(samples.size() * 8 / bits);
  if (bits == 16) qbswap<2>(samples.data(), count, samples.data());
  if (bits == 32) qbswap<4>(samples.data(), count, samples.data());
  if (bits == 64) qbswap<8>(samples.data(), count, samples.data());
  if (bits == 24) {
    for (qsizetype i = 0; i < count; ++i) std::swap(samples[3 * i], samples[3 * i + 2]);
  }
}

bool restoreRows(std::span<std::byte> rows, std::size_t rowBytes, const RowCoding& coding) {
  const bool ofFloats = coding.predictor == PREDICTOR_FLOATINGPOINT;
  if (coding.bigEndian && !ofFloats) swapBytes(rows, coding.bits);
  if (coding.predictor == PREDICTOR_NONE) return true;
  const bool isWholeType = coding.bits >= 8 && std::has_single_bit(static_cast<unsigned>(coding.bits));
  if (!isWholeType || (!ofFloats && coding.predictor != PREDICTOR_HORIZONTAL)) return false;

  const auto addUpRow = ofFloats || coding.bits == 8 ? addUp<std::uint8_t>
                        : coding.bits == 16          ? addUp<std::uint16_t>
                        : coding.bits == 32          ? addUp<std::uint32_t>
                                                     : addUp<std::uint64_t>;
  for (std::size_t start = 0; start + rowBytes <= rows.size(); start += rowBytes) {
    addUpRow(rows.subspan(start, rowBytes), coding.samples);
    if (ofFloats) gatherFloats(rows.subspan(start, rowBytes), coding.bits / 8);
  }
  return true;
}

}  // namespace framepeak::tiff
