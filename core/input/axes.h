#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace framepeak {

/// What can set two pictures of one input apart. Only pictures that differ in Time alone are ever subtracted.
enum class Axis : std::uint8_t { Position, Slice, Channel, Time };

inline constexpr std::array kAxes{Axis::Position, Axis::Slice, Axis::Channel, Axis::Time};
inline constexpr std::array kAxesBesideTime{Axis::Position, Axis::Slice, Axis::Channel};

/// One number for each axis: a place, counted from 0, or the sizes of a grid.
struct Coordinates {
  std::array<int, 4> values{};

  [[nodiscard]] static constexpr Coordinates ones() { return {{1, 1, 1, 1}}; }
  [[nodiscard]] int& operator[](Axis axis) { return values[static_cast<int>(axis)]; }
  [[nodiscard]] int operator[](Axis axis) const { return values[static_cast<int>(axis)]; }
  [[nodiscard]] Coordinates withoutTime() const { return {{values[0], values[1], values[2], 0}}; }
  /// A double, because sizes come from headers and may be absurd.
  [[nodiscard]] double product() const { return 1.0 * values[0] * values[1] * values[2] * values[3]; }

  /// The axis that is longer than 1, if there is exactly one.
  [[nodiscard]] std::optional<Axis> soleAxis() const {
    const auto isLong = [this](Axis axis) { return (*this)[axis] > 1; };
    if (std::count_if(kAxes.begin(), kAxes.end(), isLong) != 1) return {};
    return *std::find_if(kAxes.begin(), kAxes.end(), isLong);
  }

  /// Grows these sizes until `place` lies within them.
  void include(const Coordinates& place) {
    for (const Axis axis : kAxes) (*this)[axis] = std::max((*this)[axis], place[axis] + 1);
  }

  bool operator==(const Coordinates&) const = default;
  bool operator<(const Coordinates& other) const { return values < other.values; }
};

/// The order in which consecutive pages run through the axes.
struct Grid {
  Coordinates sizes = Coordinates::ones();
  std::array<Axis, 4> order{Axis::Channel, Axis::Slice, Axis::Time, Axis::Position};  ///< The fastest first.

  /// Makes `axis` the one that changes fastest.
  void putFirst(Axis axis) {
    const auto found = std::find(order.begin(), order.end(), axis);
    std::rotate(order.begin(), found, found + 1);
  }

  /// Takes the order from letters such as "XYCZT", the fastest first.
  void setOrder(std::string_view letters) {
    std::for_each(letters.rbegin(), letters.rend(), [this](char letter) {
      if (const std::size_t axis = std::string_view("PZCT").find(letter); axis < kAxes.size()) putFirst(kAxes[axis]);
    });
  }

  /// Moves `place` on by one page, like an odometer. False once it has left the grid.
  bool advance(Coordinates& place) const {
    for (const Axis axis : order) {
      if (++place[axis] < sizes[axis]) return true;
      place[axis] = 0;
    }
    return false;
  }
};

}  // namespace framepeak
