#include "core/engine/maxima_run.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/method/maxima/sub_pixel.h"

namespace framepeak {

MaximaRun::MaximaRun(Backend& backend, std::optional<Detector> detector, Extras needs, RunReport& report,
                     std::vector<SumBits>& response, Deliver deliver)
    : backend_(backend),
      detector_(std::move(detector)),
      needs_(needs),
      report_(report),
      deliver_(std::move(deliver)),
      next_(report.frames.first),
      response_(response) {}

std::vector<double> MaximaRun::rmsOf(FrameRange results, const Pairs& pairs) {
  if (!needs_.rms) return {};
  const std::span<double> memo = rmsMemo_.empty() ? rmsMemo_ : rmsMemo_.subspan(results.first, results.count);
  if (!memo.empty() && std::ranges::min(memo) >= 0) return {memo.begin(), memo.end()};
  std::vector<double> rms = backend_.rms(pairs, report_.settings.regionOf(pairs.shape), report_.timing);
  std::copy_n(rms.begin(), memo.size(), memo.begin());
  return rms;
}

std::span<const SumBits> MaximaRun::responseOf(int slot, const Pairs& pairs) {
  const std::size_t pixels = pairs.shape.pixels();
  if (slot >= responded_.end()) {
    // Small frames go several at a time, so that all cores have work.
    const std::size_t atOnce = (std::size_t{1} << 18) * std::min(coreCount(), 8) / pixels;
    responded_ = {slot, std::clamp(static_cast<int>(atOnce), 1, pairs.range.end() - slot)};
    response_.resize(responded_.count * pixels);
    backend_.response({pairs.store, pairs.shape, responded_, pairs.partner}, report_.settings.maxima.mask, response_,
                      report_.timing);
  }
  return std::span(response_).subspan((slot - responded_.first) * pixels, pixels);
}

void MaximaRun::consume(const Chunk& chunk, const Pairs& pairs) {
  const std::vector<double> rms = rmsOf(chunk.results, pairs);
  const ResponseScale value{pairs.shape.isFloat(), report_.settings.maxima.mask.divisor};
  responded_ = {};
  const auto receive = [&](int slot, std::span<const Maximum> maxima, std::span<const PeakProfile> profiles) {
    offsets_.clear();
    for (const PeakProfile& profile : profiles) offsets_.push_back(refine(profile, value.isFloat));
    FrameResult result{next_, value, maxima, offsets_, rms.empty() ? 0 : rms[slot - pairs.range.first]};
    if (needs_.response) result.response = responseOf(slot, pairs);
    deliver_(result);
    report_.maxima += maxima.size();
    ++next_;
  };
  if (detector_) return backend_.findMaxima(pairs, *detector_, needs_, receive, report_.timing);
  for (int slot = pairs.range.first; slot < pairs.range.end(); ++slot) receive(slot, {}, {});
}

}  // namespace framepeak
