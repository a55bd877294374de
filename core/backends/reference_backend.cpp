#include "core/backends/reference_backend.h"

#include "core/base/text.h"
#include "core/method/maxima/pair_view.h"

namespace framepeak {
namespace {

template <class Sample>
std::vector<Maximum> maximaOf(const PairView<Sample>& view, const Detector& detector, std::span<const SumBits> sums) {
  using Sum = typename PairView<Sample>::Sum;
  const auto sumAt = [&](int x, int y) { return sums[static_cast<std::size_t>(y) * view.shape.width + x]; };
  const auto scoreAt = [&](int x, int y) { return view.score(std::bit_cast<Sum>(sumAt(x, y)), detector.direction); };

  std::vector<Maximum> maxima;
  for (int y = detector.region.y; y < detector.region.bottom(); ++y) {
    for (int x = detector.region.x; x < detector.region.right(); ++x) {
      if (view.clearsThreshold(detector, x, y, std::bit_cast<Sum>(sumAt(x, y))) &&
          view.isMaximum(detector, x, y, scoreAt)) {
        maxima.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), sumAt(x, y)});
      }
    }
  }
  return maxima;
}

}  // namespace

ReferenceBackend::ReferenceBackend() : HostBackend({.id = "reference", .name = Text::tr("Plain one-thread loop")}) {}

void ReferenceBackend::findMaxima(const Pairs& pairs, const Detector& detector, Extras needs,
                                  const MaximaReceiver& receive, Timing& timing) {
  std::vector<SumBits> sums(pairs.shape.pixels());
  for (int slot = pairs.range.first; slot < pairs.range.end(); ++slot) {
    response({pairs.store, pairs.shape, {slot, 1}, pairs.partner}, detector.mask, sums, timing);
    std::vector<Maximum> maxima;
    std::vector<PeakProfile> profiles;
    const HostPair pair(pairs, slot);
    visitPair(pair.shape, pair.earlier, pair.later, [&](const auto& view) {
      const StageTimer timer(timing.kernel);
      maxima = maximaOf(view, detector, sums);
      if (!needs.offsets) return;
      for (const Maximum& maximum : maxima) profiles.push_back(view.profile(maximum));
    });
    receive(slot, maxima, profiles);
  }
}

std::vector<double> ReferenceBackend::rms(const Pairs& pairs, Region region, Timing& timing) {
  const StageTimer timer(timing.kernel);
  std::vector<double> result;
  for (int slot = pairs.range.first; slot < pairs.range.end(); ++slot) {
    const HostPair pair(pairs, slot);
    result.push_back(
        visitPair(pair.shape, pair.earlier, pair.later, [&](const auto& view) { return view.rms(region); }));
  }
  return result;
}

void ReferenceBackend::response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) {
  const StageTimer timer(timing.kernel);
  auto next = sums.begin();
  for (int slot = pairs.range.first; slot < pairs.range.end(); ++slot) {
    const HostPair pair(pairs, slot);
    visitPair(pair.shape, pair.earlier, pair.later, [&](const auto& view) {
      for (int y = 0; y < pair.shape.height; ++y) {
        for (int x = 0; x < pair.shape.width; ++x) {
          const auto sum = view.sum(mask, x, y);
          *next++ = std::isnan(sum) ? kQuietNan : std::bit_cast<SumBits>(sum);
        }
      }
    });
  }
}

}  // namespace framepeak
