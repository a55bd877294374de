#include "core/analysis/flashes.h"

#include <numeric>

#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

constexpr int kLongest = Event::kMostDetections;
constexpr double kSafeSnr = 7;           // Flashes this clear lie well above the usual threshold of 5.
constexpr double kLeastFitted = 0.15;    // The share of the flashes that the fit keeps, however dim they are.
constexpr double kLeastSeen = 0.2;       // The share of a fit's flashes that must have been seen.
constexpr double kLeastClearSeen = 0.6;  // The same where the short ones are too bright to be missed.
constexpr double kMostMisplaced = 0.1;   // The share of the flashes that may lie off the fitted curve.

/// Whether a tenth of the flashes of this length lie near the threshold, so that others will lie under it.
bool areDim(const Experiment& experiment, int frames) {
  double dim = 0;
  double all = 0;
  for (const Event& event : experiment.events) {
    all += event.detections == frames;
    dim += event.detections == frames && event.significance < kSafeSnr;
  }
  return dim > all / 10;
}

/// The shortest flashes that are all found: they are clear, and as many as the longer ones foretell.
int shortestComplete(const Experiment& experiment, const FlashCounts& counts) {
  const double all = std::accumulate(counts.begin(), counts.end(), 0.0);
  int frames = 2;
  for (; frames < kLongest / 2; ++frames) {
    const FlashFit longer(counts, frames + 1);
    if (longer.ended < Experiment::kLeastEvents || longer.flashes < kLeastFitted * all || longer.goesOn == 0) break;
    const double foretold = longer.expected(frames);
    const double variance = foretold + squared(foretold / longer.goesOn) / longer.ended;
    if (!areDim(experiment, frames) && squared(counts[frames] - foretold) < squared(2.5) * variance) break;
  }
  return frames;
}

bool isExponential(const FlashCounts& counts, const FlashFit& fit) {
  double misplaced = 0;
  double excess = 0;
  for (int frames = fit.shortest; frames < kLongest; ++frames) {
    misplaced += std::abs(counts[frames] - fit.expected(frames)) / 2;
    excess += squared(counts[frames] - fit.expected(frames)) / (fit.expected(frames) + 1) - 1;
  }
  return misplaced < kMostMisplaced * fit.flashes || excess < 5 * std::sqrt(2.0 * (kLongest - fit.shortest));
}

/// A flash is lit in as many frames as it lasts if it keeps step with the camera, and else in one more.
void takePlainMean(const FlashCounts& counts, const FlashFit& fit, Estimate& time) {
  const double all = std::accumulate(counts.begin(), counts.end(), 0.0);
  double mean = counts.back() * fit.goesOn / (1 - fit.goesOn) / all;
  for (int frames = 1; frames <= kLongest; ++frames) mean += frames * counts[frames] / all;
  time.value = mean - 0.5;
  time.error = std::hypot(0.5, mean / std::sqrt(all));
  time.count = static_cast<std::size_t>(all);
  time.note = Text::tr("The lit times are not exponential, so this is the plain mean of the flashes that were seen.");
}

}  // namespace

FlashFit::FlashFit(const FlashCounts& counts, int least) : shortest(least) {
  double further = 0;
  for (int frames = least; frames <= kLongest; ++frames) {
    flashes += counts[frames];
    further += counts[frames] * (frames - least);
  }
  ended = flashes - counts.back();
  goesOn = further / std::max(further + ended, 1.0);
}

double FlashFit::meanTime() const {
  return -1 / std::log(goesOn);
}

double FlashFit::error() const {
  return squared(meanTime()) * (1 - goesOn) / std::sqrt(goesOn * ended);
}

double FlashFit::expected(int frames) const {
  return flashes * (1 - goesOn) * std::pow(goesOn, frames - shortest);
}

double FlashFit::all() const {
  return expected(2) / (meanTime() * squared(1 - goesOn));
}

void countFlash(FlashCounts& counts, const Event& event, const Experiment& experiment) {
  const int frames = std::clamp(event.detections, 1, kLongest);
  if (event.frame - frames > experiment.lightOn) ++counts[frames];
}

OnTime onTimeOf(const Experiment& experiment) {
  if (std::ssize(experiment.events) < Experiment::kLeastEvents) return {{.note = tooFewEvents()}};
  if (!experiment.blinks) return {{.note = Text::tr("The molecules do not blink.")}};
  FlashCounts counts{};
  for (const Event& event : experiment.events) countFlash(counts, event, experiment);
  const FlashFit fit(counts, shortestComplete(experiment, counts));

  Estimate time{.count = static_cast<std::size_t>(fit.flashes)};
  for (int frames = 1; frames < kLongest; ++frames) {
    time.curve.x.push_back(frames);
    time.curve.y.push_back(counts[frames]);
  }
  if (fit.ended < Experiment::kLeastEvents || fit.flashes - counts[fit.shortest] < Experiment::kLeastEvents) {
    time.note =
        Text::tr("Too few flashes last from 3 to %1 frames, which are the ones that can be timed.").arg(kLongest - 1);
    return {time};
  }
  // The far end of any hump looks exponential, and would foretell a host of short flashes that nobody saw.
  const double seen = fit.shortest > 2 ? std::accumulate(counts.begin(), counts.end(), 0.0) / fit.all() : 1;
  const bool mayBeMissed = areDim(experiment, fit.shortest - 1);
  if (mayBeMissed && seen < kLeastSeen) {
    time.note = Text::tr("The short flashes are too dim to tell how many were missed.");
    return {time};
  }
  if (!isExponential(counts, fit) || (!mayBeMissed && seen < kLeastClearSeen)) {
    takePlainMean(counts, fit, time);
    return {time};
  }
  for (int frames = 1; frames < kLongest; ++frames) {
    time.curve.fit.push_back(frames < fit.shortest ? NAN : fit.expected(frames));
  }
  time.value = fit.meanTime();
  time.error = fit.error();
  return {time, fit.shortest};
}

}  // namespace framepeak
