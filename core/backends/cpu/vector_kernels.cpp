#include "core/backends/cpu/vector_kernels.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/backends/cpu/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/backends/cpu/gauss3_screen-inl.h"
#include "core/backends/cpu/maxima-inl.h"
#include "core/backends/cpu/screen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {

template <class Sample>
void respond(const PairView<Sample>& view, const Mask& mask, Region band, std::span<SumBits> sums) {
  using Sum = typename PairView<Sample>::Sum;
  const SumTag<Sum> tag;
  const std::size_t width = view.shape.width;
  RowSummer<Sample> summer(view, mask, band.y);
  const RowRing<Sum> scratch(1, view.shape.width, 0);
  Sum* row = scratch.row(0);
  for (int y = band.y; y < band.bottom(); ++y) {
    summer.sumRow(y, [&](int x, auto sum) HWY_ATTR {
      if constexpr (PairView<Sample>::kIsFloat) {
        sum = hn::IfThenElse(hn::IsNaN(sum), hn::Set(tag, std::bit_cast<float>(kQuietNan)), sum);
      }
      hn::Store(sum, tag, row + x);
    });
    std::memcpy(&sums[y * width], row, width * sizeof(Sum));
  }
}

template <class Sample>
double rms(const PairView<Sample>& view, Region region) {
  if constexpr (PairView<Sample>::kIsFloat) {
    return view.rms(region);
  } else {
    const SumTag<std::int32_t> tag;
    const hn::RebindToUnsigned<decltype(tag)> unsignedTag;
    const RowRing<std::int32_t> scratch(1, region.width, 0);
    std::int32_t* row = scratch.row(0);
    std::uint64_t squares = 0;
    for (int y = region.y; y < region.bottom(); ++y) {
      subtractRow(view, region.x, y, region.width, row);
      // A square fills 32 bits, so its halves are summed apart; no row is long enough to overflow those sums.
      auto high = hn::Zero(unsignedTag);
      auto low = high;
      for (int x = 0; x < region.width; x += static_cast<int>(hn::Lanes(tag))) {
        const auto difference = hn::BitCast(unsignedTag, hn::Load(tag, row + x));
        const auto square = hn::Mul(difference, difference);
        high = hn::Add(high, hn::ShiftRight<16>(square));
        low = hn::Add(low, hn::And(square, hn::Set(unsignedTag, 0xffff)));
      }
      squares += (std::uint64_t{hn::GetLane(hn::SumOfLanes(unsignedTag, high))} << 16) +
                 hn::GetLane(hn::SumOfLanes(unsignedTag, low));
    }
    return rootMeanSquare(static_cast<double>(squares), std::int64_t{region.width} * region.height);
  }
}

void findAnyType(const HostPair& pair, const Detector& detector, Region band, std::vector<Maximum>& maxima) {
  visitPair(pair.shape, pair.earlier, pair.later, [&]<class Sample>(const PairView<Sample>& view) {
    if constexpr (!PairView<Sample>::kIsFloat) {
      if (Gauss3Screen<Sample>::suits(view, detector)) {
        const int firstLeft = Gauss3Screen<Sample>(view, detector).appendTo(band, maxima);
        band = {band.x, firstLeft, band.width, band.bottom() - firstLeft};
        if (band.height == 0) return;
      }
    }
    if (!screenBand(view, detector, band, maxima)) BandSearch<Sample>(view, detector, band).appendTo(maxima);
  });
}

void respondAnyType(const HostPair& pair, const Mask& mask, Region band, std::span<SumBits> sums) {
  visitPair(pair.shape, pair.earlier, pair.later, [&](const auto& view) { respond(view, mask, band, sums); });
}

double rmsAnyType(const HostPair& pair, Region region) {
  return visitPair(pair.shape, pair.earlier, pair.later, [&](const auto& view) { return rms(view, region); });
}

std::int64_t target() {
  return HWY_TARGET;
}

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace framepeak::cpu {

HWY_EXPORT(findAnyType);
HWY_EXPORT(respondAnyType);
HWY_EXPORT(rmsAnyType);
HWY_EXPORT(target);

void findInBand(const HostPair& pair, const Detector& detector, Region band, std::vector<Maximum>& maxima) {
  HWY_DYNAMIC_DISPATCH(findAnyType)(pair, detector, band, maxima);
}

void respondInBand(const HostPair& pair, const Mask& mask, Region band, std::span<SumBits> sums) {
  HWY_DYNAMIC_DISPATCH(respondAnyType)(pair, mask, band, sums);
}

double rmsOf(const HostPair& pair, Region region) {
  return HWY_DYNAMIC_DISPATCH(rmsAnyType)(pair, region);
}

namespace {

/// Remembered, since Highway forgets the others once one is forced.
const std::vector<std::int64_t>& availableTargets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

QStringList instructionSets() {
  const std::vector<std::int64_t>& targets = availableTargets();
  QStringList names{hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)())};
  for (const std::int64_t available : targets) names << hwy::TargetName(available);
  names.removeDuplicates();
  return names;
}

void useInstructionSet(const QString& name) {
  for (const std::int64_t available : availableTargets()) {
    if (name == hwy::TargetName(available)) hwy::SetSupportedTargetsForTest(available);
  }
}

}  // namespace framepeak::cpu
#endif
