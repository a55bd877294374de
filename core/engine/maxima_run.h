#pragma once

#include <functional>
#include <vector>

#include "core/engine/chunk_plan.h"
#include "core/engine/engine.h"
#include "core/method/maxima/detector.h"

namespace framepeak {

/// The job of maxima: has the backend compute on each chunk of frames that a feed loads.
class MaximaRun final : public ChunkConsumer {
 public:
  /// Gets each frame's result, in order.
  using Deliver = std::function<void(const FrameResult&)>;

  /// Adds times to `report`, whose settings and frames it uses. Without a `detector` it searches nothing, and gives
  /// only what `needs` asks of the differences. `response` is working memory that outlives the run, which spares each
  /// preview a large allocation.
  MaximaRun(Backend& backend, std::optional<Detector> detector, Extras needs, RunReport& report,
            std::vector<SumBits>& response, Deliver deliver);

  /// `memo` has an entry for each frame of the movie, which is negative until its RMS has been computed.
  void rememberRmsIn(std::span<double> memo) { rmsMemo_ = memo; }

  [[nodiscard]] FrameRange remaining() const override { return {next_, report_.frames.end() - next_}; }
  [[nodiscard]] int lag() const override { return report_.settings.maxima.lag; }
  void consume(const Chunk& chunk, const Pairs& pairs) override;

 private:
  [[nodiscard]] std::vector<double> rmsOf(FrameRange results, const Pairs& pairs);
  [[nodiscard]] std::span<const SumBits> responseOf(int slot, const Pairs& pairs);

  Backend& backend_;
  std::optional<Detector> detector_;
  Extras needs_;
  RunReport& report_;
  Deliver deliver_;
  int next_;
  std::span<double> rmsMemo_;
  std::vector<SubPixelOffset> offsets_;
  std::vector<SumBits>& response_;
  FrameRange responded_;  ///< The slots whose sums it holds.
};

}  // namespace framepeak
