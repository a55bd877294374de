#include "core/model/maximum.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace framepeak {

void ResponseScale::convert(std::span<const SumBits> sums, std::span<float> responses) const {
  constexpr std::size_t kPiece = 1 << 17;
  parallelFor(static_cast<int>((sums.size() + kPiece - 1) / kPiece), [&, value = *this](int piece) {
    const std::size_t end = std::min(sums.size(), (piece + 1) * kPiece);
    if (!value.isFloat && std::has_single_bit(static_cast<unsigned>(value.divisor))) {
      // The same bits as a division, and much quicker.
      const float share = 1.0F / static_cast<float>(value.divisor);
      for (std::size_t i = piece * kPiece; i < end; ++i)
        responses[i] = static_cast<float>(std::bit_cast<std::int32_t>(sums[i])) * share;
      return;
    }
    for (std::size_t i = piece * kPiece; i < end; ++i) responses[i] = static_cast<float>(value(sums[i]));
  });
}

}  // namespace framepeak
