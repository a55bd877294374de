#include "core/method/molecules/gauges.h"

#include "core/base/hash.h"

namespace framepeak {
namespace {

struct Place {
  float flatness;
  int y;
  int x;

  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): its "== 0" is no pointer.
};

/// The mean of 3 x 3 pixels, and how that changes when the square moves by one.
template <class At>
std::array<float, 3> squareAt(const At& at, int plane, int x, int y) {
  float sum = 0;
  float alongX = 0;
  float alongY = 0;
  for (int k = -1; k <= 1; ++k) {
    const float left = at(plane, x - 1, y + k);
    const float right = at(plane, x + 1, y + k);
    const float row = left + at(plane, x, y + k) + right;
    sum += row;
    alongX += at(plane, x + 2, y + k) + right - left - at(plane, x - 2, y + k);
    alongY += at(plane, x + k, y + 2) - at(plane, x + k, y - 2) + static_cast<float>(k) * row;
  }
  return {sum / 9, alongX / 18, alongY / 18};
}

template <class At>
std::vector<Place> choosePlaces(const MovieBox& box, const At& at, bool isLeftHalf) {
  // A gap keeps one molecule from lighting both halves.
  const int gap = std::min(box.tile.width / 8, 6);
  const int left = isLeftHalf ? 2 : box.tile.width / 2 + gap;
  const int right = isLeftHalf ? box.tile.width / 2 - gap : box.tile.width - 2;
  const int last = box.planeCount() - 1;
  const std::array looks{last / 8, last / 4, last / 2};
  std::vector<Place> places;
  for (int y = 2; y < box.tile.height - 2; y += 3) {
    for (int x = left; x < right; x += 3) {
      // A slope counts as far as two looks in a row both show it.
      std::array<std::array<float, 2>, 3> slopes{};
      for (int i = 0; i < 3; ++i) {
        slopes[i] = {at(looks[i], x + 1, y) - at(looks[i], x - 1, y), at(looks[i], x, y + 1) - at(looks[i], x, y - 1)};
      }
      const float steepness =
          slopes[1][0] * (slopes[0][0] + slopes[2][0]) + slopes[1][1] * (slopes[0][1] + slopes[2][1]);
      if (std::isfinite(steepness)) places.push_back({-steepness, y, x});
    }
  }
  if (std::ssize(places) > Gauges::kCount) {
    const auto steepest = places.begin() + Gauges::kCount / 2;
    std::nth_element(places.begin(), steepest, places.end());
    for (auto place = steepest; place != places.end(); ++place) {
      place->flatness = static_cast<float>(scramble(place->y << 16 | place->x));
    }
    std::nth_element(steepest, places.begin() + Gauges::kCount, places.end());
    places.resize(Gauges::kCount);
  }
  std::ranges::sort(places, {}, [](const Place& place) { return std::pair(place.y, place.x); });
  return places;
}

}  // namespace

Gauges::Gauges(const MovieBox& box, const Camera& camera, bool isLeftHalf) : readings_(box.planeCount()) {
  box.withSamples([&](const auto& at) {
    const std::vector<Place> places = choosePlaces(box, at, isLeftHalf);
    count_ = static_cast<int>(places.size());
    for (int plane = 0; plane < box.planeCount(); ++plane) {
      Reading& reading = readings_[plane];
      for (int i = 0; i < count_; ++i) {
        const auto [mean, alongX, alongY] = squareAt(at, plane, places[i].x, places[i].y);
        if (!box.shows(plane, places[i].x, places[i].y, 2) || !std::isfinite(mean + alongX + alongY)) continue;
        reading.level[i] = camera.levelOf(mean);
        reading.alongX[i] = alongX * camera.scale;
        reading.alongY[i] = alongY * camera.scale;
        reading.weight[i] = 1;
      }
    }
  });
}

}  // namespace framepeak
