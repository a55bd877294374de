#pragma once

#include <cmath>
#include <functional>

#include "core/analysis/answers.h"

/// Tables of events with a known truth, made without a movie.
namespace framepeak::test {

/// Random numbers that are the same with every standard library.
class Luck {
 public:
  explicit Luck(int seed);

  [[nodiscard]] double uniform();
  [[nodiscard]] double normal();
  [[nodiscard]] double exponential(double mean) { return -mean * std::log(uniform()); }

 private:
  std::uint32_t next_;
};

struct TableRecipe {
  int sites = 64;
  double pitch = 9;  ///< Sites lie on a grid. With 0, they lie anywhere on six rings.
  int frames = 1500;
  int dyes = 1;            ///< At each site.
  double life = HUGE_VAL;  ///< The mean time until a dye bleaches.
  double on = 0;           ///< The mean lit time. With 0, dyes are lit until they bleach.
  double off = 100;
  double dark = 0;         ///< The light comes on at this time.
  double shortest = 0.05;  ///< Shorter flashes are missed.
  double briefest = 0;     ///< Shorter dark gaps are missed.
  double spread = 0.08;    ///< Of the logarithm of the intensity.
  double uncertainty = 0.08;
  int noise = 0;  ///< Faint false events.
};

inline constexpr double kIntensity = 1000;

/// Dyes of one site that bleach in one frame give one event.
[[nodiscard]] std::vector<Event> simulateTable(const TableRecipe& recipe, int seed);

/// How estimates lie about a truth.
struct Honesty {
  double given = 0;   ///< The share of the runs that have a value.
  double within = 0;  ///< The share of those that lie within one error.
  double mean = 0;

  /// About two in three, give or take what chance does to a few hundred runs.
  [[nodiscard]] bool holds() const { return given > 0.95 && within > 0.58 && within < 0.8; }
  [[nodiscard]] QByteArray text() const;
};

[[nodiscard]] Honesty honestyOf(double truth, int runs, const std::function<Estimate(int seed)>& estimate);

}  // namespace framepeak::test
