#pragma once

#include "core/analysis/answers.h"
#include "ui/figures/plot.h"

/// Answers in words and as plots.
namespace framepeak {

[[nodiscard]] QString titleOf(Quantity quantity);
/// What it is, in a sentence.
[[nodiscard]] QString meaningOf(Quantity quantity);

/// Such as "1.62 ± 0.08 s", with as many digits as the error leaves. With no value it is a dash.
[[nodiscard]] QString textOf(const Estimate& estimate, const QString& unit);
[[nodiscard]] QString textOf(const Answer& answer);

/// The data behind an answer, with its fit. It has no series if there are none.
[[nodiscard]] Plot plotOf(Quantity quantity, const Answers& answers);

/// The curves of several movies, by name, scaled so that a movie with more molecules does not tower over the others.
[[nodiscard]] Plot overlaidPlotOf(Quantity quantity, std::span<const std::pair<QString, Answers>> movies);

}  // namespace framepeak
