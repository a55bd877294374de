// Steps 3 to 5 for any settings: rows of scores roll through the cache, and whole vectors meet their neighbours.
#if defined(FRAMEPEAK_CPU_MAXIMA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAMEPEAK_CPU_MAXIMA_INL_H
#undef FRAMEPEAK_CPU_MAXIMA_INL_H
#else
#define FRAMEPEAK_CPU_MAXIMA_INL_H
#endif

#include "core/backends/cpu/sums-inl.h"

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
        scores_(2 * detector.radius + 1, view.shape.width, View::kNoScore),
        columns_(1, view.shape.width, 0),
        found_(view.shape.width) {}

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
    std::fill_n(row + width, MaximaSettings::kMaxRadius, View::kNoScore);
    return !hn::AllFalse(tag, hn::Gt(highest, hn::Set(tag, floor_)));
  }

  /// The lanes from `x` on that beat the floor and all their neighbours. Near neighbours come first, since they rule
  /// out most.
  HWY_INLINE auto winners(Rows rows, int x, Vector floor, int radius, bool square) const {
    const Tag tag;
    const Vector centre = hn::LoadU(tag, rows[0] + x);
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
      if (ring == radius || hn::AllFalse(tag, wins)) return wins;
    }
  }

  void searchRow(int y, std::vector<Maximum>& maxima) {
    const int radius = detector_.radius;
    std::array<const Sum*, 2 * MaximaSettings::kMaxRadius + 1> window{};
    for (int dy = -radius; dy <= radius; ++dy) window[dy + radius] = scores_.row(y + dy);
    const Rows rows = &window[radius];

    const Tag tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const Vector floor = hn::Set(tag, floor_);
    const bool square = detector_.neighbourhood == Neighbourhood::Square;
    // Listing the columns first keeps the branches predictable when maxima are dense.
    const hn::RebindToSigned<Tag> columnTag;
    const auto laneNumbers = hn::Iota(columnTag, 0);
    const Sum* scores = rows[0];
    std::int32_t* columns = columns_.row(0);
    std::size_t count = 0;
    const auto list = [&](auto fixedRadius) HWY_ATTR {
      for (int x = band_.x, right = band_.right(); x < right; x += lanes) {
        if (hn::AllFalse(tag, hn::Gt(hn::LoadU(tag, scores + x), floor))) continue;
        const auto wins = hn::RebindMask(columnTag, winners(rows, x, floor, fixedRadius, square));
        hn::StoreU(hn::Compress(hn::Add(hn::Set(columnTag, x), laneNumbers), wins), columnTag, columns + count);
        count += hn::CountTrue(columnTag, wins);
      }
    };
    radius == 1 ? list(std::integral_constant<int, 1>()) : list(radius);
    while (count > 0 && columns[count - 1] >= band_.right()) --count;

    Maximum* next = found_.data();
    const auto keep = [&](int x, Sum sum) {
      static_assert(std::endian::native == std::endian::little);  // One store in place of three.
      *next++ = std::bit_cast<Maximum>(std::uint64_t{std::bit_cast<SumBits>(sum)} << 32 | std::uint32_t(y) << 16 | x);
    };
    const bool scoreIsSum = detector_.direction == Direction::Falling;
    if (scoreIsSum && !detector_.threshold.isAutomatic()) {
      for (const int x : std::span(columns, count)) keep(x, scores[x]);
    } else {
      for (const int x : std::span(columns, count)) {
        const Sum sum = scoreIsSum ? scores[x] : view_.sum(detector_.mask, x, y);
        if (view_.clearsThreshold(detector_, x, y, sum)) keep(x, sum);
      }
    }
    maxima.insert(maxima.end(), found_.data(), next);
  }

  View view_;
  const Detector& detector_;
  Region band_;
  Sum floor_;
  RowSummer<Sample> summer_;
  RowRing<Sum> scores_;
  RowRing<std::int32_t> columns_;  ///< These two hold one row's maxima.
  std::vector<Maximum> found_;
};

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
