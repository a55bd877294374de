#include "core/backends/cpu/mask_factors.h"

#include <numeric>

namespace framepeak::cpu {

std::optional<MaskFactors> factorsOf(const Mask& mask) {
  const int reach = mask.radius();
  if (reach == 0 || mask.weight(0, 0) == 0) return std::nullopt;
  int common = 0;
  for (int dx = -reach; dx <= reach; ++dx) common = std::gcd(common, mask.weight(dx, 0));

  MaskFactors factors;
  for (int i = -reach; i <= reach; ++i) {
    factors.across[i + reach] = mask.weight(i, 0) / common;
    factors.down[i + reach] = mask.weight(0, i) / (mask.weight(0, 0) / common);
  }
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      if (factors.down[dy + reach] * factors.across[dx + reach] != mask.weight(dx, dy)) return std::nullopt;
    }
  }
  return factors;
}

}  // namespace framepeak::cpu
