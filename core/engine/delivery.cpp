#include "core/engine/delivery.h"

#include "core/base/error.h"
#include "core/engine/event_run.h"
#include "core/method/sub_pixel.h"

namespace framepeak {

Delivery::Delivery(Backend& backend, Detector detector, std::span<Sink* const> sinks, const RunControl& control,
                   RunReport& report, std::vector<SumBits>& response)
    : backend_(backend),
      detector_(std::move(detector)),
      sinks_(sinks),
      control_(control),
      report_(report),
      next_(report.frames.first),
      response_(response) {
  for (const Sink* sink : sinks) extras_ = extras_ | sink->needs();
}

std::vector<double> Delivery::rmsOf(FrameRange results, const Pairs& pairs) {
  if (!extras_.rms) return {};
  const std::span<double> memo = rmsMemo_.empty() ? rmsMemo_ : rmsMemo_.subspan(results.first, results.count);
  if (!memo.empty() && std::ranges::min(memo) >= 0) return {memo.begin(), memo.end()};
  std::vector<double> rms = backend_.rms(pairs, detector_.region, report_.timing);
  std::copy_n(rms.begin(), memo.size(), memo.begin());
  return rms;
}

void Delivery::consume(const Chunk& chunk, const Pairs& pairs) {
  throwIfCancelled(control_.stop);
  const std::vector<double> rms = rmsOf(chunk.results, pairs);
  const ResponseScale value{pairs.shape.isFloat(), detector_.mask.divisor};
  response_.resize(extras_.response ? pairs.shape.pixels() : 0);

  const auto receive = [&](int slot, std::span<const Maximum> maxima, std::span<const PeakProfile> profiles) {
    throwIfCancelled(control_.stop);
    if (extras_.response) {
      backend_.response({pairs.store, pairs.shape, {slot, 1}, pairs.partner}, detector_.mask, response_,
                        report_.timing);
    }
    offsets_.clear();
    for (const PeakProfile& profile : profiles) offsets_.push_back(refine(profile, value.isFloat));
    FrameResult result{next_, value, maxima, offsets_, rms.empty() ? 0 : rms[slot - pairs.range.first], response_};
    if (events_) events_->addTo(result);
    if (!sinks_.empty()) {
      const StageTimer timer(report_.timing.write);
      for (Sink* sink : sinks_) sink->take(result);
    }
    report_.maxima += result.maxima.size();
    ++next_;
    // Writing pictures can be slow, so progress cannot wait for the end of the call.
    if (control_.progress && ((next_ - report_.frames.first) % 16 == 0 || slot + 1 == pairs.range.end())) {
      control_.progress(next_ - report_.frames.first, report_.frames.count);
    }
  };
  if (report_.settings.molecules) {
    for (int slot = pairs.range.first; slot < pairs.range.end(); ++slot) receive(slot, {}, {});
  } else {
    backend_.findMaxima(pairs, detector_, extras_, receive, report_.timing);
  }
}

}  // namespace framepeak
