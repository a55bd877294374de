#pragma once

#include "core/model/summed_map.h"

namespace framepeak {

/// What the window shows of a whole movie: the timeline and the summed map. Copy it to show a run in progress.
class Overview final : public Sink {
 public:
  Overview(FrameShape shape, int zoom) : summed_(shape, zoom) {}

  [[nodiscard]] Extras needs() const override { return {.offsets = summed_.needs().offsets, .rms = true}; }
  void take(const FrameResult& result) override {
    counts_.push_back(static_cast<std::uint32_t>(result.maxima.size()));
    rms_.push_back(result.rms);
    summed_.take(result);
  }

  /// One entry for each frame delivered so far.
  [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }
  [[nodiscard]] const std::vector<double>& rms() const { return rms_; }
  [[nodiscard]] const SummedMap& summed() const { return summed_; }

 private:
  std::vector<std::uint32_t> counts_;
  std::vector<double> rms_;
  SummedMap summed_;
};

}  // namespace framepeak
