#pragma once

#include "core/engine/chunk_plan.h"
#include "core/engine/engine.h"
#include "core/method/detector.h"

namespace framepeak {

class EventRun;

/// The last stage of a run: has the backend compute on loaded frames, and hands each result to the sinks.
class Delivery final : public ChunkConsumer {
 public:
  /// Counts maxima and times into `report`, whose frames are the ones to deliver. `response` is working memory that
  /// outlives the run, which spares each preview a large allocation.
  Delivery(Backend& backend, Detector detector, std::span<Sink* const> sinks, const RunControl& control,
           RunReport& report, std::vector<SumBits>& response);

  /// `memo` has an entry for each frame of the movie, which is negative until its RMS has been computed.
  void rememberRmsIn(std::span<double> memo) { rmsMemo_ = memo; }

  /// What the sinks need.
  [[nodiscard]] Extras extras() const { return extras_; }
  void takeEventsFrom(EventRun& events) { events_ = &events; }

  [[nodiscard]] FrameRange remaining() const override { return {next_, report_.frames.end() - next_}; }
  [[nodiscard]] int lag() const override { return report_.settings.lag; }
  void consume(const Chunk& chunk, const Pairs& pairs) override;

 private:
  [[nodiscard]] std::vector<double> rmsOf(FrameRange results, const Pairs& pairs);
  [[nodiscard]] std::span<const SumBits> responseOf(int slot, const Pairs& pairs);

  Backend& backend_;
  Detector detector_;
  std::span<Sink* const> sinks_;
  const RunControl& control_;
  RunReport& report_;
  Extras extras_;
  int next_;
  EventRun* events_ = nullptr;
  std::span<double> rmsMemo_;
  std::vector<SubPixelOffset> offsets_;
  std::vector<SumBits>& response_;
  FrameRange responded_;  ///< The slots whose sums it holds.
};

}  // namespace framepeak
