#include "tests/molecules/specimen.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/method/noise/robust.h"
#include "tests/support/draws.h"
#include "tests/support/runs.h"

namespace framepeak::test {
namespace {

std::vector<Microscope::Molecule> moleculesOf(const Specimen& specimen, std::mt19937& random) {
  const auto along = [&](int size) {
    const auto place = static_cast<float>(draw::uniform(random, 4.5, size - 5.5));
    return specimen.pitch > 0 ? std::round(place / specimen.pitch) * specimen.pitch : place;
  };
  std::vector<Microscope::Molecule> molecules;
  for (int i = 0; i < specimen.molecules; ++i) {
    const Microscope::Point place{along(specimen.width), along(specimen.height)};
    const auto off = static_cast<float>(draw::uniform(random, 0, specimen.frames));
    const auto on = static_cast<float>(specimen.bleaches ? -1 : off - 0.5 - draw::exponential(random, 0.4));
    molecules.push_back({specimen.places > 0 && i >= specimen.places ? molecules[i % specimen.places].place : place, on,
                         off, specimen.photons, specimen.widths[i % specimen.widths.size()]});
  }
  return molecules;
}

}  // namespace

Recording record(const Specimen& specimen, unsigned seed) {
  std::mt19937 random(seed);
  const std::vector<Microscope::Molecule> molecules = moleculesOf(specimen, random);
  const FrameShape shape{specimen.width, specimen.height, specimen.type};
  Microscope microscope = specimen.microscope;
  std::tie(microscope.width, microscope.height, microscope.seed) = std::tuple(shape.width, shape.height, seed);

  Recording recording;
  for (int i = 0; i < std::ssize(molecules); ++i) {
    const auto note = [&](float time, std::vector<TrueEvent>& events) {
      const Microscope::Point place = microscope.placeOf(molecules[i], i, static_cast<int>(time));
      if (time >= 1 && time < specimen.frames - 1.0) events.push_back({time, place.x + 0.5, place.y + 0.5});
    };
    note(molecules[i].on, recording.lightingUp);
    note(molecules[i].off, recording.goingDark);
  }
  std::vector<double> all;
  for (int frame = 0; frame < specimen.frames; ++frame) {
    std::vector<float> counts = microscope.expose(microscope.lightOf(molecules, frame), frame);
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
    lights.push_back(event.intensity / Microscope::kGain);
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
