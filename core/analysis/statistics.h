#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace framepeak {

[[nodiscard]] constexpr double squared(double value) {
  return value * value;
}

/// The value that `share` of the others lie under. It reorders `values`, which must not be empty.
[[nodiscard]] inline double valueAtShare(std::vector<double>& values, double share) {
  const auto at = values.begin() + std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

/// The same for one figure of each item, such as `&Event::width`.
[[nodiscard]] double valueAtShare(const auto& items, const auto& figure, double share) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(std::invoke(figure, item));
  return valueAtShare(values, share);
}

/// The jackknife: the standard error of a figure, from the values that it takes as each part of the data is left out.
[[nodiscard]] inline double jackknifeError(const std::vector<double>& without) {
  const auto parts = static_cast<double>(without.size());
  double mean = 0;
  for (const double value : without) mean += value / parts;
  double squares = 0;
  for (const double value : without) squares += squared(value - mean);
  return std::sqrt(squares * (parts - 1) / parts);
}

}  // namespace framepeak
