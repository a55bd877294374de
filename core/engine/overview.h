#pragma once

#include <optional>
#include <vector>

#include "core/model/event_filter.h"
#include "core/model/settings.h"
#include "core/model/summed_map.h"

namespace framepeak {

/// A point with the frame that it was found in.
struct ListedPoint {
  int frame = 0;
  FoundPoint point;
};

/// What the window shows of a whole movie: the timeline, the summed map and the table. Copy it to show a run in
/// progress.
class Overview final : public Sink {
 public:
  /// The list ends with the last frame that fits whole. The counts and the sum go on.
  static constexpr std::size_t kMostListed = 1'000'000;
  static constexpr std::size_t kMostEvents = 5'000'000;  ///< More, since the answers and the filter need them all.

  Overview(Job job, FrameShape shape, int zoom) : job_(job), summed_(shape, zoom) {}

  [[nodiscard]] Extras needs() const override {
    return {.offsets = summed_.needs().offsets, .rms = job_ == Job::Maxima};
  }
  void take(const FrameResult& result) override;

  /// What a run would have given with `filter`, as far as its events are listed.
  [[nodiscard]] Overview keeping(const EventFilter& filter, const Units& units) const;

  // One entry for each frame delivered so far.
  [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }
  /// Empty for molecules.
  [[nodiscard]] const std::vector<double>& rms() const { return rms_; }
  /// All zero unless the run takes the drift out.
  [[nodiscard]] const std::vector<Shift>& drift() const { return drift_; }

  [[nodiscard]] const SummedMap& summed() const { return summed_; }

  /// The points of the first listedFrames() frames, in order.
  [[nodiscard]] std::size_t listedCount() const { return maxima_.size() + events_.size(); }
  [[nodiscard]] ListedPoint listed(std::size_t index) const;
  [[nodiscard]] int listedFrames() const { return listedFrames_; }
  /// For molecules, the event behind each of those.
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

  /// The first frame after `frame` that has points, going round to the start if need be.
  [[nodiscard]] std::optional<int> nextFrameWithPoints(int frame) const;
  /// The listed frames with a point in `area`.
  [[nodiscard]] std::vector<int> framesWithPointsIn(Region area) const;

 private:
  Job job_;
  std::vector<std::uint32_t> counts_;
  std::vector<double> rms_;
  std::vector<Shift> drift_;
  SummedMap summed_;
  std::vector<std::pair<int, Maximum>> maxima_;  ///< Each with its frame.
  std::vector<Event> events_;
  int listedFrames_ = 0;
  ResponseScale value_;
};

}  // namespace framepeak
