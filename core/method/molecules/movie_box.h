#pragma once

#include <array>
#include <vector>

#include "core/method/molecules/calibration.h"
#include "core/method/molecules/faults.h"
#include "core/method/molecules/footage.h"

namespace framepeak {

/// A tile of the picture through up to BOX_FRAMES frames, as the camera gave it. Blank and repeated frames are left
/// out, so its planes may be fewer than its frames.
struct MovieBox {
  Region tile;
  SampleType type = SampleType::UInt16;
  int pitch = 0;
  std::vector<int> frames;                               ///< For each plane.
  std::vector<std::shared_ptr<const std::byte>> pixels;  ///< For each plane: the tile's first sample.
  std::array<lives::Plane, lives::BOX_FRAMES> planes{};
  Faults faults;

  /// One shot of unsteadied planes; see steady(). It keeps the frames that it needs alive.
  MovieBox(const Footage& footage, Region area, FrameRange range, const Camera& camera);

  [[nodiscard]] int planeCount() const { return static_cast<int>(frames.size()); }

  /// Calls `visit(at)`, where `at(plane, x, y)` is a sample as a float.
  template <class Visit>
  decltype(auto) withSamples(Visit&& visit) const {
    return visitSampleType(type, [&]<class Sample>(Sample) {
      return visit([this](int plane, int x, int y) {
        return static_cast<float>(reinterpret_cast<const Sample*>(pixels[plane].get())[std::ptrdiff_t{y} * pitch + x]);
      });
    });
  }

  /// Whether a square around a pixel holds no filling in a plane.
  [[nodiscard]] bool shows(int plane, int x, int y, int reach) const {
    const lives::Plane& bounds = planes[plane];
    return x - reach >= bounds.left && x + reach < bounds.right && y - reach >= bounds.top && y + reach < bounds.bottom;
  }
};

}  // namespace framepeak
