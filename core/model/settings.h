#pragma once

#include <optional>

#include "core/model/frame.h"
#include "core/model/mask.h"

class QJsonObject;

namespace framepeak {

enum class Direction { Falling, Rising, Both };
enum class Neighbourhood { Square, Cross };

/// The steps of the method, in order.
enum class MethodStep { Difference, Mask, Maxima, Threshold };

/// The names that flags and files use, in the order of the enumerators.
[[nodiscard]] QStringList directionNames();
[[nodiscard]] QStringList neighbourhoodNames();

/// Everything that decides which maxima and events a movie has. docs/method.md defines each.
struct Settings {
  static constexpr int kMaxRadius = 8;
  static constexpr double kLeastSpotWidth = 0.5;
  static constexpr double kMostSpotWidth = 5;

  int lag = 1;
  Mask mask = Mask::parse("gauss3");
  Direction direction = Direction::Falling;
  Neighbourhood neighbourhood = Neighbourhood::Square;
  int radius = 1;
  std::optional<double> threshold;  ///< Without it, the threshold is `sigma` times the expected noise.
  double sigma = 5;
  std::optional<Region> region;

  // Events depend on the direction, sigma and the region, and on these.
  bool molecules = false;           ///< Events take the place of maxima in every result.
  std::optional<double> spotWidth;  ///< In pixels. Without it, it is measured.
  bool drift = false;               ///< The drift is taken out of the events' positions.

  /// Throws a usage Error for a value that suits no movie.
  void validate() const;

  /// These settings as they apply to a movie: a single frame gets lag 0, with a sentence added to `notes`.
  /// Throws a usage Error if they are invalid, or if the lag or the region does not fit.
  [[nodiscard]] Settings fittedTo(FrameShape shape, int frameCount, QStringList* notes = nullptr) const;

  /// These settings with those that only later steps read set to their defaults. That is the key under which the
  /// result of `step` is cached: a new setting belongs to every key until it is listed here.
  [[nodiscard]] Settings upTo(MethodStep step) const;

  /// The frames that have a result: all but the last `lag`.
  [[nodiscard]] FrameRange resultFrames(int frameCount) const { return {0, frameCount - lag}; }
  [[nodiscard]] Region regionOf(FrameShape shape) const {
    return region.value_or(Region{0, 0, shape.width, shape.height});
  }

  /// Keys are the flags' names. fromJson() gives missing keys their defaults and throws a usage Error for bad ones.
  [[nodiscard]] QJsonObject toJson() const;
  [[nodiscard]] static Settings fromJson(const QJsonObject& json);

  bool operator==(const Settings&) const = default;
};

}  // namespace framepeak
