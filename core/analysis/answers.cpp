#include "core/analysis/answers.h"

#include <QStringList>

#include "core/analysis/counts.h"
#include "core/analysis/lifetime.h"
#include "core/analysis/off_time.h"
#include "core/analysis/ring_correlation.h"
#include "core/analysis/unseen_gaps.h"
#include "core/base/text.h"

namespace framepeak {

QString nameOf(Quantity quantity) {
  static const QStringList kNames{"events",   "sites",   "events_per_site", "intensity",
                                  "lifetime", "on_time", "off_time",        "resolution"};
  return kNames[static_cast<int>(quantity)];
}

Answers answersOf(const Experiment& experiment, const Units& units) {
  Answers answers;
  const auto add = [&](Estimate estimate, const QString& unit, double factor, double alongCurve) {
    estimate.scale(factor);
    for (double& x : estimate.curve.x) x *= alongCurve;
    answers.push_back({std::move(estimate), static_cast<Quantity>(answers.size()), unit});
  };
  const double frame = units.frameIntervalSeconds.value_or(1);
  const QString time = units.frameIntervalSeconds ? "s" : "frames";
  const double pixel = units.across(1);
  const bool rises = !experiment.events.empty() && experiment.events.front().rises;
  const Estimate untimed{.note = Text::tr("Times need events that go dark, and these light up.")};
  OnTime on = rises ? OnTime{untimed} : onTimeOf(experiment);
  Estimate off = offTimeOf(experiment, on);
  if (on.shortest > 0 && off.value) allowForUnseenGaps(experiment, on.estimate, off);

  add(eventCount(experiment), {}, 1, frame);
  add(siteCount(experiment), {}, 1, 1);
  add(eventsPerSite(experiment), {}, 1, 1);
  add(medianIntensity(experiment), units.gain ? "photon" : "ADU", units.light(1), units.light(1));
  add(rises ? untimed : lifetimeOf(experiment), time, frame, frame);
  add(on.estimate, time, frame, 1);
  add(off, time, frame, frame);
  add(resolutionOf(experiment), units.lengthUnit(), pixel, 1 / pixel);
  return answers;
}

}  // namespace framepeak
