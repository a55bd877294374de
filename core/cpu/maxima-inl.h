// Steps 3 to 5 for any settings: rows of scores roll through the cache, and whole vectors meet their neighbours.
#if defined(FRAMEPEAK_CPU_MAXIMA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAMEPEAK_CPU_MAXIMA_INL_H
#undef FRAMEPEAK_CPU_MAXIMA_INL_H
#else
#define FRAMEPEAK_CPU_MAXIMA_INL_H
#endif

#include "core/cpu/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {

template <class Sample>
class BandSearch {
 public:
  using View = PairView<Sample>;
  using Sum = typename View::Sum;

  BandSearch(const View& view, const Detector& detector, Region band)
      : view_(view),
        detector_(detector),
        band_(band),
        floor_(std::bit_cast<Sum>(detector.threshold.floor)),
        summer_(view, detector.mask, std::max(band.y - detector.radius, 0)),
        scores_(2 * detector.radius + 1, view.shape.width, View::kNoScore) {}

  void appendTo(std::vector<Maximum>& maxima) {
    // Bit n tells whether the row scored n rows ago has any score above the floor.
    std::uint32_t promising = 0;
    const int radius = detector_.radius;
    for (int y = band_.y - radius; y < band_.bottom() + radius; ++y) {
      promising = promising << 1 | (scoreRow(y) ? 1 : 0);
      if (y - radius >= band_.y && (promising >> radius & 1) != 0) searchRow(y - radius, maxima);
    }
  }

 private:
  using Tag = SumTag<Sum>;
  using Vector = hn::Vec<Tag>;
  using Rows = const Sum* const*;  ///< Indexed from -radius to radius.

  bool scoreRow(int y) {
    Sum* row = scores_.row(y);
    const int width = view_.shape.width;
    if (y < 0 || y >= view_.shape.height) {
      std::fill_n(row, width, View::kNoScore);
      return false;
    }
    const Tag tag;
    const Vector noScore = hn::Set(tag, View::kNoScore);
    const Direction direction = detector_.direction;
    Vector highest = noScore;
    summer_.sumRow(y, [&](int x, Vector sum) HWY_ATTR {
      Vector score = sum;
      if (direction != Direction::Falling) score = direction == Direction::Rising ? hn::Neg(sum) : hn::Abs(sum);
      if constexpr (View::kIsFloat) score = hn::IfThenElse(hn::IsFinite(sum), score, noScore);
      highest = hn::Max(highest, score);
      hn::Store(score, tag, row + x);
    });
    std::fill_n(row + width, Settings::kMaxRadius, View::kNoScore);
    return !hn::AllFalse(tag, hn::Gt(highest, hn::Set(tag, floor_)));
  }

  /// The lanes from `x` on that beat the floor and all their neighbours, as bits. Near neighbours come first, since
  /// they rule out most.
  HWY_INLINE std::uint64_t winners(Rows rows, int x, Vector floor, int radius, bool square) const {
    const Tag tag;
    const Vector centre = hn::LoadU(tag, rows[0] + x);
    if (hn::AllFalse(tag, hn::Gt(centre, floor))) return 0;

    Vector before = floor;
    Vector after = centre;
    const auto meet = [&](int dx, int dy) HWY_ATTR {
      before = hn::Max(before, hn::LoadU(tag, rows[-dy] + x - dx));
      after = hn::Max(after, hn::LoadU(tag, rows[dy] + x + dx));
    };
    for (int ring = 1;; ++ring) {
      meet(ring, 0);
      meet(0, ring);
      for (int step = 1; square && step <= ring; ++step) {
        meet(step, ring);
        meet(-step, ring);
        if (step == ring) break;
        meet(ring, step);
        meet(-ring, step);
      }
      const auto wins = hn::AndNot(hn::Gt(after, centre), hn::Gt(centre, before));
      if (ring == radius) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, wins, bits.data());
        return bits[0] | bits[1] << 8;
      }
      if (hn::AllFalse(tag, wins)) return 0;
    }
  }

  void searchRow(int y, std::vector<Maximum>& maxima) const {
    const int radius = detector_.radius;
    std::array<const Sum*, 2 * Settings::kMaxRadius + 1> window{};
    for (int dy = -radius; dy <= radius; ++dy) window[dy + radius] = scores_.row(y + dy);
    const Rows rows = &window[radius];

    const Tag tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const Vector floor = hn::Set(tag, floor_);
    const bool square = detector_.neighbourhood == Neighbourhood::Square;
    const bool scoreIsSum = detector_.direction == Direction::Falling;
    const bool automatic = detector_.threshold.isAutomatic();
    // Walking the bits of 64 pixels at once keeps the branches predictable when maxima are dense.
    for (int left = band_.x / 64 * 64; left < band_.right(); left += 64) {
      const int count = std::min(64, band_.right() - left);
      std::uint64_t bits = 0;
      for (int i = 0; i < count; i += lanes) bits |= winners(rows, left + i, floor, radius, square) << i;
      bits &= ~std::uint64_t{0} >> (64 - count) & ~std::uint64_t{0} << std::max(band_.x - left, 0);
      if (bits == 0) continue;

      std::array<Maximum, 64> found;
      Maximum* next = found.data();
      for (; bits != 0; bits &= bits - 1) {
        const int x = left + std::countr_zero(bits);
        const Sum sum = scoreIsSum ? rows[0][x] : view_.sum(detector_.mask, x, y);
        if (automatic && !view_.clearsThreshold(detector_, x, y, sum)) continue;
        *next++ = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), std::bit_cast<SumBits>(sum)};
      }
      maxima.insert(maxima.end(), found.data(), next);
    }
  }

  View view_;
  const Detector& detector_;
  Region band_;
  Sum floor_;
  RowSummer<Sample> summer_;
  RowRing<Sum> scores_;
};

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
