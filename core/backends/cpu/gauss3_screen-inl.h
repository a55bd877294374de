// The short cut for the default mask on integer samples. Rounded 16-bit averages give every score to within a known
// error, in half the space and with no multiplication. That rules out nearly all pixels, and the rest are computed
// exactly.
#if defined(FRAMEPEAK_CPU_GAUSS3_SCREEN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAMEPEAK_CPU_GAUSS3_SCREEN_INL_H
#undef FRAMEPEAK_CPU_GAUSS3_SCREEN_INL_H
#else
#define FRAMEPEAK_CPU_GAUSS3_SCREEN_INL_H
#endif

#include "core/backends/cpu/sums-inl.h"
#include "core/backends/gauss3.h"

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {

/// A rough score is 32,768 plus a 32nd of the score, which is all that 16 bits can hold.
template <class Sample>
class Gauss3Screen {
 public:
  [[nodiscard]] static bool suits(const PairView<Sample>& view, const Detector& detector) {
    return view.later && std::bit_cast<int>(detector.threshold.floor) > 0 && hasGauss3Weights(detector.mask) &&
           view.shape.width >= lanes();
  }

  Gauss3Screen(const PairView<Sample>& view, const Detector& detector)
      : view_(view),
        detector_(detector),
        limit_(roughLimit(std::bit_cast<int>(detector.threshold.floor))),
        columns_(2, view.shape.width, 0),
        rough_(2 * detector.radius + 2, view.shape.width, 0) {}

  /// Appends the maxima of `band`, and returns its first row that is left to do. It gives up where too many pixels
  /// pass the screen for it to pay.
  int appendTo(Region band, std::vector<Maximum>& maxima) {
    const int radius = detector_.radius;
    std::uint32_t promising = 0;  // Bit n tells whether row y - 1 - n may hold a maximum.
    for (int y = band.y - radius - 1; y < band.bottom() + radius; ++y) {
      const bool mayHoldOne = detector_.direction == Direction::Both ? advance<true>(y) : advance<false>(y);
      promising = promising << 1 | (mayHoldOne ? 1 : 0);
      const int row = y - radius;
      if (row < band.y || (promising >> (radius - 1) & 1) == 0) continue;
      if (exactLooks_ > 64 + (row - band.y) * band.width / 64) return row;
      searchRow(row, band, maxima);
    }
    return band.bottom();
  }

 private:
  using Rough = std::uint16_t;
  using Tag = hn::CappedTag<Rough, 32>;
  using Vector = hn::Vec<Tag>;

  /// Bytes are shifted up to fill 16 bits, which makes their rough scores that much finer.
  static constexpr int kShift = sizeof(Sample) == 1 ? 8 : 0;
  /// In 32nds. Smoothing rounds up by at most 24, halving the difference makes that 12 either way, and rounds down by
  /// at most 16. So the sum is off by -28 to 36, and a score by 36 either way.
  static constexpr int kError = 36;
  /// A pixel whose rough score is lower than another's by more than this has the lower score for certain.
  static constexpr int kDoubt = 2 * kError / 32;

  static int lanes() { return static_cast<int>(hn::Lanes(Tag())); }

  /// No score above `floor` has a rough score at or below this.
  static Rough roughLimit(int floor) {
    return static_cast<Rough>(
        std::min<std::int64_t>(32'768 + (((std::int64_t{floor} << kShift) - kError) >> 5), 65'535));
  }

  static HWY_INLINE Vector load(const Sample* samples) {
    const Tag tag;
    if constexpr (sizeof(Sample) == 1) {
      return hn::ShiftLeft<kShift>(hn::PromoteTo(tag, hn::LoadU(hn::Rebind<Sample, Tag>(), samples)));
    } else {
      const Vector bits = hn::LoadU(tag, reinterpret_cast<const Rough*>(samples));
      // Flipping the sign bit makes signed samples unsigned and keeps their differences.
      return std::is_signed_v<Sample> ? hn::Xor(bits, hn::Set(tag, 0x8000)) : bits;
    }
  }

  /// The stencil 1 2 1, divided by 4.
  static HWY_INLINE Vector smooth(Vector before, Vector centre, Vector after) {
    return hn::AverageRound(hn::AverageRound(before, after), centre);
  }

  /// Smooths row `y + 1` down its columns, and row `y` across, which gives its rough scores. Doing both at once keeps
  /// the processor busy while memory delivers. Returns whether row `y - 1` has any above the limit that is
  /// not certainly below the pixel over or under it.
  template <bool kBothDirections>
  HWY_NOINLINE bool advance(int y) {
    const Tag tag;
    const int width = view_.shape.width;
    const int height = view_.shape.height;
    const auto startOf = [&](int row) { return static_cast<std::size_t>(std::clamp(row, 0, height - 1)) * width; };
    const auto rowsOf = [&](const Sample* frame) {
      return std::array{frame + startOf(y), frame + startOf(y + 1), frame + startOf(y + 2)};
    };
    const bool isRising = detector_.direction == Direction::Rising;
    const auto high = rowsOf(isRising ? view_.later : view_.earlier);
    const auto low = rowsOf(isRising ? view_.earlier : view_.later);
    // The earlier frame is still in the cache. The processor's own prefetching stops at the end of each page.
    const Sample* coming = view_.later + startOf(y + 2 + rowsAhead_);
    const Rough* columns = columns_.row(y);
    Rough* nextColumns = columns_.row(y + 1);
    Rough* rough = rough_.row(y);
    const Rough* oneUp = rough_.row(y - 1);
    const Rough* twoUp = rough_.row(y - 2);
    const Vector inPicture = hn::Set(tag, y >= 0 && y < height ? 0xffff : 0);
    const Vector limit = hn::Set(tag, limit_);

    Vector excess = hn::Zero(tag);
    for (std::ptrdiff_t next = 0, last = width - lanes(); next < width; next += lanes()) {
      const std::ptrdiff_t x = std::min(next, last);  // The last vector overlaps rather than read past the frame.
      hwy::Prefetch(coming + x);
      const Vector first = smooth(load(high[0] + x), load(high[1] + x), load(high[2] + x));
      const Vector second = smooth(load(low[0] + x), load(low[1] + x), load(low[2] + x));
      Vector score =
          smooth(hn::LoadU(tag, columns + x - 1), hn::LoadU(tag, columns + x), hn::LoadU(tag, columns + x + 1));
      if constexpr (kBothDirections) score = hn::Max(score, hn::SaturatedAdd(hn::Not(score), hn::Set(tag, 1)));
      score = hn::And(score, inPicture);
      const Vector rival = hn::SaturatedSub(hn::Max(hn::LoadU(tag, twoUp + x), score), hn::Set(tag, kDoubt + 1));
      excess = hn::Or(excess, hn::SaturatedSub(hn::LoadU(tag, oneUp + x), hn::Max(rival, limit)));
      hn::StoreU(hn::AverageRound(first, hn::Not(second)), tag, nextColumns + x);  // 32,768 + (first - second) / 2
      hn::StoreU(score, tag, rough + x);
    }
    nextColumns[-1] = nextColumns[0];
    nextColumns[width] = nextColumns[width - 1];
    return !hn::AllTrue(tag, hn::Eq(excess, hn::Zero(tag)));
  }

  /// Looks exactly at each pixel that is above the limit and not certainly below a neighbour that touches it.
  void searchRow(int y, Region band, std::vector<Maximum>& maxima) {
    const Tag tag;
    const Rough* above = rough_.row(y - 1);
    const Rough* centre = rough_.row(y);
    const Rough* below = rough_.row(y + 1);
    const Vector limit = hn::Set(tag, limit_);
    const int diagonal = detector_.neighbourhood == Neighbourhood::Square ? 1 : 0;
    for (int left = band.x / lanes() * lanes(); left < band.right(); left += lanes()) {
      const auto at = [&](const Rough* row, int dx) HWY_ATTR { return hn::LoadU(tag, row + left + dx); };
      const Vector score = at(centre, 0);
      const Vector reach = hn::SaturatedAdd(score, hn::Set(tag, kDoubt));
      auto open = hn::AndNot(hn::Gt(hn::Max(at(above, 0), at(below, 0)), reach), hn::Gt(score, limit));
      if (hn::AllFalse(tag, open)) continue;
      const Vector corners = hn::Max(hn::Max(at(above, -diagonal), at(above, diagonal)),
                                     hn::Max(at(below, -diagonal), at(below, diagonal)));
      open = hn::AndNot(hn::Gt(hn::Max(corners, hn::Max(at(centre, -1), at(centre, 1))), reach), open);
      std::uint64_t bits = 0;
      hn::StoreMaskBits(tag, open, reinterpret_cast<std::uint8_t*>(&bits));
      for (; bits != 0; bits &= bits - 1) {
        if (const int x = left + std::countr_zero(bits); band.contains(x, y)) lookExactly(x, y, maxima);
      }
    }
  }

  /// Inlining all that it calls lets the compiler share the clamping of coordinates between dozens of loads.
  HWY_FLATTEN void lookExactly(int x, int y, std::vector<Maximum>& maxima) {
    const int sum = exactSum(x, y);
    const int score = view_.score(sum, detector_.direction);
    if (score <= std::bit_cast<int>(detector_.threshold.floor)) return;
    const int beaten = rough_.row(y)[x] - kDoubt;
    const auto scoreAt = [&](int nx, int ny) {
      if (nx == x && ny == y) return score;
      return rough_.row(ny)[nx] < beaten ? view_.kNoScore : view_.score(exactSum(nx, ny), detector_.direction);
    };
    if (view_.isMaximum(detector_, x, y, scoreAt) && view_.clearsThreshold(detector_, x, y, sum))
      maxima.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), std::bit_cast<SumBits>(sum)});
  }

  int exactSum(int x, int y) {
    ++exactLooks_;
    const auto across = [&](int row) {
      return view_.difference(x - 1, row) + 2 * view_.difference(x, row) + view_.difference(x + 1, row);
    };
    return across(y - 1) + 2 * across(y) + across(y + 1);
  }

  PairView<Sample> view_;
  const Detector& detector_;
  Rough limit_;
  RowRing<Rough> columns_;
  RowRing<Rough> rough_;  ///< It is 0 outside the picture.
  int rowsAhead_ = 1 + 1024 / view_.shape.width;
  int exactLooks_ = 0;
};

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
