#include "core/method/molecules/event_picture.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace framepeak {
namespace {

Region areaAround(const Event& event, FrameShape shape) {
  const int reach = static_cast<int>(std::ceil(3 * event.width)) + 1;
  const int x = static_cast<int>(event.x);
  const int y = static_cast<int>(event.y);
  const int left = std::max(x - reach, 0);
  const int top = std::max(y - reach, 0);
  return {left, top, std::min(x + reach + 1, shape.width) - left, std::min(y + reach + 1, shape.height) - top};
}

/// The share of the event's light that falls in each pixel of `area`.
std::vector<float> sharesOf(const Event& event, Region area) {
  const auto along = [scale = event.width * std::numbers::sqrt2](int pixel, double centre) {
    return (std::erf((pixel + 1 - centre) / scale) - std::erf((pixel - centre) / scale)) / 2;
  };
  std::vector<float> shares;
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      shares.push_back(static_cast<float>(along(x, event.x) * along(y, event.y)));
    }
  }
  return shares;
}

std::vector<float> pixelsOf(const Frame& frame, Region area) {
  std::vector<float> pixels;
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      const double value = frame.at(x, y);
      pixels.push_back(std::isfinite(value) ? static_cast<float>(value) : 0);
    }
  }
  return pixels;
}

}  // namespace

EventPicture pictureOf(const Event& event, const FrameSource& movie) {
  EventPicture picture{.area = areaAround(event, movie.shape())};
  picture.fit = sharesOf(event, picture.area);
  for (float& share : picture.fit) share *= event.intensity;
  picture.step.resize(picture.fit.size());
  const auto addMean = [&](FrameRange frames, float sign) {
    for (int frame = frames.first; frame < frames.end(); ++frame) {
      const std::vector<float> pixels = pixelsOf(movie.frame(frame), picture.area);
      for (std::size_t i = 0; i < pixels.size(); ++i) picture.step[i] += sign * pixels[i] / frames.count;
    }
  };
  addMean(event.before, event.rises ? -1 : 1);
  addMean(event.after, event.rises ? 1 : -1);
  return picture;
}

}  // namespace framepeak
