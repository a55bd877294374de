#include "core/method/events/spot_fit.h"

#include "core/method/events/normal_equations.h"

namespace framepeak {
namespace {

/// Room for the derivative of the model by each unknown. It is kept, being too large for a small thread's stack.
std::vector<Patch>& derivativesFor(int side) {
  thread_local std::vector<Patch> patches(NormalEquations::kMostUnknowns, Patch(0));
  for (Patch& patch : patches) patch.resize(side);
  return patches;
}

/// What the spots leave of the step. Three patches of `shapes` are drawn for each.
Patch residualOf(const SpotFit& fit, const Step& step, std::vector<Patch>& shapes) {
  Patch left = step.light;
  for (int k = 0; k < fit.count; ++k) {
    const Spot& spot = fit.spots[k];
    Patch& shape = shapes[3 * k];
    drawSpot(spot.x, spot.y, spot.width, shape, shapes[3 * k + 1], shapes[3 * k + 2]);
    left.fill([&, light = spot.light](int i) { return left[i] - light * shape[i]; });
  }
  return left;
}

void drawWidening(const Spot& spot, const Patch& shape, Patch& widening) {
  const int side = shape.side();
  const float perSquare = 1 / (spot.width * spot.width);
  for (int row = 0, i = 0; row < side; ++row) {
    const float dy = static_cast<float>(row) - spot.y;
    for (int column = 0; column < side; column += 4, ++i) {
      const Quad dx = Quad{0, 1, 2, 3} + (static_cast<float>(column) - spot.x);
      widening[i] = shape[i] * ((dx * dx + dy * dy) * perSquare - 2);
    }
  }
}

/// Fills in the equations from row `kRow` on. With the row fixed at compile time, its sums stay in registers.
template <int kRow = 0>
void sumRows(const std::vector<Patch>& derivatives, const Patch& weight, const Patch& left,
             NormalEquations& equations) {
  std::array<Quad, kRow + 1> sums{};
  Quad right{};
  for (int i = 0, count = weight.quadCount(); i < count; ++i) {
    const Quad weighted = derivatives[kRow][i] * weight[i];
    for (int column = 0; column <= kRow; ++column) sums[column] += weighted * derivatives[column][i];
    right += weighted * left[i];
  }
  for (int column = 0; column <= kRow; ++column) equations.matrix[kRow][column] = total(sums[column]);
  equations.right[kRow] = total(right);
  if constexpr (kRow + 1 < NormalEquations::kMostUnknowns) {
    if (kRow + 1 < equations.count) sumRows<kRow + 1>(derivatives, weight, left, equations);
  }
}

}  // namespace

// Gauss-Newton. The unknowns are each spot's light and, in widths times that light, its moves: so all have one size.
bool SpotFit::refine(const Step& step, bool freesWidth) {
  const int side = step.light.side();
  std::vector<Patch>& derivatives = derivativesFor(side);
  NormalEquations equations(3 * count + (freesWidth ? 1 : 0));
  constexpr int kMostRounds = 8;
  for (int round = 0; round < kMostRounds; ++round) {
    const Patch left = residualOf(*this, step, derivatives);
    if (freesWidth) drawWidening(spots[0], derivatives[0], derivatives[3 * count]);
    sumRows(derivatives, step.weight, left, equations);
    for (int k = 0; k < count; ++k) spots[k].ownVariance = 1 / equations.matrix[3 * k][3 * k];
    if (!equations.factor()) return false;
    const NormalEquations::Vector change = equations.solution();
    float gain = 0;  // What this round takes off the misfit, were the model linear.
    for (int a = 0; a < equations.count; ++a) gain += change[a] * equations.right[a];

    // A round moves no spot by more than half its width, and no light through zero.
    float stretch = 1;
    for (int a = 0; a < equations.count; ++a) {
      const float light = spots[a < 3 * count ? a / 3 : 0].light;
      const float limit = a == 3 * count ? 0.3F : a % 3 != 0 || change[a] * light < 0 ? 0.6F : 100;
      stretch = std::max(stretch, std::abs(change[a] / light) / limit);
    }
    if (!(stretch < 1e6F)) return false;
    for (int k = 0; k < count; ++k) {
      Spot& spot = spots[k];
      const float toPixels = spot.width / (spot.light * stretch);
      spot.x += change[3 * k + 1] * toPixels;
      spot.y += change[3 * k + 2] * toPixels;
      if (k == 0 && freesWidth) spot.width = std::max(spot.width + change[3 * count] * toPixels, 0.35F);
      spot.light += change[3 * k] / stretch;
    }
    const bool isSettled = stretch == 1 && gain < 5;
    if (!isSettled && round + 1 < kMostRounds) continue;
    misfit = left.sum([&](int i) { return left[i] * left[i] * step.weight[i]; }) - (isSettled ? gain : 0);
    break;
  }
  for (int k = 0; k < count; ++k) {
    Spot& spot = spots[k];
    const float toPixels = spot.width / spot.light;
    spot.lightVariance = equations.varianceOf(3 * k);
    spot.placeVariance = (equations.varianceOf(3 * k + 1) + equations.varianceOf(3 * k + 2)) / 2 * toPixels * toPixels;
  }
  return true;
}

Step SpotFit::withOnly(int spot, const Step& step) const {
  SpotFit others = *this;
  others.spots[spot] = spots[--others.count];
  return {step.area, step.before, step.after, residualOf(others, step, derivativesFor(step.light.side())), step.weight};
}

bool SpotFit::addSpot(const Step& step) {
  const int side = step.light.side();
  Patch left = residualOf(*this, step, derivativesFor(side));
  left.fill([&](int i) { return left[i] * step.weight[i]; });
  const Patch sums = left.smoothed();
  const Patch weights = step.weight.smoothed();
  const float width = spots[0].width;

  // Smoothing leaves 9/64 of the variance, so this is about 7 times the variance of the noise.
  float best = 1;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (const int i = (y * side + x) / 4;
          x % 4 == 0 && total(larger(sums[i] * sums[i] - best * weights[i], Quad{})) == 0) {
        x += 3;  // None of these four is better.
        continue;
      }
      const float sum = sums.at(x, y);
      const float weight =
          weights.at(x, y) * (x == 0 || x == side - 1 ? 1.67F : 1) * (y == 0 || y == side - 1 ? 1.67F : 1);
      if (sum * sum <= best * weight) continue;
      const Spot spot{sum / weight * 10 * width * width, static_cast<float>(x), static_cast<float>(y), width};
      const auto isBeside = [&](const Spot& other) {
        return (other.x - spot.x) * (other.x - spot.x) + (other.y - spot.y) * (other.y - spot.y) < 1.5F * width * width;
      };
      if (std::any_of(spots.begin(), spots.begin() + count, isBeside)) continue;
      best = sum * sum / weight;
      spots[count] = spot;
    }
  }
  if (spots[count].light == 0) return false;
  ++count;
  return true;
}

}  // namespace framepeak
