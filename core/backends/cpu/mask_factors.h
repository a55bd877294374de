#pragma once

#include <array>
#include <optional>

#include "core/model/mask.h"

namespace framepeak::cpu {

/// A mask whose weights are `down[y] * across[x]`. Applying one after the other takes 10 steps in place of 25.
struct MaskFactors {
  std::array<int, 5> across{};
  std::array<int, 5> down{};
};

/// Nothing if the mask has no such factors, or is too small to gain by them.
[[nodiscard]] std::optional<MaskFactors> factorsOf(const Mask& mask);

}  // namespace framepeak::cpu
