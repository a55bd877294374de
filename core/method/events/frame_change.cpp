#include "core/method/events/frame_change.h"

#include "core/method/events/normal_equations.h"
#include "core/method/events/patch.h"

namespace framepeak {
namespace {

constexpr int kSitesSide = 20;  // The sites' values are kept in patches, for their vector sums.
static_assert(kSitesSide * kSitesSide == kMostSites);

enum Part { Offset, Gain, AlongX, AlongY, Parts };

/// The mean difference at each site, and the terms that may explain it.
class SiteValues {
 public:
  SiteValues(const FramePair& pair, const Camera& camera, std::span<const int> sites) {
    for (Patch* patch : {&difference_, &weight_, &terms_[Gain], &terms_[AlongX], &terms_[AlongY]}) {
      patch->fill([](int) { return Quad{}; });
    }
    terms_[Offset].fill([](int) { return quadOf(1); });
    visitSampleType(pair.shape.type, [&]<class Sample>(Sample) { read<Sample>(pair, camera, sites); });
    meanLevel_ = weight_.dot(terms_[Gain]) / std::max(weight_.dot(terms_[Offset]), 1e-20F);
    terms_[Gain].fill([&](int i) { return terms_[Gain][i] - meanLevel_; });
  }

  [[nodiscard]] float medianDifference() const { return medianDifference_; }

  /// Least squares in which a site counts less the worse it fits, so that molecules which switch hardly count.
  [[nodiscard]] ChangeFit fit(bool withGain, bool withMotion, int rounds) const {
    // Lamps and stages move little. Without that, one molecule alone in the picture would be taken for the lamp.
    const std::array<float, Parts> stiffness{1e-12F, withGain ? 1000 : 1e18F, withMotion ? 400 : 1e18F,
                                             withMotion ? 400 : 1e18F};
    const int count = withMotion ? Parts : withGain ? Gain + 1 : Offset + 1;
    NormalEquations::Vector parts{medianDifference_};
    NormalEquations equations(count);
    Patch trust(kSitesSide);
    Patch weighted(kSitesSide);
    for (int round = 0; round < rounds; ++round) {
      trust.fill([&](int i) {
        Quad left = difference_[i];
        for (int part = 0; part < count; ++part) left -= parts[part] * terms_[part][i];
        return weight_[i] / (1 + left * left * weight_[i] * 0.2F);
      });
      for (int part = 0; part < count; ++part) {
        weighted.fill([&](int i) { return trust[i] * terms_[part][i]; });
        for (int other = 0; other <= part; ++other) equations.matrix[part][other] = weighted.dot(terms_[other]);
        equations.matrix[part][part] += stiffness[part];
        equations.right[part] = weighted.dot(difference_);
      }
      if (!equations.factor()) return {};
      parts = equations.solution();
    }
    const auto score = [&](Part part) {
      return part < count ? parts[part] / std::sqrt(equations.varianceOf(part)) : 0;
    };
    const float gain = withGain ? parts[Gain] : 0;
    return {{gain, parts[Offset] - gain * meanLevel_, parts[AlongX], parts[AlongY]},
            score(Gain),
            score(AlongX),
            score(AlongY)};
  }

 private:
  template <class Sample>
  void read(const FramePair& pair, const Camera& camera, std::span<const int> sites) {
    const auto* const earlier = reinterpret_cast<const Sample*>(pair.earlier);
    const auto* const later = reinterpret_cast<const Sample*>(pair.later);
    const int width = pair.shape.width;
    const bool isWhole = pair.valid == Region{0, 0, width, pair.shape.height};
    const Region inner{pair.valid.x + 2, pair.valid.y + 2, pair.valid.width - 4, pair.valid.height - 4};
    using Sum = decltype(Sample{} + Sample{});
    const float toMean = camera.scale / 9;
    std::array<float, 33> some{};
    int someCount = 0;
    int i = 0;
    for (const int site : sites) {
      if (!isWhole && !inner.contains(site % width, site / width)) continue;
      Sum difference = 0;
      Sum sum = 0;
      Sum alongX = 0;
      Sum alongY = 0;
      const auto both = [&](int pixel) { return earlier[pixel] + later[pixel]; };
      for (int k = -1; k <= 1; ++k) {
        const int row = site + k * width;
        const Sum first = earlier[row - 1] + earlier[row] + earlier[row + 1];
        const Sum second = later[row - 1] + later[row] + later[row + 1];
        difference += first - second;
        sum += first + second;
        alongX += both(row + 2) + both(row + 1) - both(row - 1) - both(row - 2);
        alongY += both(site + k + 2 * width) - both(site + k - 2 * width) + k * (first + second);
      }
      const std::array values{difference * toMean, sum * toMean, alongX * toMean, alongY * toMean};
      if (!(std::abs(values[0]) + std::abs(values[1]) + std::abs(values[2]) + std::abs(values[3]) < 1e9F)) continue;
      difference_[i / 4][i % 4] = values[0];
      for (int part = Gain; part < Parts; ++part) terms_[part][i / 4][i % 4] = values[part];
      weight_[i / 4][i % 4] = 4.5F / camera.varianceAt(values[Gain] / 2);
      if (i++ % 12 == 0 && someCount < std::ssize(some)) some[someCount++] = values[0];
    }
    std::nth_element(some.begin(), some.begin() + someCount / 2, some.begin() + someCount);
    medianDifference_ = some[someCount / 2];
  }

  Patch difference_{kSitesSide};
  Patch weight_{kSitesSide};
  std::array<Patch, Parts> terms_{Patch(kSitesSide), Patch(kSitesSide), Patch(kSitesSide), Patch(kSitesSide)};
  float meanLevel_ = 0;
  float medianDifference_ = 0;
};

constexpr int kRounds = 6;

}  // namespace

ChangeFit fitChange(const FramePair& pair, const Camera& camera, std::span<const int> sites) {
  return SiteValues(pair, camera, sites).fit(true, true, kRounds);
}

FrameChange changeBetween(const FramePair& pair, const Calibration& calibration) {
  if (calibration.steadying.sites.empty()) return {};
  constexpr float kPlainScore = 8;
  constexpr float kPlainGain = 0.015F;    // 3% of the light.
  constexpr float kPlainMotion = 0.025F;  // 0.1 pixels.
  constexpr float kSwitchGain = 0.2F;
  const std::span<const int> sites = calibration.steadying.sites;
  // A few bright molecules can pass for a change of the whole picture, but hardly in both halves of it at once.
  const auto isInBothHalves = [&](float FrameChange::*part) {
    const float upper = fitChange(pair, calibration.camera, sites.first(sites.size() / 2)).change.*part;
    const float lower = fitChange(pair, calibration.camera, sites.subspan(sites.size() / 2)).change.*part;
    return std::abs(upper - lower) < 0.6F * std::abs(upper + lower);
  };
  const SiteValues values(pair, calibration.camera, sites);
  const ChangeFit free = values.fit(true, true, 2);
  const auto isPlain = [&](float score, float FrameChange::*part, float least) {
    return std::abs(score) > kPlainScore && std::abs(free.change.*part) > least && isInBothHalves(part);
  };
  const bool withGain = calibration.steadying.flickers || isPlain(free.gainScore, &FrameChange::gain, kPlainGain);
  const bool withMotion = calibration.steadying.shakes || isPlain(free.xScore, &FrameChange::x, kPlainMotion) ||
                          isPlain(free.yScore, &FrameChange::y, kPlainMotion);
  const FrameChange change = values.fit(withGain, withMotion, withGain || withMotion ? kRounds : 3).change;
  if (std::abs(change.gain) < kSwitchGain) return change;
  // A lamp that is switched changes the background too.
  const bool isSwitched =
      values.medianDifference() * (change.gain > 0 ? 1.0F : -1.0F) > 0.3F && isInBothHalves(&FrameChange::gain);
  return isSwitched ? FrameChange{.isCut = 1} : values.fit(false, withMotion, kRounds).change;
}

}  // namespace framepeak
