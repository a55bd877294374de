#include "core/analysis/ring_correlation.h"

#include <kissfft/kissfft.hh>
#include <numbers>

#include "core/analysis/halves.h"
#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

using Complex = std::complex<float>;

constexpr int kCells = 1024;  // Along each side of the halves' pictures.
constexpr int kRings = kCells / 2;

/// In place. Done twice, it gives the picture back turned by half a turn.
void transform(std::vector<Complex>& picture) {
  const kissfft<float> fft(kCells, false);
  std::vector<Complex> row(kCells);
  for (int axis = 0; axis < 2; ++axis) {
    for (int y = 0; y < kCells; ++y) {
      fft.transform(&picture[y * kCells], row.data());
      std::ranges::copy(row, &picture[y * kCells]);
    }
    for (int y = 0; y < kCells; ++y) {
      for (int x = 0; x < y; ++x) std::swap(picture[y * kCells + x], picture[x * kCells + y]);
    }
  }
}

/// What lies beyond a picture's edge wraps round. That leaves its transform as it is, so the cells can be fine however
/// large the movie.
std::size_t cellAt(long long x, long long y) {
  return (y & (kCells - 1)) * kCells + (x & (kCells - 1));
}

/// Calls `visit(x, y, ring)` for each frequency inside the last ring.
void forEachFrequency(const auto& visit) {
  for (int y = 1 - kRings; y < kRings; ++y) {
    for (int x = 1 - kRings; x < kRings; ++x) {
      if (const auto ring = static_cast<int>(std::sqrt(x * x + y * y) + 0.5); ring < kRings) visit(x, y, ring);
    }
  }
}

/// The products of the halves' transforms, summed over each ring of frequencies.
class Rings {
 public:
  /// One transform serves both halves, as the real and the imaginary part of one picture.
  Rings(std::span<const Event> events, const std::vector<bool>& halves, double cell)
      : events_(events), halves_(&halves), cell_(cell), spectrum_(std::size_t{kCells} * kCells), sums_(kRings) {
    for (std::size_t i = 0; i < events.size(); ++i)
      spectrum_[cellOf(i, 1)] += halves[i] ? Complex(0, 1) : Complex(1, 0);
    transform(spectrum_);
    forEachFrequency([this](int x, int y, int ring) {
      const Complex here = spectrum_[cellAt(x, y)];
      const Complex opposite = std::conj(spectrum_[cellAt(-x, -y)]);
      const Complex one = (here + opposite) * 0.5F;
      const Complex other = (here - opposite) * Complex(0, -0.5F);
      sums_[ring] += {(one * std::conj(other)).real(), std::norm(one), std::norm(other), 1};
    });
  }

  [[nodiscard]] double plain(int ring) const { return sums_[ring].correlation(); }
  [[nodiscard]] double smoothed(int ring) const { return around(ring).correlation(); }

  /// The ring at which the correlation first falls to the limit, or kRings.
  [[nodiscard]] double crossing() const {
    for (int ring = 1; ring < kRings; ++ring) {
      const double here = smoothed(ring);
      if (here > kResolvedCorrelation) continue;
      return ring == 1 ? 1 : ring - (kResolvedCorrelation - here) / (smoothed(ring - 1) - here);
    }
    return kRings;
  }

  /// The jackknife of smoothed(): what each event adds to the sums is read off the halves' pictures, filtered to these
  /// rings.
  [[nodiscard]] double errorAt(int ring) const {
    std::vector<Complex> filtered(spectrum_.size());
    forEachFrequency([&](int x, int y, int each) {
      if (isAround(each, ring)) filtered[cellAt(x, y)] = spectrum_[cellAt(x, y)];
    });
    transform(filtered);
    const Sums all = around(ring);
    double variance = 0;
    for (std::size_t i = 0; i < events_.size(); ++i) {
      const Complex here = filtered[cellOf(i, -1)];
      Sums without = all;
      without.both -= (*halves_)[i] ? here.real() : here.imag();
      ((*halves_)[i] ? without.other : without.one) -=
          2 * ((*halves_)[i] ? here.imag() : here.real()) - all.frequencies;
      variance += squared(without.correlation() - all.correlation());
    }
    // What comes from pairs of events is counted for both, so the true variance is from half of this to all of it.
    return std::sqrt(variance / std::numbers::sqrt2);
  }

 private:
  struct Sums {
    double both = 0;
    double one = 0;
    double other = 0;
    double frequencies = 0;

    void operator+=(const Sums& more) {
      *this = {both + more.both, one + more.one, other + more.other, frequencies + more.frequencies};
    }
    [[nodiscard]] double correlation() const { return both / std::sqrt(one * other + 1e-30); }
  };

  [[nodiscard]] static bool isAround(int other, int ring) {
    return other > 0 && std::abs(other - ring) <= 1 + ring / 10;
  }

  [[nodiscard]] Sums around(int ring) const {
    Sums all;
    for (int each = 0; each < kRings; ++each) {
      if (isAround(each, ring)) all += sums_[each];
    }
    return all;
  }

  [[nodiscard]] std::size_t cellOf(std::size_t event, int sign) const {
    return cellAt(sign * std::llround(events_[event].correctedX() / cell_),
                  sign * std::llround(events_[event].correctedY() / cell_));
  }

  std::span<const Event> events_;
  const std::vector<bool>* halves_;
  double cell_;
  std::vector<Complex> spectrum_;
  std::vector<Sums> sums_;
};

double extentOf(std::span<const Event> events) {
  const auto along = [&](auto place) { return valueAtShare(events, place, 1) - valueAtShare(events, place, 0); };
  return std::max(along(&Event::correctedX), along(&Event::correctedY));
}

}  // namespace

Estimate resolutionOf(const Experiment& experiment) {
  constexpr int kLeastEvents = 100;
  constexpr double kCellsPerUncertainty = 2.5;
  constexpr int kLeastRings = 24;       // Fewer would place the crossing too coarsely.
  constexpr double kLeastPeriods = 12;  // Across the field. At fewer, the halves agree only on where the field ends.
  const std::vector<Event>& events = experiment.events;
  if (events.size() < kLeastEvents) {
    return {.note = Text::tr("There are too few events. It takes at least %1.").arg(kLeastEvents)};
  }
  const std::vector<bool> halves = halvesOf(experiment);
  const double extent = extentOf(events);
  double cell = std::max(valueAtShare(events, &Event::uncertainty, 0.25), 1e-3) / kCellsPerUncertainty;
  Rings rings(events, halves, cell);
  while (rings.crossing() < kLeastRings && cell * kCells < extent) rings = Rings(events, halves, cell *= 4);

  const double crossing = rings.crossing();
  Estimate resolution{.count = events.size()};
  const int last = std::clamp(static_cast<int>(2 * crossing), 2 * kLeastRings, kRings - 1);
  for (int ring = 1; ring <= last; ring += 1 + last / 128) {
    resolution.curve.x.push_back(ring / (cell * kCells));
    resolution.curve.y.push_back(rings.plain(ring));
    resolution.curve.fit.push_back(rings.smoothed(ring));
  }
  if (crossing >= kRings) {
    resolution.note = Text::tr("The two halves agree in finer detail than the events' uncertainty allows.");
    return resolution;
  }
  const auto ring = static_cast<int>(std::lround(crossing));
  const int step = 1 + ring / 6;
  const double slope =
      (rings.smoothed(std::max(1, ring - step)) - rings.smoothed(std::min(ring + step, kRings - 1))) / (2 * step);
  const double share = rings.errorAt(ring) / slope / crossing;
  const double period = cell * kCells / crossing;
  if (period > extent / kLeastPeriods || !(share > 0 && share < 1. / 3)) {
    resolution.note = Text::tr("The two halves of the events show no clear structure in common.");
    return resolution;
  }
  resolution.value = period;
  resolution.error = period * share;
  return resolution;
}

}  // namespace framepeak
