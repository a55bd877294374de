#include "core/base/parallel.h"
#include "core/method/events/camera.h"
#include "core/method/events/patch.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

/// Sums over pairs of frames, for each pixel.
struct PixelSums {
  std::vector<float> level;
  std::vector<float> stray;  ///< How far its difference lay from its neighbours', over the expected noise.
  std::vector<float> count;  ///< Of the pairs in `stray`: those in which the neighbours were quiet.

  template <class Sample>
  void addRow(const Sample* earlier, const Sample* later, std::size_t first, int width, const Camera& camera) {
    const auto add = [](float* sums, Quad values) {
      values += quadFrom(sums);
      std::memcpy(sums, &values, sizeof values);
    };
    const auto around = [width, share = camera.scale / 4](const Sample* p) {
      return (quadFrom(p - 1) + quadFrom(p + 1) + quadFrom(p - width) + quadFrom(p + width)) * share;
    };
    // The last few pixels of a row may be left out. They are then taken for sound.
    for (std::size_t i = first + 1; i + 4 < first + width; i += 4) {
      const Quad before = around(earlier + i);
      const Quad after = around(later + i);
      const Quad own = quadFrom(earlier + i) * camera.scale;
      const Quad ownAfter = quadFrom(later + i) * camera.scale;
      Quad noise = 2 + camera.slope * larger(before + after - 2 * camera.darkest, Quad{});
      for (int k = 0; k < 4; ++k) noise[k] = std::sqrt(noise[k]);
      const Quad apart = (own - ownAfter) - (before - after);
      const Quad size = larger(apart, -apart);
      const auto isQuiet = larger(before - after, after - before) < 1.5F * noise;
      add(&level[i], (own + ownAfter) / 2);
      add(&stray[i], isQuiet ? 12 * size / (12 * noise + size) : Quad{});  // A cosmic ray counts for little.
      add(&count[i], isQuiet ? quadOf(1) : Quad{});
    }
  }
};

}  // namespace

PixelSurvey surveyPixels(Bursts& bursts, const Camera& camera) {
  constexpr int kRowsAtOnce = 16;
  const FrameShape shape = bursts.shape();
  const std::vector<float> zeros(shape.pixels());
  PixelSums sums{zeros, zeros, zeros};
  int pairCount = 0;
  for (int i = 0; i < std::min(bursts.usualCount(), 8); ++i) {
    const Footage& burst = bursts.get(i, {camera});
    const std::vector<int> pairs = Bursts::soundPairs(burst);
    pairCount += static_cast<int>(pairs.size());
    parallelFor((shape.height - 2 + kRowsAtOnce - 1) / kRowsAtOnce, [&](int band) {
      for (const int frame : pairs) {
        for (int y = 1 + band * kRowsAtOnce; y < std::min(1 + (band + 1) * kRowsAtOnce, shape.height - 1); ++y) {
          visitSampleType(shape.type, [&]<class Sample>(Sample) {
            sums.addRow(reinterpret_cast<const Sample*>(burst.shot(frame).pixels),
                        reinterpret_cast<const Sample*>(burst.shot(frame + 1).pixels),
                        static_cast<std::size_t>(y) * shape.width, shape.width, camera);
          });
        }
      }
    });
  }

  PixelSurvey survey{std::move(sums.level)};
  for (float& level : survey.mean) level /= static_cast<float>(std::max(pairCount, 1));
  for (std::size_t i = 0; i < shape.pixels(); ++i) {
    if (sums.count[i] == 0 && survey.mean[i] == 0) survey.mean[i] = NAN;
  }
  constexpr float kFewestPairs = 16;
  const auto strayOf = [&](std::size_t i) { return sums.count[i] >= kFewestPairs ? sums.stray[i] / sums.count[i] : 0; };
  std::vector<double> some;
  for (std::size_t i = 0; i < shape.pixels(); i += shape.pixels() / 4096 | 1) {
    if (strayOf(i) > 0) some.push_back(strayOf(i));
  }
  if (some.empty() || !camera.hasNoise) return survey;

  // Independent pixels of the expected noise give 0.8.
  const auto usual = static_cast<float>(std::max(quantile(some, 0.5), 0.8));
  survey.extra = zeros;
  for (std::size_t i = 0; i < shape.pixels(); ++i) {
    const float ratio = strayOf(i) / usual;
    if (!(ratio > 1.2F && ratio > 1.1F + 5.5F / std::sqrt(sums.count[i]))) continue;
    const float undamped = ratio * (1 + 0.12F * (ratio - 1));
    const float extra =
        1.25F * (undamped * undamped - 1) * camera.varianceAt(std::fmin(survey.mean[i - 1], survey.mean[i + 1]));
    survey.extra[i] = std::isfinite(extra) ? extra : 0;
    ++survey.noisyPixels;
  }
  if (survey.noisyPixels == 0) survey.extra = {};
  return survey;
}

}  // namespace framepeak
