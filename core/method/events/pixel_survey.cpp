#include "core/base/parallel.h"
#include "core/method/events/camera.h"
#include "core/method/robust.h"

namespace framepeak {
namespace {

/// Sums over pairs of frames, for each pixel.
struct PixelSums {
  std::vector<float> level;
  std::vector<float> stray;  ///< How far its difference lay from its neighbours', over the expected noise.
  std::vector<float> count;  ///< Of the pairs in `stray`: those in which the neighbours were quiet.

  template <class Sample>
  void addRow(const Sample* earlier, const Sample* later, std::size_t first, int width, const Camera& camera) {
    const float scale = camera.scale;
    const float darkest = camera.darkest;
    const float slope = camera.slope;
    float* __restrict const levels = &level[first];
    float* __restrict const strays = &stray[first];
    float* __restrict const counts = &count[first];
    earlier += first;
    later += first;
    const auto around = [width](const Sample* p) { return static_cast<float>(p[-1] + p[1] + p[-width] + p[width]); };
    for (int x = 1; x < width - 1; ++x) {
      const float before = around(earlier + x) * (scale / 4);
      const float after = around(later + x) * (scale / 4);
      const float light = (before + after) / 2 - darkest;
      const float perNoise = 1 / std::sqrt(2 + slope * (light + std::abs(light)));
      const float own = std::abs(static_cast<float>(earlier[x] - later[x]) * scale - (before - after)) * perNoise;
      const auto isQuiet = static_cast<float>(std::abs(before - after) * perNoise < 1.5F);
      levels[x] += static_cast<float>(earlier[x] + later[x]) * (scale / 2);
      strays[x] += isQuiet * 12 * own / (12 + own);  // A cosmic ray counts for little.
      counts[x] += isQuiet;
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
  for (int i = 0; i < std::min(bursts.usualCount(), 10); ++i) {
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
    const float extra = 1.25F * (undamped * undamped - 1) * camera.varianceAt(survey.mean[i - 1]);
    survey.extra[i] = std::isfinite(extra) ? extra : 0;
    ++survey.noisyPixels;
  }
  if (survey.noisyPixels == 0) survey.extra = {};
  return survey;
}

}  // namespace framepeak
