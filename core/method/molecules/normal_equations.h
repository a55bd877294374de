#pragma once

#include <array>
#include <optional>

namespace framepeak {

/// A least-squares problem in a few unknowns. Only the lower triangle of `matrix` is used.
template <int Count>
struct NormalEquations {
  using Vector = std::array<double, Count>;

  std::array<Vector, Count> matrix{};
  Vector right{};

  /// One measurement: `value` should be the sum of the unknowns times `terms`.
  void add(const Vector& terms, double value, double weight) {
    for (int i = 0; i < Count; ++i) {
      for (int j = 0; j <= i; ++j) matrix[i][j] += weight * terms[i] * terms[j];
      right[i] += weight * terms[i] * value;
    }
  }

  /// By elimination. It gives nothing if the measurements do not settle every unknown.
  [[nodiscard]] std::optional<Vector> solution() const {
    auto rest = matrix;
    Vector values = right;
    for (int i = 0; i < Count; ++i) {
      if (!(rest[i][i] > 0)) return std::nullopt;
      for (int j = i + 1; j < Count; ++j) {
        const double share = rest[j][i] / rest[i][i];
        for (int k = i + 1; k <= j; ++k) rest[j][k] -= share * rest[k][i];
        values[j] -= share * values[i];
      }
    }
    for (int i = Count - 1; i >= 0; --i) {
      for (int j = i + 1; j < Count; ++j) values[i] -= rest[j][i] * values[j];
      values[i] /= rest[i][i];
    }
    return values;
  }
};

}  // namespace framepeak
