#include "core/analysis/lifetime.h"

#include <QStringList>

#include <numeric>

#include "core/analysis/curve_fit.h"
#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

constexpr int kSettlingFrames = 2;   // A molecule that was lit for less is easily missed.
constexpr double kLeastFall = 3;     // Standard errors by which the rate must fall.
constexpr double kGainForFloor = 6;  // The χ² that a steady rate of other events must explain.
constexpr double kClearMisfit = 5;   // Standard deviations of χ².

/// The rate is exp(Height - Fall * time) + Floor, with time in units of the events' mean time.
enum Unknown { Height, Fall, Floor };

class Decay {
 public:
  /// The last event ends the fit, since the light may have gone off after it.
  explicit Decay(const Experiment& experiment)
      : experiment_(experiment),
        first_(experiment.lightOn + kSettlingFrames),
        frames_(experiment.events.back().frame - first_) {
    // Bins grow with time, so that a quick decay in a long movie needs few.
    for (int edge = 0; edge < frames_; edge += 1 + edge / 50) edges_.push_back(edge);
    edges_.push_back(frames_);
    counts_ = countsBetween(edges_);
    total_ = std::accumulate(counts_.begin(), counts_.end(), 0.0);
    for (std::size_t i = 0; i < counts_.size(); ++i) meanTime_ += counts_[i] * middleOf(i) / std::max(total_, 1.0);
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] double meanTime() const { return meanTime_; }

  [[nodiscard]] std::optional<CurveFit> fit(std::vector<double> start) const {
    const auto expected = [this](std::span<const double> unknowns, std::size_t bin) {
      return (edges_[bin + 1] - edges_[bin]) * rateAt(unknowns, middleOf(bin));
    };
    return fitCurve(expected, counts_, std::move(start), Scatter::Counts);
  }

  /// A site that blinks gives many events, which say less than as many sites would.
  [[nodiscard]] double errorOfFall(const CurveFit& decay) const {
    std::vector<double> pulls(experiment_.events.size());
    forEachEvent(edges_, [&](std::size_t i, std::size_t bin) { pulls[i] = weightOf(i) * decay.pull[Fall][bin]; });
    return std::max(decay.errors[Fall], std::sqrt(experiment_.map.varianceOfSum(pulls)));
  }

  /// In even bins. Returns by how many standard deviations their χ² exceeds what chance gives.
  double draw(const CurveFit& decay, Curve& curve) const {
    const int bins = std::min(static_cast<int>(std::clamp(std::sqrt(total_), 5.0, 50.0)), frames_);
    std::vector<int> edges;
    for (int i = 0; i <= bins; ++i) edges.push_back(static_cast<int>(std::int64_t{frames_} * i / bins));
    const std::vector<double> counts = countsBetween(edges);
    double excess = 0;
    for (int i = 0; i < bins; ++i) {
      double expected = 0;
      for (int frame = edges[i]; frame < edges[i + 1]; ++frame) expected += rateAt(decay.unknowns, frame + 0.5);
      const double frames = edges[i + 1] - edges[i];
      curve.x.push_back(kSettlingFrames + edges[i] + frames / 2);
      curve.y.push_back(counts[i] / frames);
      curve.fit.push_back(expected / frames);
      excess += squared(counts[i] - expected) / (expected + 1) - 1;
    }
    return excess / std::sqrt(2.0 * bins);
  }

 private:
  [[nodiscard]] double middleOf(std::size_t bin) const { return (edges_[bin] + edges_[bin + 1]) / 2.0; }

  [[nodiscard]] double rateAt(std::span<const double> unknowns, double time) const {
    const double floor = unknowns.size() > Floor ? unknowns[Floor] : 0;
    return total_ / meanTime_ * (std::exp(unknowns[Height] - unknowns[Fall] * time / meanTime_) + floor);
  }

  [[nodiscard]] double weightOf(std::size_t event) const {
    return experiment_.blinks ? std::min(experiment_.dyes[event], 1) : experiment_.dyes[event];
  }

  void forEachEvent(const std::vector<int>& edges, const std::function<void(std::size_t, std::size_t)>& visit) const {
    std::size_t bin = 0;
    for (std::size_t i = 0; i < experiment_.events.size(); ++i) {
      const int time = experiment_.events[i].frame - first_;
      if (time < 0 || time >= frames_) continue;
      while (time >= edges[bin + 1]) ++bin;
      visit(i, bin);
    }
  }

  [[nodiscard]] std::vector<double> countsBetween(const std::vector<int>& edges) const {
    std::vector<double> counts(edges.size() - 1);
    forEachEvent(edges, [&](std::size_t i, std::size_t bin) { counts[bin] += weightOf(i); });
    return counts;
  }

  const Experiment& experiment_;
  int first_;
  int frames_;
  std::vector<int> edges_;
  std::vector<double> counts_;
  double total_ = 0;
  double meanTime_ = 0;
};

}  // namespace

Estimate lifetimeOf(const Experiment& experiment) {
  if (std::ssize(experiment.events) < Experiment::kLeastEvents) return {.note = tooFewEvents()};
  const Decay decay(experiment);
  if (decay.total() < Experiment::kLeastEvents) return {.note = tooFewEvents()};
  Estimate lifetime{.count = static_cast<std::size_t>(decay.total())};
  std::optional<CurveFit> fit = decay.fit({0, 1});
  if (!fit) return {.note = Text::tr("The events span too few frames.")};

  QStringList notes;
  const double clumping = squared(decay.errorOfFall(*fit) / fit->errors[Fall]);
  const std::optional<CurveFit> floored = decay.fit({0, 1.2, 0.001});
  if (floored && floored->unknowns[Floor] > 0 && fit->misfit - floored->misfit > kGainForFloor * clumping &&
      floored->unknowns[Fall] > kLeastFall * decay.errorOfFall(*floored)) {
    fit = floored;
    notes << Text::tr("A steady rate of other events is allowed for.");
  }
  const double misfit = decay.draw(*fit, lifetime.curve);
  const double fall = fit->unknowns[Fall];
  const double error = decay.errorOfFall(*fit);
  if (fall < kLeastFall * error) {
    lifetime.curve.fit.clear();
    lifetime.note =
        Text::tr("Events do not clearly get rarer: nothing bleaches, or the movie is too short to show it.");
    return lifetime;
  }
  lifetime.value = decay.meanTime() / fall;
  lifetime.error = decay.meanTime() * (1 / (fall - error) - 1 / (fall + error)) / 2;
  if (experiment.blinks) {
    notes << Text::tr("The molecules blink, so this is how fast their flashes get rarer, dark times included.");
  } else if (misfit > kClearMisfit) {
    notes << Text::tr("The decay is not one exponential, so this time only sums it up.");
  }
  lifetime.note = notes.join(' ');
  return lifetime;
}

}  // namespace framepeak
