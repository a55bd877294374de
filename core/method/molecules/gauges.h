#pragma once

#include "core/method/molecules/movie_box.h"

namespace framepeak {

/// The light at some small squares of half a tile, through the planes of a box. Half of them lie on the steepest slopes
/// of what stays lit, where a flicker or a shake shows best, and the others all over.
class Gauges {
 public:
  static constexpr int kCount = 96;

  /// One plane's mean level in each square, and its slopes. `weight` is 0 where a square shows nothing.
  struct Reading {
    std::array<float, kCount> level{};
    std::array<float, kCount> alongX{};
    std::array<float, kCount> alongY{};
    std::array<float, kCount> weight{};
  };

  Gauges(const MovieBox& box, const Camera& camera, bool isLeftHalf);

  [[nodiscard]] const Reading& operator[](int plane) const { return readings_[plane]; }
  /// It is below kCount in a small tile.
  [[nodiscard]] int count() const { return count_; }

 private:
  std::vector<Reading> readings_;
  int count_ = 0;
};

}  // namespace framepeak
