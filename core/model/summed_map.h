#pragma once

#include "core/model/frame.h"
#include "core/model/sink.h"

namespace framepeak {

/// All points of a run counted into one picture. Magnified, it places them by their sub-pixel positions.
class SummedMap final : public Sink {
 public:
  static constexpr int kMaxZoom = 64;

  /// Throws a usage Error for a zoom that is out of range or makes a side longer than kMaxSide.
  SummedMap(FrameShape shape, int zoom);

  [[nodiscard]] Extras needs() const override { return {.offsets = zoom_ > 1}; }
  void take(const FrameResult& result) override;

  [[nodiscard]] int zoom() const { return zoom_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::span<const std::uint32_t> counts() const { return counts_; }

 private:
  int zoom_;
  int width_;
  int height_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace framepeak
