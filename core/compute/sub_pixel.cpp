#include "core/compute/sub_pixel.h"

#include <algorithm>

namespace framepeak {
namespace {

float vertex(double before, double centre, double after) {
  const double offset = (after - before) / (2 * (2 * centre - before - after));
  return std::isfinite(offset) && std::abs(offset) <= 1 ? static_cast<float>(offset) : 0.0F;
}

}  // namespace

SubPixelOffset refine(const PeakProfile& profile, bool isFloat) {
  const ResponseScale value{isFloat, 1};
  return {vertex(value(profile.left), value(profile.centre), value(profile.right)),
          vertex(value(profile.above), value(profile.centre), value(profile.below))};
}

}  // namespace framepeak
