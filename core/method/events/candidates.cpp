#include "core/method/events/candidates.h"

#include <map>
#include <numeric>

#include "core/base/parallel.h"
#include "core/method/events/patch.h"

namespace framepeak {
namespace {

struct Plane {
  int width;
  int height;
  std::vector<float> values;

  template <class Value>
  Plane(FrameShape shape, Value&& value) : width(shape.width), height(shape.height) {
    values.reserve(shape.pixels());
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) values.push_back(value(x, y));
    }
  }

  /// Edge pixels repeat.
  [[nodiscard]] float operator()(int x, int y) const {
    return values[static_cast<std::size_t>(std::clamp(y, 0, height - 1)) * width + std::clamp(x, 0, width - 1)];
  }
};

/// Planes by their frame.
using Planes = std::map<int, Plane>;

Plane smooth(const CandidateSearch& search, const Frame& frame) {
  const Plane raw(frame.shape, [&](int x, int y) { return static_cast<float>(frame.at(x, y)); });
  const Plane columns(frame.shape, [&](int x, int y) {
    float sum = search.down[0] * raw(x, y);
    for (int k = 1; k <= search.reach; ++k) sum += search.down[k] * (raw(x, y - k) + raw(x, y + k));
    return sum;
  });
  return {frame.shape, [&](int x, int y) {
            float sum = search.across[0] * columns(x, y);
            for (int k = 1; k <= search.reach; ++k) sum += search.across[k] * (columns(x - k, y) + columns(x + k, y));
            return sum;
          }};
}

/// The difference of two smoothed frames, less the change of the whole picture.
float steadyDifference(const Plane& earlier, const Plane& later, const FrameChange& change, int x, int y) {
  const auto sum = [&](int dx, int dy) { return earlier(x + dx, y + dy) + later(x + dx, y + dy); };
  const float still = (earlier(x, y) - later(x, y)) - (change.gain * sum(0, 0) + change.offset);
  if (!change.moves()) return still;
  return still - (change.x * (sum(1, 0) - sum(-1, 0)) + change.y * (sum(0, 1) - sum(0, -1)));
}

/// Of two that tie, the first in time or in reading order is the peak. A value that is no number hides nothing.
/// The shortest span need not peak in time: steps in two frames in a row may be two molecules, which a fit can tell.
bool isPeak(const Planes& steps, int frame, int x, int y, float sign, bool inTime) {
  const float height = sign * steps.at(frame)(x, y);
  if (inTime && (sign * steps.at(frame - 1)(x, y) >= height || sign * steps.at(frame + 1)(x, y) > height)) return false;
  for (int i = 1; i <= 4; ++i) {
    const int dx = i == 4 ? 1 : i - 2;
    const int dy = i == 4 ? 0 : 1;
    if (sign * steps.at(frame)(x - dx, y - dy) >= height || sign * steps.at(frame)(x + dx, y + dy) > height)
      return false;
  }
  return true;
}

}  // namespace

CandidateSearch::CandidateSearch(const Calibration& calibration, double sigma, Direction wanted)
    : reach(std::clamp(static_cast<int>(2.2F * calibration.width + 0.7F), 1, kMostReach)),
      darkest(2 * calibration.camera.darkest),
      slope(calibration.camera.slope / 2),
      direction(wanted) {
  const Bell bell(0, calibration.width, kMostReach + 1);
  float sum = bell.heightAt(0);
  for (int k = 1; k <= reach; ++k) sum += 2 * bell.heightAt(k);
  float squares = 0;
  for (int k = 0; k <= reach; ++k) {
    across[k] = bell.heightAt(k) / sum;
    down[k] = across[k] * calibration.camera.scale;
    squares += (k == 0 ? 1 : 2) * across[k] * across[k];
  }
  // The fit sees more frames and knows the noise better, so it has the last word, and the search asks for less.
  const auto least = static_cast<float>(std::clamp(0.78F * sigma, 1.0, 1e6));
  for (int i = 0; i < kSpans; ++i) {
    const auto span = static_cast<float>(1 << i);
    thresholds[i] = least * least * squares * squares * 2 * span * calibration.excessFor(span);
  }
}

void sortCandidates(std::vector<Candidate>& candidates, FrameRange frames) {
  std::vector<std::ptrdiff_t> ends(frames.count + 1);
  for (const Candidate& candidate : candidates) ++ends[candidate.frame - frames.first + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Candidate> sorted(candidates.size());
  for (const Candidate& candidate : candidates) sorted[ends[candidate.frame - frames.first]++] = candidate;
  parallelFor(frames.count,
              [&](int i) { std::sort(sorted.begin() + (i > 0 ? ends[i - 1] : 0), sorted.begin() + ends[i]); });
  candidates = std::move(sorted);
}

std::vector<Candidate> findCandidates(const CandidateSearch& search, const Footage& footage, FrameRange frames) {
  const FrameShape shape = footage.shape();
  const FrameRange needed = CandidateSearch::framesFor(frames);
  Planes smoothed;
  for (int t = std::max(needed.first, footage.held().first); t < std::min(needed.end(), footage.held().end()); ++t) {
    smoothed.emplace(t, smooth(search, footage.frame(t)));
  }

  // steps[i] is the sum of 2^i frames before a boundary minus that of 2^i after it. Each follows from the one before.
  std::array<Planes, CandidateSearch::kSpans> steps;
  for (int t = needed.first; t < needed.end() - 1; ++t) {
    const FrameChange change = footage.changeAfter(t);
    steps[0].emplace(t, Plane(shape, [&](int x, int y) {
                       return change.isCut != 0 ? 0
                                                : steadyDifference(smoothed.at(t), smoothed.at(t + 1), change, x, y);
                     }));
  }
  for (int i = 1; i < CandidateSearch::kSpans; ++i) {
    const Planes& shorter = steps[i - 1];
    for (int t = shorter.begin()->first + i; t <= shorter.rbegin()->first - i; ++t) {
      const Plane& before = shorter.at(t - i);
      const Plane& here = shorter.at(t);
      const Plane& after = shorter.at(t + i);
      steps[i].emplace(t, Plane(shape, [&](int x, int y) { return (before(x, y) + after(x, y)) + 2 * here(x, y); }));
    }
  }

  std::vector<Candidate> candidates;
  for (int t = frames.first; t < frames.end(); ++t) {
    if (footage.changeAfter(t).isCut != 0) continue;
    const Plane& earlier = smoothed.at(t);
    const Plane& later = smoothed.at(t + 1);
    for (int y = CandidateSearch::kEdge; y < shape.height - CandidateSearch::kEdge; ++y) {
      for (int x = CandidateSearch::kEdge; x < shape.width - CandidateSearch::kEdge; ++x) {
        const float light = (earlier(x, y) + later(x, y)) - search.darkest;
        const float variance = 1 + search.slope * (light > 0 ? light : 0);
        for (int i = 0; i < CandidateSearch::kSpans; ++i) {
          const float step = steps[i].at(t)(x, y);
          if (!(step * step > search.thresholds[i] * variance)) continue;
          if (search.direction == (step > 0 ? Direction::Rising : Direction::Falling)) continue;
          if (!isPeak(steps[i], t, x, y, step > 0 ? 1 : -1, i > 0)) continue;
          candidates.push_back({t, static_cast<std::uint16_t>(y), static_cast<std::uint16_t>(x),
                                static_cast<std::uint16_t>(1 << i), static_cast<std::int16_t>(step > 0 ? 1 : -1)});
        }
      }
    }
  }
  return candidates;
}

}  // namespace framepeak
