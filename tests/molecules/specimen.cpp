#include "tests/molecules/specimen.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/method/noise/robust.h"
#include "tests/support/runs.h"

namespace framepeak::test {
namespace {

struct Molecule {
  double x;
  double y;
  double on;
  double off;
};

std::vector<Molecule> moleculesOf(const Specimen& specimen, std::mt19937& random) {
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  std::vector<Molecule> molecules;
  for (int i = 0; i < specimen.molecules; ++i) {
    Molecule molecule{between(5, specimen.width - 5), between(5, specimen.height - 5), -1, between(0, specimen.frames)};
    if (specimen.places > 0 && i >= specimen.places) {
      molecule.x = molecules[i % specimen.places].x;
      molecule.y = molecules[i % specimen.places].y;
    }
    if (!specimen.bleaches) molecule.on = molecule.off - 0.5 - std::exponential_distribution(0.4)(random);
    molecules.push_back(molecule);
  }
  return molecules;
}

/// The share of a spot's light in each row or column.
std::vector<double> sharesAlong(int length, double centre, double width) {
  std::vector<double> shares(length);
  const auto below = [&](int edge) { return std::erf((edge - centre) / width / std::sqrt(2.0)) / 2; };
  for (int i = 0; i < length; ++i) shares[i] = std::abs(i - centre) < 6 * width ? below(i + 1) - below(i) : 0;
  return shares;
}

}  // namespace

Recording record(const Specimen& specimen, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  const std::vector<Molecule> molecules = moleculesOf(specimen, random);
  const FrameShape shape{specimen.width, specimen.height, specimen.type};
  Recording recording;
  std::vector<double> all;
  for (int frame = 0; frame < specimen.frames; ++frame) {
    const double dx = specimen.drift.x * frame / specimen.frames + specimen.shake * normal(random);
    const double dy = specimen.drift.y * frame / specimen.frames + specimen.shake * normal(random);
    std::vector<double> counts(shape.pixels(), specimen.background);
    for (const Molecule& molecule : molecules) {
      const double lit = std::min<double>(molecule.off, frame + 1) - std::max<double>(molecule.on, frame);
      if (lit <= 0) continue;
      const std::vector<double> across =
          sharesAlong(shape.width, molecule.x + dx, specimen.spotWidth * specimen.stretch);
      const std::vector<double> down = sharesAlong(shape.height, molecule.y + dy, specimen.spotWidth);
      for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width && down[y] > 0; ++x) {
          counts[y * shape.width + x] += specimen.photons * lit * down[y] * across[x];
        }
      }
      if (frame == 0 || frame + 1 == specimen.frames) continue;
      if (molecule.off <= frame + 1) recording.goingDark.push_back({molecule.off, molecule.x + dx, molecule.y + dy});
      if (molecule.on >= frame) recording.lightingUp.push_back({molecule.on, molecule.x + dx, molecule.y + dy});
    }
    const double lamp = 1 + specimen.flicker * normal(random);
    for (double& count : counts) {
      count = Specimen::kOffset + Specimen::kGain * (lamp * count + std::sqrt(lamp * count + 2) * normal(random));
    }
    if (specimen.spoil) specimen.spoil(frame, counts, random);
    all.insert(all.end(), counts.begin(), counts.end());
  }
  visitSampleType(shape.type, [&]<class Sample>(Sample) {
    using Limits = std::numeric_limits<Sample>;
    std::vector<Sample> samples(all.size());
    std::ranges::transform(all, samples.begin(), [](double count) {
      return static_cast<Sample>(
          Limits::is_integer ? std::clamp<double>(std::round(count), Limits::lowest(), Limits::max()) : count);
    });
    recording.movie = movieOf(shape, samples);
  });
  return recording;
}

Census::Census(Engine& engine, const std::shared_ptr<const FrameSource>& movie, const Settings& settings,
               std::optional<FrameRange> frames) {
  engine.open(movie);
  report = engine.run(settings.forJob(Job::Molecules), frames, {this});
}

void Census::take(const FrameResult& result) {
  events.insert(events.end(), result.events.begin(), result.events.end());
  drift.push_back(result.drift);
}

Grade::Grade(const std::vector<Event>& events, std::vector<TrueEvent> truth) {
  std::vector<double> errors;
  std::vector<double> ratios;
  std::vector<double> widths;
  std::vector<double> lights;
  for (const Event& event : events) {
    const auto distance = [&](const TrueEvent& real) {
      return std::abs(event.frame + 1 - real.time) > 2 ? HUGE_VAL : std::hypot(event.x - real.x, event.y - real.y);
    };
    const auto nearest = std::ranges::min_element(truth, {}, distance);
    if (nearest == truth.end() || distance(*nearest) > 2) continue;
    errors.push_back(distance(*nearest));
    ratios.push_back(errors.back() / event.uncertainty / 1.177);  // The median radius of a round Gaussian.
    widths.push_back(event.width);
    lights.push_back(event.intensity / Specimen::kGain);
    truth.erase(nearest);
  }
  if (errors.empty()) return;
  jaccard = static_cast<double>(errors.size()) / static_cast<double>(events.size() + truth.size());
  error = quantile(errors, 0.5);
  errorOverStated = quantile(ratios, 0.5);
  width = quantile(widths, 0.5);
  photons = quantile(lights, 0.5);
}

}  // namespace framepeak::test
