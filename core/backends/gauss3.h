#pragma once

#include "core/model/mask.h"

namespace framepeak {

/// Whether a mask is the default one, for which backends have a fast path. Only the host divides, so any divisor will
/// do.
[[nodiscard]] inline bool hasGauss3Weights(const Mask& mask) {
  static const Mask gauss3 = Mask::parse("gauss3");
  return mask.weights == gauss3.weights;
}

}  // namespace framepeak
