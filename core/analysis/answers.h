#pragma once

#include "core/analysis/estimate.h"
#include "core/analysis/experiment.h"
#include "core/model/units.h"

namespace framepeak {

/// What a lab report asks for, in the order of the table. docs/answers.md explains each.
enum class Quantity { Events, Sites, EventsPerSite, Intensity, Lifetime, OnTime, OffTime, Resolution };
inline constexpr int kQuantities = 8;

/// The name that files use, such as "on_time".
[[nodiscard]] QString nameOf(Quantity quantity);

/// An estimate in the user's units. The x of its curve is in those too.
struct Answer : Estimate {
  Quantity quantity = Quantity::Events;
  QString unit;  ///< As files have it: "s" or "frames", "nm" or "px", "photon" or "ADU". A count has none.
};

using Answers = std::vector<Answer>;

[[nodiscard]] inline const Answer& answerTo(Quantity quantity, const Answers& answers) {
  return answers.at(static_cast<std::size_t>(quantity));
}

/// One for each quantity, in order. The time that it takes is near linear in the events.
[[nodiscard]] Answers answersOf(const Experiment& experiment, const Units& units);

}  // namespace framepeak
