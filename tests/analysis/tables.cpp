#include "tests/analysis/tables.h"

#include <algorithm>
#include <numbers>

#include "core/base/hash.h"

namespace framepeak::test {

Luck::Luck(int seed) : next_(scramble(static_cast<std::uint32_t>(seed) + 1)) {}

double Luck::uniform() {
  return (scramble(next_++) + 0.5) / 0x1p32;
}

double Luck::normal() {
  const double radius = std::sqrt(exponential(2));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

namespace {

QPointF placeOf(int site, const TableRecipe& recipe, Luck& luck) {
  if (recipe.pitch == 0) {
    const double angle = 2 * std::numbers::pi * luck.uniform();
    const int ring = site % 6;
    return QPointF(50 + 7 * (ring * 2 % 5), 50 + 5 * ring) +
           (12 + 4.3 * ring) * QPointF(std::cos(angle), std::sin(angle));
  }
  const auto across = static_cast<int>(std::ceil(std::sqrt(recipe.sites)));
  const int row = site / across;
  return recipe.pitch * QPointF{1 + site % across + 0.2 * luck.uniform(), 1 + row + 0.2 * luck.uniform()};
}

void addFlash(std::vector<Event>& events, QPointF place, double start, double end, const TableRecipe& recipe,
              Luck& luck) {
  if (end - start < recipe.shortest || end < 1 || end > recipe.frames - 1) return;
  const double uncertainty = recipe.uncertainty / std::sqrt(std::min(end - start, 1.0));
  events.push_back(
      {.frame = static_cast<int>(std::lround(end)) - 1,
       .x = static_cast<float>(place.x() + uncertainty * luck.normal()),
       .y = static_cast<float>(place.y() + uncertainty * luck.normal()),
       .width = 1.3F,
       .intensity =
           static_cast<float>(kIntensity * std::min(end - start, 1.0) * std::exp(recipe.spread * luck.normal())),
       .uncertainty = static_cast<float>(uncertainty),
       .significance = static_cast<float>(5 * std::sqrt((end - start) / recipe.shortest)),
       .detections = std::min(static_cast<int>(std::ceil(end) - std::floor(start)), Event::kMostDetections)});
}

void addSite(std::vector<Event>& events, QPointF place, const TableRecipe& recipe, Luck& luck) {
  std::vector<Event> own;
  for (int dye = 0; dye < recipe.dyes; ++dye) {
    const double bleached = recipe.dark + luck.exponential(recipe.life);
    if (recipe.on == 0) addFlash(own, place, recipe.dark, bleached, recipe, luck);
    for (double time = recipe.dark; recipe.on > 0;) {
      // Exponential times have no memory, so a gap that is seen is just that much longer.
      const double start = time + recipe.briefest + luck.exponential(recipe.off);
      if (start > std::min<double>(bleached, recipe.frames)) break;
      time = start + luck.exponential(recipe.on);
      for (double gap = 0; recipe.briefest > 0 && (gap = luck.exponential(recipe.off)) < recipe.briefest;) {
        time += gap + luck.exponential(recipe.on);
      }
      addFlash(own, place, start, time, recipe, luck);
    }
  }
  std::ranges::stable_sort(own, {}, &Event::frame);
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (i > 0 && own[i].frame == own[i - 1].frame) {
      events.back().intensity += own[i].intensity;
    } else {
      events.push_back(own[i]);
    }
  }
}

}  // namespace

std::vector<Event> simulateTable(const TableRecipe& recipe, int seed) {
  Luck luck(seed);
  std::vector<Event> events;
  for (int site = 0; site < recipe.sites; ++site) addSite(events, placeOf(site, recipe, luck), recipe, luck);
  for (int i = 0; i < recipe.noise; ++i) {
    const double time = recipe.frames * luck.uniform();
    addFlash(events, 70 * QPointF{luck.uniform(), luck.uniform()}, time, time + 0.12, recipe, luck);
  }
  std::ranges::stable_sort(events, {}, &Event::frame);
  return events;
}

QByteArray Honesty::text() const {
  return QString("given %1, within one error %2, mean %3").arg(given).arg(within).arg(mean).toUtf8();
}

Honesty honestyOf(double truth, int runs, const std::function<Estimate(int seed)>& estimate) {
  Honesty sums;
  for (int seed = 0; seed < runs; ++seed) {
    const Estimate run = estimate(seed);
    if (!run.value || !run.error) continue;
    ++sums.given;
    sums.within += std::abs(*run.value - truth) <= *run.error;
    sums.mean += *run.value;
  }
  return {sums.given / runs, sums.within / sums.given, sums.mean / sums.given};
}

}  // namespace framepeak::test
