#pragma once

#include "core/output/figures/pane_content.h"

namespace framepeak {

/// The values at the two ends of a colour bar.
struct ValueRange {
  double low = 0;
  double high = 1;

  bool operator==(const ValueRange&) const = default;
};

struct PaneContrast {
  ValueRange original;
  double response = 1;   ///< The difference is shown from minus this to plus this.
  double peak = 1;       ///< The top of the maxima's colour bar.
  double strongest = 1;  ///< The largest response that was seen, without its sign.
  double count = 2;      ///< The top of the sum's colour bar.
  ValueRange widefield;

  bool operator==(const PaneContrast&) const = default;
};

/// Finds one contrast for all the frames that are added. It keeps some 20,000 values of each.
class ContrastSampler {
 public:
  void add(const PaneContent& content);
  /// Leaves out the few extreme pixels, unless they are all that there is to see.
  [[nodiscard]] PaneContrast contrast();

  [[nodiscard]] bool hasPoints() const { return !peaks_.empty(); }

 private:
  std::vector<float> original_;
  std::vector<float> responseTops_;  // One for each frame that changes.
  std::vector<float> peaks_;
  std::vector<float> underPeaks_;  // The original at each of those.
  double strongest_ = 0;
};

/// For one picture alone.
[[nodiscard]] ValueRange rangeOf(const Frame& picture);

/// A top for the colour bar of `sum` that a few hot cells do not set.
[[nodiscard]] double brightCountOf(const SummedMap& sum);

}  // namespace framepeak
