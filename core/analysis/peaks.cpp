#include "core/analysis/peaks.h"

#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

constexpr double kLeastErrors = 4;     // By which a peak must stand out.
constexpr double kGainForSecond = 16;  // The χ² that a second peak must explain.
constexpr double kLeastSecond = 0.2;   // Its height, as a share of the other's.

/// Lengths are shares of the profile's, and heights are shares of its range.
enum Unknown { Level, Sigma, Height, Centre, SecondHeight, Distance };

class Peaks {
 public:
  Peaks(const Curve& profile, Scatter scatter) : profile_(profile), scatter_(scatter) {
    const auto [low, high] = std::ranges::minmax(profile.y);
    base_ = scatter == Scatter::Counts ? 0 : low;
    range_ = high - base_;
  }

  [[nodiscard]] double length() const { return profile_.x.back() - profile_.x.front(); }
  [[nodiscard]] double shareAt(std::size_t i) const { return (profile_.x[i] - profile_.x.front()) / length(); }

  [[nodiscard]] double valueAt(std::span<const double> unknowns, double share) const {
    const auto bell = [&](double centre) { return std::exp(-squared((share - centre) / unknowns[Sigma]) / 2); };
    double value = unknowns[Height] * bell(unknowns[Centre]);
    if (unknowns.size() > SecondHeight) value += unknowns[SecondHeight] * bell(unknowns[Centre] + unknowns[Distance]);
    return levelOf(unknowns) + range_ * value;
  }

  [[nodiscard]] double levelOf(std::span<const double> unknowns) const {
    // A count's level cannot be negative, and the search would stall at a hard limit.
    return scatter_ == Scatter::Counts ? range_ * (squared(unknowns[Level]) + 1e-6) : base_ + range_ * unknowns[Level];
  }

  /// Starts from the tip and from the points next to it that lie above half its height.
  [[nodiscard]] std::optional<CurveFit> fitOne() const {
    const std::vector<double>& y = profile_.y;
    const double ends = (y.front() + y.back()) / 2;
    const std::size_t tip =
        std::ranges::max_element(y, {}, [=](double value) { return std::abs(value - ends); }) - y.begin();
    const auto isHigh = [&](std::size_t i) { return i < y.size() && (y[i] - ends) / (y[tip] - ends) > 0.5; };
    std::size_t from = tip;
    std::size_t to = tip;
    while (isHigh(from - 1)) --from;
    while (isHigh(to + 1)) ++to;
    const double level = (ends - base_) / range_;
    const double width = shareAt(to) - shareAt(from) + 1 / static_cast<double>(y.size());
    return fitFrom({scatter_ == Scatter::Counts ? std::sqrt(level + 0.01) : level, width / kWidthAtHalfHeight,
                    (y[tip] - ends) / range_, (shareAt(from) + shareAt(to)) / 2});
  }

  /// The second peak may hide in the first, or lie where the first leaves most over.
  [[nodiscard]] std::optional<CurveFit> fitTwo(const CurveFit& one) const {
    const std::vector<double>& u = one.unknowns;
    const auto leftOver = [&](std::size_t i) { return (profile_.y[i] - one.fitted[i]) / range_ / u[Height]; };
    std::size_t most = 0;
    for (std::size_t i = 0; i < profile_.y.size(); ++i) most = leftOver(i) > leftOver(most) ? i : most;
    const auto split =
        fitFrom({u[Level], u[Sigma] / 2, u[Height], u[Centre] - 0.8 * u[Sigma], u[Height], 1.6 * u[Sigma]});
    const auto apart =
        fitFrom({u[Level], u[Sigma], u[Height], u[Centre], leftOver(most) * u[Height], shareAt(most) - u[Centre]});
    return !apart || (split && split->misfit < apart->misfit) ? split : apart;
  }

 private:
  [[nodiscard]] std::optional<CurveFit> fitFrom(std::vector<double> start) const {
    const auto model = [this](std::span<const double> unknowns, std::size_t i) {
      return valueAt(unknowns, shareAt(i));
    };
    return fitCurve(model, profile_.y, std::move(start), scatter_);
  }

  const Curve& profile_;
  Scatter scatter_;
  double base_;
  double range_;
};

std::vector<double> centresOf(const CurveFit& fit) {
  if (fit.unknowns.size() <= Distance) return {fit.unknowns[Centre]};
  return {fit.unknowns[Centre], fit.unknowns[Centre] + fit.unknowns[Distance]};
}

/// Whether each peak stands out, and lies inside the profile with both its flanks.
bool isClear(const CurveFit& fit) {
  const double flank = std::abs(fit.unknowns[Sigma]) * kWidthAtHalfHeight / 2;
  return std::abs(fit.unknowns[Height]) > kLeastErrors * fit.errors[Height] &&
         std::abs(fit.unknowns[Sigma]) > 3 * fit.errors[Sigma] &&
         std::ranges::all_of(centresOf(fit), [=](double centre) { return centre > flank && centre < 1 - flank; });
}

bool isBetter(const CurveFit& two, const CurveFit& one, Scatter scatter) {
  const double variance = two.misfit / static_cast<double>(two.fitted.size() - two.unknowns.size());
  const double ratio = two.unknowns[SecondHeight] / two.unknowns[Height];
  // Two bells that are closer than this make one hump, like any peak that is not quite a bell.
  const bool hasDip = std::abs(two.unknowns[Distance]) > 2 * std::abs(two.unknowns[Sigma]);
  return hasDip && ratio > kLeastSecond && ratio < 1 / kLeastSecond &&
         one.misfit - two.misfit > kGainForSecond * (scatter == Scatter::Counts ? std::max(variance, 1.0) : variance);
}

}  // namespace

PeakFit fitPeaks(const Curve& profile, Scatter scatter) {
  constexpr std::size_t kLeastPoints = 7;
  constexpr int kDrawnPoints = 200;
  const Estimate none{.note = Text::tr("For a width, cross a whole peak, with some ground on both sides.")};
  if (profile.y.size() < kLeastPoints || std::ranges::min(profile.y) == std::ranges::max(profile.y)) return {none};
  const Peaks peaks(profile, scatter);
  std::optional<CurveFit> fit = peaks.fitOne();
  if (!fit) return {none};
  if (const auto two = peaks.fitTwo(*fit); two && isClear(*two) && isBetter(*two, *fit, scatter)) fit = two;
  if (!isClear(*fit)) return {none};

  const auto lengthOf = [&](Unknown unknown, double factor) {
    Estimate length{std::abs(fit->unknowns[unknown]), fit->errors[unknown], profile.y.size()};
    length.scale(factor * peaks.length());
    return length;
  };
  PeakFit found{.width = lengthOf(Sigma, kWidthAtHalfHeight)};
  for (const double centre : centresOf(*fit)) found.centres.push_back(profile.x.front() + centre * peaks.length());
  if (found.centres.size() == 2) found.distance = lengthOf(Distance, 1);
  found.halfHeight = (peaks.levelOf(fit->unknowns) + peaks.valueAt(fit->unknowns, fit->unknowns[Centre])) / 2;
  for (int i = 0; i <= kDrawnPoints; ++i) {
    found.width.curve.x.push_back(profile.x.front() + peaks.length() * i / kDrawnPoints);
    found.width.curve.fit.push_back(peaks.valueAt(fit->unknowns, static_cast<double>(i) / kDrawnPoints));
  }
  return found;
}

}  // namespace framepeak
