#include "core/input/tiff/fingerprint.h"

#include <QHashFunctions>

#include <array>

namespace framepeak::tiff {

std::size_t Fingerprint::hashOf(const File& file) const {
  std::array<std::byte, kSampleBytes> buffer{};
  std::size_t hash = 0;
  for (const Extent& sample : samples_) {
    const std::size_t count = file.readSome(sample.offset, std::span(buffer).first(sample.bytes));
    hash = qHashMulti(0, hash, qHashBits(buffer.data(), count));
  }
  return hash;
}

}  // namespace framepeak::tiff
