#include "core/method/noise/noise_sample.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/method/maxima/pair_view.h"

namespace framepeak {
namespace {

/// Enough to know the noise to about half a percent.
constexpr int kPatches = 32'768;
constexpr int kMostCopies = 8;

/// Many pairs follow a fading movie best, but large frames are slow to read.
int pairsToSample(FrameShape shape, int available) {
  return std::min(available, static_cast<int>(std::clamp<std::size_t>((16 << 20) / shape.pixels(), 4, 32)));
}

/// The part of `region` whose patches touch no edge, if there is one.
Region awayFromEdges(Region region, FrameShape shape) {
  const int x = std::max(region.x, NoisePatch::kReach);
  const int y = std::max(region.y, NoisePatch::kReach);
  const Region inner{x, y, std::min(region.right(), shape.width - NoisePatch::kReach) - x,
                     std::min(region.bottom(), shape.height - NoisePatch::kReach) - y};
  return inner.width > 0 && inner.height > 0 ? inner : region;
}

/// All but a few of its values are the same, and so equal to one of any few.
bool isNearlyFlat(const NoisePatch& patch) {
  constexpr int kFew = 3;
  const auto& values = patch.differences;
  return std::any_of(values.begin(), values.begin() + kFew + 1,
                     [&](float level) { return std::ranges::count(values, level) >= std::ssize(values) - kFew; });
}

/// One patch from each of `count` equal stretches of the region.
template <class Sample>
std::vector<NoisePatch> patchesOf(const PairView<Sample>& view, Region region, int count, std::uint32_t seed) {
  const FrameRange pixels{0, region.width * region.height};
  std::vector<NoisePatch> patches;
  patches.reserve(count);
  for (int i = 0; i < count; ++i) {
    const FrameRange stretch = pixels.share(i, count);
    const int pixel = stretch.first + static_cast<int>(below(stretch.count, scramble(seed + i)));
    const int x = region.x + pixel % region.width;
    const int y = region.y + pixel / region.width;

    NoisePatch patch{.brightness = static_cast<float>(view.lightSum(x, y)) / kBrightnessWeight};
    auto* next = patch.differences.data();
    bool finite = std::isfinite(patch.brightness);
    for (int dy = -NoisePatch::kReach; dy <= NoisePatch::kReach; ++dy) {
      for (int dx = -NoisePatch::kReach; dx <= NoisePatch::kReach; ++dx, ++next) {
        const auto difference = view.difference(x + dx, y + dy);
        *next = static_cast<float>(difference);
        finite &= view.isFinite(difference);
      }
    }
    if (finite && !isNearlyFlat(patch)) patches.push_back(patch);
  }
  return patches;
}

}  // namespace

NoiseSample sampleNoise(const FrameSource& source, int lag, Region region, const std::stop_token& stop) {
  const FrameShape shape = source.shape();
  const FrameRange results{0, source.frameCount() - lag};
  const int pairs = pairsToSample(shape, results.count);
  const auto framesAtOnce = static_cast<int>(std::max<std::size_t>((64 << 20) / shape.bytes(), 1));

  const Region inner = awayFromEdges(region, shape);
  const int perPair = std::min(kPatches / pairs, inner.width * inner.height);

  std::vector<std::vector<NoisePatch>> parts(pairs);
  const auto samplePair = [&](int i) {
    throwIfCancelled(stop);
    const FrameRange stretch = results.share(i, pairs);
    const int middle = stretch.first + stretch.count / 2;
    Frame earlier;
    Frame later;
    // Some cameras store each frame several times, and evenly spaced pairs can then all be of a frame and its copy.
    for (int tried = 0; tried < std::min(kMostCopies, results.count) && earlier.bytes == later.bytes; ++tried) {
      const int frame = (middle + tried) % results.count;
      earlier = source.frame(frame);
      if (lag > 0) later = source.frame(frame + lag);
    }
    parts[i] = visitPair(shape, earlier.bytes.data(), lag > 0 ? later.bytes.data() : nullptr,
                         [&](const auto& view) { return patchesOf(view, inner, perPair, i * kPatches); });
  };
  parallelFor(pairs, samplePair, framesAtOnce);

  std::vector<NoisePatch> patches;
  patches.reserve(kPatches);
  for (const auto& part : parts) patches.insert(patches.end(), part.begin(), part.end());
  return {std::move(patches), perPair * pairs};
}

}  // namespace framepeak
