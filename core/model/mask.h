#pragma once

#include <QStringList>

#include <vector>

namespace framepeak {

/// Integer weights, laid on the picture as written, and what their sum is divided by.
struct Mask {
  /// With this much weight, a sum of 17-bit differences still fits 32 bits.
  static constexpr int kMaxTotalWeight = 32'767;

  std::vector<int> weights{1};  ///< 1, 9 or 25, in reading order.
  int divisor = 1;

  /// Reads a name or `w,w,.../d`. Throws a usage Error.
  [[nodiscard]] static Mask parse(const QString& text);
  [[nodiscard]] static QStringList names();

  /// The mask's name if it has one, else its weights, in the form that parse() reads.
  [[nodiscard]] QString text() const;
  [[nodiscard]] int radius() const { return weights.size() == 1 ? 0 : weights.size() == 9 ? 1 : 2; }
  [[nodiscard]] int side() const { return 2 * radius() + 1; }
  [[nodiscard]] int weight(int dx, int dy) const { return weights[(dy + radius()) * side() + dx + radius()]; }
  [[nodiscard]] int weightSum() const;
  bool operator==(const Mask&) const = default;
};

}  // namespace framepeak
