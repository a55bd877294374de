#include "core/method/molecules/steadying.h"

#include "core/method/molecules/gauges.h"
#include "core/method/molecules/normal_equations.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

using namespace lives;

/// From one plane to the next: level += offset + gain * level - x * slope along x - y * slope along y.
enum Part { Offset, Gain, AlongX, AlongY, Parts };
using Change = NormalEquations<Parts>::Vector;
using Values = std::array<float, Gauges::kCount>;

/// Eight sums side by side, which a compiler can put into a vector without changing their order.
float dot(const Values& a, const Values& b) {
  std::array<float, 8> sums{};
  for (int i = 0; i < Gauges::kCount; i += 8) {
    for (int k = 0; k < 8; ++k) sums[k] += a[i + k] * b[i + k];
  }
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

/// One over the variance of the difference of two readings of 9 pixels.
float precisionOf(const Gauges::Reading& a, const Gauges::Reading& b, int i, const Camera& camera) {
  return a.weight[i] * b.weight[i] * 4.5F / camera.varianceAt((a.level[i] + b.level[i]) / 2);
}

/// Least squares in which a gauge counts less the worse it fits, so that molecules which switch hardly count.
Change fitChange(const Gauges::Reading& before, const Gauges::Reading& after, const Camera& camera) {
  // Lamps and stages move little. Without that, one molecule alone in the picture would be taken for them.
  constexpr Change kStiffness{1e-6, 400, 100, 100};
  std::array<Values, Parts> terms{};
  Values change{};
  Values precision{};
  for (int i = 0; i < Gauges::kCount; ++i) {
    change[i] = after.level[i] - before.level[i];
    precision[i] = precisionOf(before, after, i, camera);
    terms[Offset][i] = 1;
    terms[Gain][i] = (before.level[i] + after.level[i]) / 2;
    terms[AlongX][i] = (before.alongX[i] + after.alongX[i]) / -2;
    terms[AlongY][i] = (before.alongY[i] + after.alongY[i]) / -2;
  }
  Change parts{};
  for (int round = 0; round < 4; ++round) {
    const std::array<float, Parts> known{static_cast<float>(parts[0]), static_cast<float>(parts[1]),
                                         static_cast<float>(parts[2]), static_cast<float>(parts[3])};
    Values trust{};
    for (int i = 0; i < Gauges::kCount; ++i) {
      const float left = change[i] - known[Offset] - known[Gain] * terms[Gain][i] - known[AlongX] * terms[AlongX][i] -
                         known[AlongY] * terms[AlongY][i];
      trust[i] = precision[i] / (1 + 0.2F * left * left * precision[i]);
    }
    NormalEquations<Parts> equations;
    for (int part = 0; part < Parts; ++part) {
      Values weighted{};
      for (int i = 0; i < Gauges::kCount; ++i) weighted[i] = trust[i] * terms[part][i];
      for (int other = 0; other <= part; ++other) equations.matrix[part][other] = dot(weighted, terms[other]);
      equations.matrix[part][part] += kStiffness[part];
      equations.right[part] = dot(weighted, change);
    }
    parts = equations.solution().value_or(Change{});
  }
  return parts;
}

/// For each plane, whether far more gauges than usual change after it, and are still changed `lasting` planes on.
std::vector<bool> jumpsOf(const Gauges& gauges, int planes, const Camera& camera, int lasting, double leastShare) {
  constexpr float kPlain = 16;  // A squared z.
  std::vector<double> shares;
  for (int plane = 0; plane + 1 < planes; ++plane) {
    const Gauges::Reading& earlier = gauges[std::max(plane - lasting, 0)];
    const Gauges::Reading& later = gauges[std::min(plane + 1 + lasting, planes - 1)];
    int changed = 0;
    for (int i = 0; i < Gauges::kCount; ++i) {
      const float atOnce = gauges[plane + 1].level[i] - gauges[plane].level[i];
      const float forGood = later.level[i] - earlier.level[i];
      const float least = std::min(atOnce * atOnce, atOnce * forGood);
      changed += least * precisionOf(gauges[plane], gauges[plane + 1], i, camera) > kPlain ? 1 : 0;
    }
    shares.push_back(static_cast<double>(changed) / gauges.count());
  }
  const double usual = quantile(shares, 0.5);
  const double bar = leastShare + usual + 3 * (quantile(shares, 0.85) - usual);
  std::vector<bool> jumps(shares.size());
  for (std::size_t k = 0; k < shares.size(); ++k) jumps[k] = shares[k] > bar;
  return jumps;
}

/// A knock, a lamp that is switched, or one frame that is unlike all others.
std::vector<bool> cutsOf(const Gauges& gauges, std::span<const Change> changes, const Camera& camera) {
  constexpr int kLasting = 3;
  constexpr double kMost = 0.6;  // Of the gauges, or of the light. Neither molecules nor flicker change so much.
  const int planes = static_cast<int>(changes.size()) + 1;
  std::vector<bool> cuts = jumpsOf(gauges, planes, camera, kLasting, kJumpShare);
  const std::vector<bool> brief = jumpsOf(gauges, planes, camera, 0, kMost);
  for (int k = 0; k + 1 < planes; ++k) cuts[k] = cuts[k] || brief[k] || std::abs(changes[k][Gain]) > kMost;
  return cuts;
}

/// Whether the two halves agree on a part. Only signs count, so a few wild pairs do not.
bool agreeOn(Part part, const std::array<std::vector<Change>, 2>& halves, bool aboutMedian) {
  std::array<std::vector<double>, 2> values;
  for (int half = 0; half < 2; ++half) {
    for (const Change& change : halves[half]) values[half].push_back(change[part]);
    const double middle = aboutMedian ? quantile(values[half], 0.5) : 0;
    for (double& value : values[half]) value -= middle;
  }
  const auto count = static_cast<double>(values[0].size());
  double agreement = 0;
  for (std::size_t i = 0; i < values[0].size(); ++i) agreement += values[0][i] * values[1][i] > 0 ? 1 : -1;
  return agreement > std::max(kAgreement * count, 4 * std::sqrt(count));
}

/// What is left of `path` beside a straight line through the points around each.
std::vector<double> quickPart(const std::vector<double>& path) {
  const auto count = static_cast<int>(path.size());
  const int reach = kSlowFrames;
  std::vector<double> quick;
  for (int i = 0; i < count; ++i) {
    NormalEquations<2> line;
    for (int k = std::max(i - reach, 0); k < std::min(i + reach + 1, count); ++k) {
      const double near = 1 - (k - i) * (k - i) / ((reach + 1.0) * (reach + 1.0));
      line.add({1, static_cast<double>(k - i)}, path[k] - path[i], near * near);
    }
    quick.push_back(-line.solution().value_or(NormalEquations<2>::Vector{})[0]);
  }
  return quick;
}

/// `changes[k]` leads from plane k to the next.
void undoFlicker(std::span<Plane> shot, std::span<const Change> changes) {
  std::vector<double> gains{0};
  std::vector<double> offsets{0};
  for (const Change& change : changes) {
    gains.push_back(gains.back() + change[Gain]);
    offsets.push_back(offsets.back() + change[Offset]);
  }
  gains = quickPart(gains);
  offsets = quickPart(offsets);
  for (std::size_t k = 0; k < shot.size(); ++k) {
    const double half = std::clamp(gains[k] / 2, -0.5, 0.5);
    shot[k].gain = static_cast<float>(shot[k].gain * (1 - half) / (1 + half));
    shot[k].offset = static_cast<float>((shot[k].offset * (1 - half) - offsets[k]) / (1 + half));
  }
}

void undoMotion(std::span<Plane> shot, std::span<const Change> changes) {
  for (std::size_t k = 1; k < shot.size(); ++k) {
    shot[k].shiftX = shot[k - 1].shiftX + static_cast<float>(changes[k - 1][AlongX]);
    shot[k].shiftY = shot[k - 1].shiftY + static_cast<float>(changes[k - 1][AlongY]);
  }
  const Plane middle = shot[shot.size() / 2];
  for (Plane& plane : shot) {
    plane.shiftX -= middle.shiftX;
    plane.shiftY -= middle.shiftY;
  }
}

}  // namespace

void steady(MovieBox& box, const Camera& camera) {
  constexpr int kFewestGauges = 12;  // With fewer, one molecule would be most of them.
  const int planes = box.planeCount();
  if (!camera.hasNoise || planes < 3) return;
  std::array<std::vector<Change>, 2> halves;
  std::array<std::vector<bool>, 2> jumps;
  for (int half = 0; half < 2; ++half) {
    const Gauges gauges(box, camera, half == 0);
    if (gauges.count() < kFewestGauges) return;
    for (int plane = 0; plane + 1 < planes; ++plane)
      halves[half].push_back(fitChange(gauges[plane], gauges[plane + 1], camera));
    jumps[half] = cutsOf(gauges, halves[half], camera);
  }
  // Light that fades evenly is no flicker, but a stage that moves evenly does move.
  box.faults.flickers = agreeOn(Gain, halves, true) || agreeOn(Offset, halves, true);
  box.faults.shakes = agreeOn(AlongX, halves, false) || agreeOn(AlongY, halves, false);

  std::vector<Change> changes(planes - 1);
  for (int plane = 0; plane + 1 < planes; ++plane) {
    for (int part = 0; part < Parts; ++part)
      changes[plane][part] = (halves[0][plane][part] + halves[1][plane][part]) / 2;
  }
  for (int first = 0, end = 1; end <= planes; ++end) {
    if (end < planes && !(jumps[0][end - 1] && jumps[1][end - 1])) continue;
    if (end < planes) box.faults.jumps.insert(box.frames[end - 1]);
    const std::span shot = std::span(box.planes).subspan(first, end - first);
    for (Plane& plane : shot) {
      plane.shotFirst = first;
      plane.shotEnd = end;
    }
    const auto within = std::span(changes).subspan(first, end - first - 1);
    if (box.faults.flickers) undoFlicker(shot, within);
    if (box.faults.shakes) undoMotion(shot, within);
    first = end;
  }
}

}  // namespace framepeak
