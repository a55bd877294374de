#pragma once

#include <optional>
#include <vector>

#include "core/model/event.h"
#include "core/model/summed_map.h"

namespace framepeak {

/// A maximum with the frame that it was found in.
struct ListedMaximum {
  int frame = 0;
  Maximum maximum{};
};

/// What the window shows of a whole movie: the timeline, the summed map and the table. Copy it to show a run in
/// progress.
class Overview final : public Sink {
 public:
  /// The list ends with the last frame that fits whole. The counts and the sum go on.
  static constexpr std::size_t kMostListed = 1'000'000;

  Overview(FrameShape shape, int zoom) : summed_(shape, zoom) {}

  [[nodiscard]] Extras needs() const override { return {.offsets = summed_.needs().offsets, .rms = true}; }
  void take(const FrameResult& result) override;

  // One entry for each frame delivered so far.
  [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }
  [[nodiscard]] const std::vector<double>& rms() const { return rms_; }
  /// All zero unless the run takes the drift out.
  [[nodiscard]] const std::vector<Shift>& drift() const { return drift_; }

  [[nodiscard]] const SummedMap& summed() const { return summed_; }

  /// The maxima of the first listedFrames() frames, in order.
  [[nodiscard]] const std::vector<ListedMaximum>& listed() const { return listed_; }
  [[nodiscard]] int listedFrames() const { return listedFrames_; }
  [[nodiscard]] ResponseScale value() const { return value_; }
  /// In a run for molecules, the event behind each entry of listed().
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

  /// The first frame after `frame` that has maxima, going round to the start if need be.
  [[nodiscard]] std::optional<int> nextFrameWithMaxima(int frame) const;
  /// The listed frames with a maximum in `area`.
  [[nodiscard]] std::vector<int> framesWithMaximaIn(Region area) const;

 private:
  std::vector<std::uint32_t> counts_;
  std::vector<double> rms_;
  std::vector<Shift> drift_;
  SummedMap summed_;
  std::vector<ListedMaximum> listed_;
  std::vector<Event> events_;
  int listedFrames_ = 0;
  ResponseScale value_;
};

}  // namespace framepeak
