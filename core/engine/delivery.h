#pragma once

#include "core/engine/engine.h"
#include "core/method/detector.h"

namespace framepeak {

/// The last stage of a run: has the backend compute on loaded frames, and hands each result to the sinks.
class Delivery {
 public:
  /// Counts maxima and times into `report`, whose frames are the ones to deliver. `response` is working memory that
  /// outlives the run, which spares each preview a large allocation.
  Delivery(Backend& backend, Detector detector, std::span<Sink* const> sinks, const RunControl& control,
           RunReport& report, std::vector<SumBits>& response);

  /// The result frames that no sink has had yet. After a failure, a run can go on from here.
  [[nodiscard]] FrameRange remaining() const { return {next_, report_.frames.end() - next_}; }

  /// `pairs` must be the next frames that remain. `rmsMemo`, unless empty, has an entry for each of them that is
  /// negative until it has been computed.
  void deliver(const Pairs& pairs, std::span<double> rmsMemo = {});

 private:
  [[nodiscard]] std::vector<double> rmsOf(const Pairs& pairs, std::span<double> memo);

  Backend& backend_;
  Detector detector_;
  std::span<Sink* const> sinks_;
  const RunControl& control_;
  RunReport& report_;
  Extras extras_;
  int next_;
  std::vector<SubPixelOffset> offsets_;
  std::vector<SumBits>& response_;
};

}  // namespace framepeak
