// Steps 1 and 2, a row at a time. Highway includes this once for each instruction set, hence the toggling guard.
#if defined(FRAMEPEAK_CPU_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAMEPEAK_CPU_SUMS_INL_H
#undef FRAMEPEAK_CPU_SUMS_INL_H
#else
#define FRAMEPEAK_CPU_SUMS_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "core/backends/cpu/mask_factors.h"
#include "core/method/maxima/pair_view.h"

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// At most 16 lanes, so that a margin of 16 keeps rows aligned and four vectors are at most 64 places.
template <class Sum>
using SumTag = hn::CappedTag<Sum, 16>;

/// The last few rows of a picture, with margins that vectors may stray into. Row numbers wrap around.
template <class Sum>
class RowRing {
 public:
  static constexpr int kMargin = 64 / sizeof(Sum);  // A cache line, so that rows stay aligned.

  RowRing(int rows, int width, Sum fill)
      : rows_(std::bit_ceil(static_cast<unsigned>(rows))),
        pitch_(hwy::RoundUpTo(width, 64) + std::size_t{3} * kMargin),
        values_(hwy::AllocateAligned<Sum>(pitch_ * rows_)) {
    if (!values_) throw std::bad_alloc();
    const SumTag<Sum> tag;
    for (std::size_t i = 0; i < pitch_ * rows_; i += hn::Lanes(tag)) hn::Store(hn::Set(tag, fill), tag, &values_[i]);
  }

  [[nodiscard]] Sum* row(int y) const { return values_.get() + pitch_ * (y & (rows_ - 1)) + kMargin; }

 private:
  unsigned rows_;  ///< A power of two.
  std::size_t pitch_;
  hwy::AlignedFreeUniquePtr<Sum[]> values_;
};

template <class Tag, class Sample>
HWY_INLINE auto loadWidened(Tag tag, const Sample* samples) {
  if constexpr (std::is_floating_point_v<Sample>) {
    const auto values = hn::LoadU(tag, samples);
    return hn::IfThenZeroElse(hn::Lt(hn::Abs(values), hn::Set(tag, kSmallestSample)), values);
  } else {
    return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<Sample, Tag>(), samples));
  }
}

/// Writes `width` differences from (left, y) on.
template <class Sample, class Sum>
void subtractRow(const PairView<Sample>& view, int left, int y, int width, Sum* HWY_RESTRICT out) {
  const SumTag<Sum> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  if (width < lanes) {
    for (int x = 0; x < width; ++x) out[x] = view.difference(left + x, y);
    return;
  }
  const std::size_t start = static_cast<std::size_t>(y) * view.shape.width + left;
  const Sample* earlier = view.earlier + start;
  const Sample* later = view.later ? view.later + start : nullptr;
  const auto subtract = [&](int x) HWY_ATTR {
    const auto first = loadWidened(tag, earlier + x);
    hn::StoreU(later ? hn::Sub(first, loadWidened(tag, later + x)) : first, tag, out + x);
  };
  for (int x = 0; x < width - lanes; x += lanes) subtract(x);
  subtract(width - lanes);  // It overlaps the one before rather than read past the frame.
}

/// Makes the weighted sums of successive rows, subtracting each row of the frames only once.
template <class Sample>
class RowSummer {
 public:
  using Sum = typename PairView<Sample>::Sum;

  /// Floats must be summed in reading order, so only integers take a mask's rows and columns apart.
  RowSummer(const PairView<Sample>& view, const Mask& mask, int firstRow)
      : view_(view),
        mask_(mask),
        factors_(PairView<Sample>::kIsFloat ? std::nullopt : factorsOf(mask)),
        rows_(mask.side(), view.shape.width, 0),
        scratch_(1, view.shape.width, 0),
        rowsAhead_(1 + 1024 / view.shape.width),
        nextRow_(firstRow - mask.radius()) {}

  /// Calls `take(x, sums)` for each vector of row `y`. It runs up to 63 places past the row's end.
  template <class Take>
  HWY_INLINE void sumRow(int y, const Take& take) {
    const int reach = mask_.radius();
    for (; nextRow_ <= y + reach; ++nextRow_) makeRow(nextRow_);
    Taps taps;
    for (int dy = -reach; dy <= reach; ++dy) {
      if (factors_) taps.add(rows_.row(y + dy), factors_->down[dy + reach]);
      for (int dx = -reach; !factors_ && dx <= reach; ++dx) taps.add(rows_.row(y + dy) + dx, mask_.weight(dx, dy));
    }
    apply(taps, take);
  }

 private:
  /// The weights that are not zero, each with the row that it multiplies.
  struct Taps {
    std::array<const Sum*, 25> rows;
    std::array<Sum, 25> weights;
    int count = 0;

    void add(const Sum* row, int weight) {
      if (weight == 0) return;
      rows[count] = row;
      weights[count++] = static_cast<Sum>(weight);
    }
  };

  template <class Take>
  HWY_INLINE void apply(const Taps& taps, const Take& take) const {
    const SumTag<Sum> tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const int width = view_.shape.width;
    const int count = taps.count;
    // Memory delivers a row to come while this one is summed.
    const std::size_t comingRow = std::clamp(nextRow_ + rowsAhead_, 0, view_.shape.height - 1);
    const Sample* coming = (view_.later ? view_.later : view_.earlier) + comingRow * width;
    for (int x = 0; x < width; x += 4 * lanes) {
      for (int i = 0; i < 4 * lanes; i += 64 / sizeof(Sample)) hwy::Prefetch(coming + x + i);
      // Four vectors share the cost of fetching a weight.
      auto sum0 = hn::Zero(tag);
      auto sum1 = sum0;
      auto sum2 = sum0;
      auto sum3 = sum0;
      for (int tap = 0; tap < count; ++tap) {
        const auto weight = hn::Set(tag, taps.weights[tap]);
        const Sum* values = taps.rows[tap] + x;
        sum0 = hn::Add(sum0, hn::Mul(weight, hn::LoadU(tag, values)));
        sum1 = hn::Add(sum1, hn::Mul(weight, hn::LoadU(tag, values + lanes)));
        sum2 = hn::Add(sum2, hn::Mul(weight, hn::LoadU(tag, values + 2 * lanes)));
        sum3 = hn::Add(sum3, hn::Mul(weight, hn::LoadU(tag, values + 3 * lanes)));
      }
      take(x, sum0);
      take(x + lanes, sum1);
      take(x + 2 * lanes, sum2);
      take(x + 3 * lanes, sum3);
    }
  }

  /// Puts the difference of row `y` into the ring, already summed across if the mask has factors.
  void makeRow(int y) {
    const int width = view_.shape.width;
    const int inside = std::clamp(y, 0, view_.shape.height - 1);
    Sum* kept = rows_.row(y);
    Sum* row = factors_ ? scratch_.row(0) : kept;
    subtractRow(view_, 0, inside, width, row);
    if (mask_.radius() == 0) return;
    row[-2] = row[-1] = view_.difference(0, inside);
    row[width + 1] = row[width] = view_.difference(width - 1, inside);
    if (!factors_) return;
    Taps taps;
    for (int i = 0; i < mask_.side(); ++i) taps.add(row + i - mask_.radius(), factors_->across[i]);
    apply(taps, [kept](int x, auto sums) HWY_ATTR { hn::Store(sums, SumTag<Sum>(), kept + x); });
  }

  PairView<Sample> view_;
  const Mask& mask_;
  std::optional<MaskFactors> factors_;
  RowRing<Sum> rows_;
  RowRing<Sum> scratch_;
  int rowsAhead_;
  int nextRow_;
};

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
