// The short cut for integer samples without a mask: nearly all pixels fail the threshold, and a saturating subtraction
// shows that without widening the samples. It runs as fast as memory delivers them.
#if defined(FRAMEPEAK_CPU_SCREEN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAMEPEAK_CPU_SCREEN_INL_H
#undef FRAMEPEAK_CPU_SCREEN_INL_H
#else
#define FRAMEPEAK_CPU_SCREEN_INL_H
#endif

#include "core/backends/cpu/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {

/// The places of the pixels from `begin` to `end` whose score is above `floor`. Returns false as soon as there are more
/// than `most`.
template <class Sample>
bool screenPixels(const PairView<Sample>& view, Direction direction, int floor, int begin, int end, std::size_t most,
                  std::vector<int>& places) {
  using Unsigned = std::make_unsigned_t<Sample>;
  const hn::ScalableTag<Unsigned> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  const auto* high = reinterpret_cast<const Unsigned*>(direction == Direction::Rising ? view.later : view.earlier);
  const auto* low = reinterpret_cast<const Unsigned*>(direction == Direction::Rising ? view.earlier : view.later);
  const auto limit = hn::Set(tag, static_cast<Unsigned>(std::min<int>(floor, std::numeric_limits<Unsigned>::max())));
  const bool both = direction == Direction::Both;

  const auto load = [&](const Unsigned* samples) HWY_ATTR {
    // Flipping the sign bit makes signed samples unsigned and keeps their differences.
    if constexpr (std::is_signed_v<Sample>) return hn::Xor(hn::LoadU(tag, samples), hn::Set(tag, 0x8000));
    return hn::LoadU(tag, samples);
  };
  const auto excess = [&](int i) HWY_ATTR {
    const auto a = load(high + i);
    const auto b = load(low + i);
    return hn::SaturatedSub(both ? hn::Or(hn::SaturatedSub(a, b), hn::SaturatedSub(b, a)) : hn::SaturatedSub(a, b),
                            limit);
  };
  const auto isZero = [&](auto values) HWY_ATTR { return hn::AllTrue(tag, hn::Eq(values, hn::Zero(tag))); };

  int i = begin;
  for (; i + 4 * lanes <= end; i += 4 * lanes) {
    // The earlier frame is still in the cache. The processor's own prefetching stops at the end of each page.
    constexpr int kAhead = 4096 / sizeof(Sample);
    for (int line = 0; i + kAhead + 4 * lanes <= end && line < 4 * lanes; line += 64 / sizeof(Sample))
      hwy::Prefetch(view.later + i + kAhead + line);
    if (isZero(hn::Or(hn::Or(excess(i), excess(i + lanes)), hn::Or(excess(i + 2 * lanes), excess(i + 3 * lanes)))))
      continue;
    for (int first = i; first < i + 4 * lanes; first += lanes) {
      auto above = hn::Ne(excess(first), hn::Zero(tag));
      for (std::intptr_t lane = 0; (lane = hn::FindFirstTrue(tag, above)) >= 0;) {
        places.push_back(first + static_cast<int>(lane));
        above = hn::AndNot(hn::FirstN(tag, lane + 1), above);
      }
    }
    if (places.size() > most) return false;
  }
  for (; i < end; ++i) {
    if (view.score(view.earlier[i] - view.later[i], direction) > floor) places.push_back(i);
  }
  return true;
}

/// Appends the band's maxima, or returns false if the short cut does not apply or would not pay.
template <class Sample>
bool screenBand(const PairView<Sample>& view, const Detector& detector, Region band, std::vector<Maximum>& maxima) {
  if constexpr (PairView<Sample>::kIsFloat) {
    return false;
  } else {
    const auto floor = std::bit_cast<int>(detector.threshold.floor);
    if (detector.mask.radius() > 0 || !view.later || floor <= 0) return false;

    const int width = view.shape.width;
    const std::size_t most = 4 + band.height * width / (64 * detector.radius * detector.radius);
    std::vector<int> places;
    places.reserve(64);
    if (!screenPixels(view, detector.direction, floor, band.y * width, band.bottom() * width, most, places))
      return false;

    const auto scoreAt = [&](int x, int y) {
      return view.score(view.earlier[y * width + x] - view.later[y * width + x], detector.direction);
    };
    for (const int place : places) {
      const int x = place % width;
      const int y = place / width;
      const int sum = view.difference(x, y);
      if (band.contains(x, y) && view.isMaximum(detector, x, y, scoreAt) && view.clearsThreshold(detector, x, y, sum)) {
        maxima.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), std::bit_cast<SumBits>(sum)});
      }
    }
    return true;
  }
}

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
