#pragma once

#include <optional>

#include "core/model/frame.h"
#include "core/model/mask.h"

class QJsonObject;

namespace framepeak {

enum class Direction { Falling, Rising, Both };
enum class Neighbourhood { Square, Cross };

/// What a run looks for.
enum class Job { Maxima, Molecules };

/// The steps of the job of maxima in order, and then those of the job of molecules.
enum class MethodStep { Difference, Mask, Maxima, Calibration, Drift };

/// The names that flags and files use, in the order of the enumerators.
[[nodiscard]] QStringList directionNames();
[[nodiscard]] QStringList neighbourhoodNames();

struct MaximaSettings {
  static constexpr int kMaxRadius = 8;

  int lag = 1;
  Mask mask = Mask::parse("gauss3");
  Neighbourhood neighbourhood = Neighbourhood::Square;
  int radius = 1;
  std::optional<double> threshold;  ///< Without it, the threshold is `sigma` times the expected noise.

  bool operator==(const MaximaSettings&) const = default;
};

struct MoleculeSettings {
  static constexpr double kLeastSpotWidth = 0.5;
  static constexpr double kMostSpotWidth = 5;

  std::optional<double> spotWidth;  ///< In pixels. Without it, it is measured.
  bool drift = false;               ///< The drift is taken out of the events' positions.

  bool operator==(const MoleculeSettings&) const = default;
};

/// Everything that decides which maxima or events a movie has: what both jobs share, and a part for each.
/// docs/method.md defines each setting.
struct Settings {
  Job job = Job::Maxima;
  Direction direction = Direction::Falling;
  double sigma = 5;
  std::optional<Region> region;
  MaximaSettings maxima;
  MoleculeSettings molecules;

  [[nodiscard]] bool findsMolecules() const { return job == Job::Molecules; }

  /// These settings for `wanted`, with the other job's part at its defaults, so that none of it can reach a result.
  [[nodiscard]] Settings forJob(Job wanted) const;

  /// Throws a usage Error for a value that suits no movie.
  void validate() const;

  /// The job's own settings as they apply to a movie: a single frame gets lag 0, with a sentence added to `notes`.
  /// Throws a usage Error if they are invalid, or if the lag or the region does not fit.
  [[nodiscard]] Settings fittedTo(FrameShape shape, int frameCount, QStringList* notes = nullptr) const;

  /// These settings with those that only later steps read set to their defaults. That is the key under which the
  /// result of `step` is cached: a new setting belongs to every key until it is listed here.
  [[nodiscard]] Settings upTo(MethodStep step) const;

  /// The frames that have a result: all but the last `lag`. The settings must be fitted.
  [[nodiscard]] FrameRange resultFrames(int frameCount) const { return {0, frameCount - maxima.lag}; }
  [[nodiscard]] Region regionOf(FrameShape shape) const {
    return region.value_or(Region{0, 0, shape.width, shape.height});
  }

  /// Keys are the flags' names. fromJson() gives missing keys their defaults and throws a usage Error for bad ones.
  [[nodiscard]] QJsonObject toJson() const;
  [[nodiscard]] static Settings fromJson(const QJsonObject& json);

  bool operator==(const Settings&) const = default;
};

}  // namespace framepeak
