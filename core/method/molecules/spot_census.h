#pragma once

#include <optional>
#include <span>

#include "core/method/molecules/calibration.h"

/// What the clear lives of a sample say about a movie's molecules.
namespace framepeak {

[[nodiscard]] bool isClear(const lives::FinishedLife& found);

/// `clear` were found with `method`. It gives nothing if they are too few.
[[nodiscard]] std::optional<Spots> spotsOf(std::span<const lives::FinishedLife> clear, const lives::Method& method,
                                           bool isWidthGiven);

/// Whether another pass would change little.
[[nodiscard]] bool areAlike(const Spots& a, const Spots& b);

/// See Calibration::rarity. Among `searched` samples of the movie lay `clear` lives.
[[nodiscard]] float rarityOf(double searched, std::size_t clear);

}  // namespace framepeak
