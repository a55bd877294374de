#include "core/analysis/light_decay.h"

#include <numeric>

#include "core/analysis/curve_fit.h"
#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

constexpr int kLeastFrames = 10;

/// The light is Height * exp(-Fall * time) + Level, with time as a share of the fitted frames.
enum Unknown { Height, Fall, Level };

/// The first frame that is fully lit. That is not the first of all if the light starts nearer its end than its top.
std::size_t lightOnIn(const std::vector<double>& light) {
  const auto firstHalf = std::span(light).first(light.size() / 2);
  const double top = std::ranges::max(firstHalf);
  const double end = std::reduce(light.end() - kLeastFrames / 2, light.end()) / (kLeastFrames / 2.0);
  if (light.front() > (top + end) / 2) return 0;
  const double most = std::lerp(light.front(), top, 0.8);
  return std::ranges::find_if(firstHalf, [=](double value) { return value >= most; }) - firstHalf.begin() + 1;
}

/// Besides the camera's noise, each molecule bleaches at a moment of its own. That makes the light wander off the curve
/// for many frames, by a variance that grows with the light that has gone. Both show in what the fit leaves over.
double errorOfFall(const CurveFit& fit, const std::vector<double>& light) {
  const std::size_t count = light.size();
  std::vector<double> leftOver{0};  // Running sums.
  for (std::size_t i = 0; i < count; ++i) leftOver.push_back(leftOver.back() + light[i] - fit.fitted[i]);
  // The mean square of the change from one block of frames to the next, and the mean light that goes meanwhile.
  const auto changeOver = [&](std::size_t block) {
    const auto pairs = static_cast<double>(count + 1 - 2 * block);
    std::pair<double, double> change;
    for (std::size_t i = block; i + block <= count; ++i) {
      const double step = leftOver[i + block] - 2 * leftOver[i] + leftOver[i - block];
      change.first += squared(step / static_cast<double>(block)) / pairs;
      change.second += std::abs(fit.fitted[i] - fit.fitted[i - block]) / pairs;
    }
    return change;
  };
  const double block = std::floor(2 + static_cast<double>(count) / std::max(fit.unknowns[Fall], 1.0) / 10);
  const auto [quick, goneQuick] = changeOver(1);
  const auto [slow, goneSlow] = changeOver(static_cast<std::size_t>(block));
  // Blocks average the camera's noise away. What chance leaves of it must not be taken for molecules.
  const double noise = quick / block * (1 + 2 * std::sqrt(block / static_cast<double>(count)));
  const double molecule = std::max(0.0, (slow - noise) / (goneSlow * 2 / 3 - goneQuick / block));
  const double camera = std::max(0.0, quick - molecule * goneQuick) / 2;

  double variance = 0;
  double pullOfLater = 0;
  for (std::size_t i = count; i-- > 0;) {
    pullOfLater += fit.pull[Fall][i];
    variance += camera * squared(fit.pull[Fall][i]);
    if (i > 0) variance += molecule * std::abs(fit.fitted[i] - fit.fitted[i - 1]) * squared(pullOfLater);
  }
  return std::max(std::sqrt(variance), fit.errors[Fall]);
}

}  // namespace

Estimate decayOf(std::span<const double> light) {
  Curve curve;
  for (std::size_t i = 0; i < light.size(); ++i) {
    if (!std::isfinite(light[i])) continue;
    curve.x.push_back(static_cast<double>(i));
    curve.y.push_back(light[i]);
  }
  if (curve.y.size() < 2 * kLeastFrames)
    return {.note = Text::tr("It takes at least %1 frames.").arg(2 * kLeastFrames)};
  const auto dark = static_cast<std::ptrdiff_t>(lightOnIn(curve.y));
  curve.x.erase(curve.x.begin(), curve.x.begin() + dark);
  curve.y.erase(curve.y.begin(), curve.y.begin() + dark);

  const QString steady = Text::tr("The light does not clearly fade towards a level in these frames.");
  const auto [low, high] = std::ranges::minmax(curve.y);
  if (low == high) return {.note = steady};
  std::vector<double> scaled;
  for (const double value : curve.y) scaled.push_back((value - low) / (high - low));
  const double frames = curve.x.back() - curve.x.front();
  const auto model = [&](std::span<const double> unknowns, std::size_t i) {
    return unknowns[Height] * std::exp(-unknowns[Fall] * (curve.x[i] - curve.x.front()) / frames) + unknowns[Level];
  };
  const double mean = std::reduce(scaled.begin(), scaled.end()) / static_cast<double>(scaled.size());
  const std::optional<CurveFit> fit = fitCurve(model, scaled, {1, 1 / mean, 0}, Scatter::Even);
  if (!fit || fit->unknowns[Height] <= 0) return {.note = steady};
  const double fall = fit->unknowns[Fall];
  const double error = errorOfFall(*fit, scaled);
  if (!(fall > 3 * error)) return {.note = steady};
  for (const double value : fit->fitted) curve.fit.push_back(low + value * (high - low));
  return {frames / fall, frames * error / squared(fall), scaled.size(), {}, std::move(curve)};
}

}  // namespace framepeak
