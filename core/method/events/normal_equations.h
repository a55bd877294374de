#pragma once

#include <array>

namespace framepeak {

/// The equations of a small least-squares fit: matrix x unknowns = right. Only the lower triangle is read.
struct NormalEquations {
  static constexpr int kMostUnknowns = 9;
  using Vector = std::array<float, kMostUnknowns>;

  int count;
  std::array<Vector, kMostUnknowns> matrix;
  Vector right;

  explicit NormalEquations(int unknowns) : count(unknowns) {}

  /// Factors the matrix in place as L D L', with 1 / D on the diagonal. Returns false if the data leave an unknown
  /// open.
  [[nodiscard]] bool factor() {
    for (int i = 0; i < count; ++i) {
      Vector& row = matrix[i];
      const float diagonal = row[i];
      for (int j = 0; j < i; ++j) {
        for (int k = 0; k < j; ++k) row[j] -= row[k] * matrix[j][k];
      }
      for (int j = 0; j < i; ++j) {
        const float share = row[j] * matrix[j][j];
        row[i] -= share * row[j];
        row[j] = share;
      }
      if (!(row[i] > 1e-5F * diagonal && row[i] > 1e-30F)) return false;
      row[i] = 1 / row[i];
    }
    return true;
  }

  /// After factor().
  [[nodiscard]] Vector solution() const {
    Vector x{};
    for (int i = 0; i < count; ++i) {
      x[i] = right[i];
      for (int j = 0; j < i; ++j) x[i] -= matrix[i][j] * x[j];
    }
    for (int i = count - 1; i >= 0; --i) {
      x[i] *= matrix[i][i];
      for (int j = i + 1; j < count; ++j) x[i] -= matrix[j][i] * x[j];
    }
    return x;
  }

  /// After factor(): the variance of one unknown, if the weights were 1 / variance.
  [[nodiscard]] float varianceOf(int unknown) const {
    Vector x{};
    x[unknown] = 1;
    float variance = 0;
    for (int i = unknown; i < count; ++i) {
      for (int j = unknown; j < i; ++j) x[i] -= matrix[i][j] * x[j];
      variance += x[i] * x[i] * matrix[i][i];
    }
    return variance;
  }
};

}  // namespace framepeak
