#include "core/engine/delivery.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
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

std::span<const SumBits> Delivery::responseOf(int slot, const Pairs& pairs) {
  const std::size_t pixels = pairs.shape.pixels();
  if (slot >= responded_.end()) {
    // Small frames go several at a time, so that all cores have work.
    const std::size_t atOnce = (std::size_t{1} << 18) * std::min(coreCount(), 8) / pixels;
    responded_ = {slot, std::clamp(static_cast<int>(atOnce), 1, pairs.range.end() - slot)};
    response_.resize(responded_.count * pixels);
    backend_.response({pairs.store, pairs.shape, responded_, pairs.partner}, detector_.mask, response_, report_.timing);
  }
  return std::span(response_).subspan((slot - responded_.first) * pixels, pixels);
}

void Delivery::consume(const Chunk& chunk, const Pairs& pairs) {
  throwIfCancelled(control_.stop);
  const std::vector<double> rms = rmsOf(chunk.results, pairs);
  const ResponseScale value{pairs.shape.isFloat(), detector_.mask.divisor};
  responded_ = {};

  const auto receive = [&](int slot, std::span<const Maximum> maxima, std::span<const PeakProfile> profiles) {
    throwIfCancelled(control_.stop);
    offsets_.clear();
    for (const PeakProfile& profile : profiles) offsets_.push_back(refine(profile, value.isFloat));
    FrameResult result{next_, value, maxima, offsets_, rms.empty() ? 0 : rms[slot - pairs.range.first]};
    if (extras_.response) result.response = responseOf(slot, pairs);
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
