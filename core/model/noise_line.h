#pragma once

namespace framepeak {

/// The noise expected in the response: variance(R) = slope * max(brightness, darkest) + intercept.
/// Brightness is the local mean of I[t] + I[t + lag]; with lag 0 it is the local background.
struct NoiseLine {
  double slope = 0;
  double intercept = 0;
  double darkest = 0;  ///< The line is not followed below the darkest level that it was fitted on.

  bool operator==(const NoiseLine&) const = default;
};

}  // namespace framepeak
