#pragma once

#include <QLineF>
#include <QString>

#include <cmath>
#include <optional>

class QJsonObject;

namespace framepeak {

/// What the user has said about the microscope and its camera. Each number replaces the one that the input states.
struct UserCalibration {
  std::optional<double> pixelSizeNm;
  std::optional<double> frameIntervalSeconds;
  std::optional<double> gain;  ///< Camera counts for one photon.
  /// With `emGain`, a data sheet's way to give the gain.
  std::optional<double> electronsPerCount;
  std::optional<double> emGain;

  /// Throws a usage Error for a senseless number, or a gain that is given in both ways.
  void validate() const;

  /// Keys are the flags' names. fromJson() throws as validate() does.
  [[nodiscard]] QJsonObject toJson() const;
  [[nodiscard]] static UserCalibration fromJson(const QJsonObject& json);

  bool operator==(const UserCalibration&) const = default;
};

/// Turns pixels into nanometres, frames into seconds and camera counts into photons, as far as the input or the user
/// has said how.
struct Units {
  std::optional<double> pixelSizeNm;    ///< A pixel's width.
  std::optional<double> pixelHeightNm;  ///< Set only if pixels are not square.
  std::optional<double> frameIntervalSeconds;
  std::optional<double> gain;  ///< Camera counts for one photon.

  /// A pixel's height over its width.
  [[nodiscard]] double aspect() const { return alongY(1) / alongX(1); }
  [[nodiscard]] QString lengthUnit() const { return pixelSizeNm ? "nm" : "px"; }
  [[nodiscard]] double alongX(double pixels) const { return pixels * pixelSizeNm.value_or(1); }
  [[nodiscard]] double alongY(double pixels) const { return pixelHeightNm ? pixels * *pixelHeightNm : alongX(pixels); }
  /// For a length with no direction, such as a width.
  [[nodiscard]] double across(double pixels) const { return pixels * std::sqrt(alongX(1) * alongY(1)); }
  [[nodiscard]] double lengthOf(const QLineF& line) const { return std::hypot(alongX(line.dx()), alongY(line.dy())); }

  [[nodiscard]] QString lightUnit() const { return gain ? "photons" : "ADU"; }
  [[nodiscard]] double light(double counts) const { return counts / gain.value_or(1); }

  bool operator==(const Units&) const = default;
};

}  // namespace framepeak
