#include "core/method/molecules/spot_census.h"

#include <numbers>

#include "core/method/noise/robust.h"
#include "core/model/settings.h"

namespace framepeak {
namespace {

using namespace lives;

float widthOf(const Life& life) {
  return std::sqrt(life.widthX * life.widthY);
}

template <class Figure>
float quantileOf(std::span<const FinishedLife> found, double share, Figure&& figure) {
  std::vector<double> values(found.size());
  std::ranges::transform(found, values.begin(), figure);
  return static_cast<float>(quantile(values, share));
}

/// The same if each life counts by its worth. A wobble is worth little beside a whole step, however many there are.
template <class Figure>
float weightedQuantileOf(std::span<const FinishedLife> found, double share, Figure&& figure) {
  std::vector<std::pair<float, double>> values;
  for (const FinishedLife& each : found) values.emplace_back(figure(each), each.life.worth);
  std::ranges::sort(values);
  double all = 0;
  for (auto& [value, worth] : values) worth = all += worth;
  return std::ranges::lower_bound(values, share * all, {}, &std::pair<float, double>::second)->first;
}

float usualHeightOf(std::span<const FinishedLife> clear, const Method& method) {
  // Blends of molecules are too high, so a low one is taken, but not while wobbles may still be among them.
  return weightedQuantileOf(clear, method.usualHeight == 0 ? 0.5F : kUsualQuantile, [&](const FinishedLife& found) {
    const float variance = found.life.widthX * found.life.widthY + method.smoothWidth * method.smoothWidth;
    return (1 - method.halo) * found.life.light / (2 * std::numbers::pi_v<float> * variance);
  });
}

}  // namespace

bool isClear(const FinishedLife& found) {
  return found.life.worth > kClearZ * kClearZ && std::min(found.life.widthX, found.life.widthY) > kNarrowestRow;
}

std::optional<Spots> spotsOf(std::span<const FinishedLife> clear, const Method& method, bool isWidthGiven) {
  if (clear.empty()) return std::nullopt;
  Spots spots{.width = method.spotWidth, .usualHeight = usualHeightOf(clear, method)};

  // Neighbours make a spot wider and odder, and so does noise. So the lonelier and then the clearer half is asked.
  const float crowding = quantileOf(clear, 0.5, [](const FinishedLife& found) { return found.crowding; });
  std::vector<FinishedLife> best;
  std::ranges::copy_if(clear, std::back_inserter(best),
                       [&](const FinishedLife& found) { return found.crowding <= crowding; });
  const auto worthOf = [](const FinishedLife& found) { return found.life.worth; };
  const float worth =
      method.usualHeight == 0 ? weightedQuantileOf(best, kUsualQuantile, worthOf) : quantileOf(best, 0.4, worthOf);
  std::erase_if(best, [&](const FinishedLife& found) { return found.life.worth < worth; });

  const auto widthAt = [&](double share) {
    return quantileOf(best, share, [](const FinishedLife& found) { return widthOf(found.life); });
  };
  if (!isWidthGiven) spots.width = std::clamp(widthAt(0.5), widthOnPixels(0.5F), widthOnPixels(5));
  constexpr float kMostHalo = 0.7F;     // More would be the spot itself.
  constexpr float kQuartiles = 1.349F;  // From the first to the third of a normal distribution.
  const float error = quantileOf(best, 0.5, [](const FinishedLife& found) { return found.sizeError; });
  const auto beyondError = [&](float spread) {
    return std::sqrt(std::max(spread * spread - error * error, kLeastSpread * kLeastSpread));
  };
  spots.sizeSpread = beyondError((widthAt(0.75) - widthAt(0.25)) / kQuartiles / spots.width);
  spots.ovalSpread =
      beyondError(2 / kQuartiles * quantileOf(best, 0.5, [](const FinishedLife& found) {
                    return std::abs(found.life.widthX - found.life.widthY) / (found.life.widthX + found.life.widthY);
                  }));
  // Only a life of some frames can show a wobble.
  std::vector<FinishedLife> lasting;
  std::ranges::copy_if(best, std::back_inserter(lasting),
                       [](const FinishedLife& found) { return found.life.end - found.life.start > 4; });
  spots.wobble =
      4 * lasting.size() <= best.size()
          ? 0
          : std::sqrt(std::max(quantileOf(lasting, 0.4, [](const FinishedLife& found) { return found.wobble; }), 0.0F));
  const float halo = method.halo + quantileOf(best, 0.5, [](const FinishedLife& found) { return found.haloStep; });
  spots.halo = halo < kLeastHalo ? 0 : std::min(halo, kMostHalo);
  return spots;
}

bool areAlike(const Spots& a, const Spots& b) {
  return std::abs(a.width - b.width) < 0.04F * a.width && std::abs(a.halo - b.halo) < 0.04F &&
         std::abs(a.usualHeight - b.usualHeight) < 0.15F * a.usualHeight;
}

float rarityOf(double searched, std::size_t clear) {
  // Whole doublings, since the last bit of a logarithm differs between libraries.
  const int doublings = std::ilogb(std::max(searched, 1.0) / (static_cast<double>(clear) + 0.5));
  return std::max(2 * std::numbers::ln2_v<float> * (static_cast<float>(doublings) + 0.5F) - kRarityOffset, 0.0F);
}

}  // namespace framepeak
