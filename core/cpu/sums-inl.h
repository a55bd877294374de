// Steps 1 and 2, a row at a time. Highway includes this once for each instruction set, hence the toggling guard.
#if defined(FRAMEPEAK_CPU_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FRAMEPEAK_CPU_SUMS_INL_H
#undef FRAMEPEAK_CPU_SUMS_INL_H
#else
#define FRAMEPEAK_CPU_SUMS_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

#include "core/compute/pair_view.h"

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// At most 16 lanes, so that a margin of 16 keeps rows aligned and four vectors fit one 64-bit mask.
template <class Sum>
using SumTag = hn::CappedTag<Sum, 16>;

/// The last few rows of a picture, with margins that vectors may stray into. Row numbers wrap around.
template <class Sum>
class RowRing {
 public:
  static constexpr int kMargin = 16;

  RowRing(int rows, int width, Sum fill)
      : rows_(rows),
        pitch_(hwy::RoundUpTo(width, 64) + std::size_t{2} * kMargin),
        values_(hwy::AllocateAligned<Sum>(pitch_ * rows)) {
    if (!values_) throw std::bad_alloc();
    std::fill_n(values_.get(), pitch_ * rows, fill);
  }

  [[nodiscard]] Sum* row(int y) const { return values_.get() + pitch_ * ((y + rows_ * 16) % rows_) + kMargin; }

 private:
  int rows_;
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

  RowSummer(const PairView<Sample>& view, const Mask& mask, int firstRow)
      : view_(view), mask_(mask), differences_(mask.side(), view.shape.width, 0), nextRow_(firstRow - mask.radius()) {}

  /// Calls `take(x, sums)` for each vector of row `y`. It runs up to 63 places past the row's end.
  template <class Take>
  HWY_INLINE void sumRow(int y, const Take& take) {
    const int taps = gatherTaps(y);
    const SumTag<Sum> tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const int width = view_.shape.width;
    for (int x = 0; x < width; x += 4 * lanes) {
      // Four vectors share the cost of fetching a weight.
      auto sum0 = hn::Zero(tag);
      auto sum1 = sum0;
      auto sum2 = sum0;
      auto sum3 = sum0;
      for (int tap = 0; tap < taps; ++tap) {
        const auto weight = hn::Set(tag, taps_[tap].weight);
        const Sum* values = taps_[tap].row + x;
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

 private:
  struct Tap {
    const Sum* row;
    Sum weight;
  };

  /// Subtracts the rows that `y` still lacks, and lists the weights that are not zero, in reading order.
  int gatherTaps(int y) {
    const int reach = mask_.radius();
    const int width = view_.shape.width;
    for (; nextRow_ <= y + reach; ++nextRow_) {
      Sum* row = differences_.row(nextRow_);
      subtractRow(view_, 0, std::clamp(nextRow_, 0, view_.shape.height - 1), width, row);
      row[-2] = row[-1] = row[0];
      row[width + 1] = row[width] = row[width - 1];
    }
    int count = 0;
    const int* weight = mask_.weights.data();
    for (int dy = -reach; dy <= reach; ++dy) {
      const Sum* row = differences_.row(y + dy);
      for (int dx = -reach; dx <= reach; ++dx, ++weight) {
        if (*weight != 0) taps_[count++] = {row + dx, static_cast<Sum>(*weight)};
      }
    }
    return count;
  }

  PairView<Sample> view_;
  const Mask& mask_;
  RowRing<Sum> differences_;
  int nextRow_;
  std::array<Tap, 25> taps_{};
};

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
