#pragma once

#include <algorithm>
#include <span>

#include "core/model/event.h"
#include "core/model/maximum.h"

namespace framepeak {

/// A place with a value, whichever job found it.
struct FoundPoint {
  int x = 0;  ///< Its pixel.
  int y = 0;
  double value = 0;    ///< A maximum's response, or the height of an event's spot.
  double centreX = 0;  ///< Where its frame shows it, as finely as that is known. The first pixel's centre is at 0.5.
  double centreY = 0;
  Shift correction;  ///< The drift to take out, where frames are laid over each other.
};

[[nodiscard]] inline FoundPoint pointOf(Maximum maximum, ResponseScale value, SubPixelOffset offset = {}) {
  return {maximum.x, maximum.y, value(maximum.sum), maximum.x + 0.5 + offset.x, maximum.y + 0.5 + offset.y};
}

[[nodiscard]] inline FoundPoint pointOf(const Event& event) {
  return {static_cast<int>(event.x), static_cast<int>(event.y), event.height(), event.x, event.y, event.correction};
}

/// One frame's maxima or events as points, in reading order. It owns nothing.
struct Points {
  std::span<const Maximum> maxima;
  std::span<const SubPixelOffset> offsets;  ///< One for each maximum, or none.
  ResponseScale value;
  std::span<const Event> events;  ///< Only where there are no maxima.

  struct Iterator {
    const Points* points;
    std::size_t index;

    FoundPoint operator*() const { return (*points)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  [[nodiscard]] std::size_t size() const { return maxima.size() + events.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size()}; }
  [[nodiscard]] FoundPoint operator[](std::size_t index) const {
    if (maxima.empty()) return pointOf(events[index]);
    return pointOf(maxima[index], value, offsets.empty() ? SubPixelOffset() : offsets[index]);
  }

  /// Those from row `top` to the one before `bottom`.
  [[nodiscard]] Points inRows(int top, int bottom) const {
    const auto cut = [=](auto all) {
      const auto from = [all](int row) {
        return std::partition_point(all.begin(), all.end(), [row](const auto& each) { return each.y < row; });
      };
      return decltype(all)(from(top), from(bottom));
    };
    const std::span<const Maximum> kept = cut(maxima);
    return {kept, offsets.empty() ? offsets : offsets.subspan(kept.data() - maxima.data(), kept.size()), value,
            cut(events)};
  }
};

}  // namespace framepeak
