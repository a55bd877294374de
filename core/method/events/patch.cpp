#include "core/method/events/patch.h"

namespace framepeak {

Patch Patch::smoothed() const {
  Patch result(side_);
  const int across = side_ / 4;
  for (int y = 0; y < side_; ++y) {
    const Quad* above = &quads_[std::max(y - 1, 0) * across];
    const Quad* row = &quads_[y * across];
    const Quad* below = &quads_[std::min(y + 1, side_ - 1) * across];
    const auto column = [&](int i) { return above[i] + below[i] + 2 * row[i]; };
    Quad here = column(0);
    float left = here[0];
    for (int i = 0; i < across; ++i) {
      const Quad next = i + 1 < across ? column(i + 1) : quadOf(here[3]);
      result[y * across + i] =
          (Quad{left, here[0], here[1], here[2]} + Quad{here[1], here[2], here[3], next[0]} + 2 * here) * 0.0625F;
      left = here[3];
      here = next;
    }
  }
  return result;
}

Bell::Bell(float centre, float width, int side) {
  const float perWidth = 1 / width;
  for (int i = 0; i < side / 4; ++i) {
    distance[i] = (Quad{0, 1, 2, 3} + (static_cast<float>(4 * i) - centre)) * perWidth;
    // exp(-x) as exp(x / 16)^-16, since libraries round exp() differently. The cap keeps products from underflowing.
    const Quad square = distance[i] * distance[i];
    const Quad x = (square < 20 ? square : quadOf(20)) * (1.0F / 32);
    Quad growth = 1 + x * (1 + x * (0.5F + x * (1.0F / 6)));
    for (int squaring = 0; squaring < 4; ++squaring) growth *= growth;
    height[i] = 0.39894228F * perWidth / growth;
  }
}

void drawSpot(float x, float y, float width, Patch& spot, Patch& alongX, Patch& alongY) {
  const int side = spot.side();
  const Bell across(x, width, side);
  const Bell down(y, width, side);
  for (int row = 0, i = 0; row < side; ++row) {
    const float height = down.heightAt(row);
    const float distance = down.distanceAt(row);
    for (int column = 0; column < side / 4; ++column, ++i) {
      const Quad light = across.height[column] * height;
      spot[i] = light;
      alongX[i] = light * across.distance[column];
      alongY[i] = light * distance;
    }
  }
}

}  // namespace framepeak
