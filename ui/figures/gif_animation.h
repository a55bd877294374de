#pragma once

#include "core/output/figures/figure.h"

namespace framepeak {

/// Loops for ever. The first figure sets the size, the speed, the record and one palette for all.
[[nodiscard]] std::unique_ptr<Animation> gifAnimation(FigureRenderer::Write write);

}  // namespace framepeak
