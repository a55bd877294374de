#pragma once

#include <QLineF>
#include <QString>

#include <cmath>
#include <optional>

namespace framepeak {

/// Turns pixels into nanometres and camera counts into photons, as far as the file or the user has said how.
struct Units {
  std::optional<double> pixelSizeNm;  ///< A pixel's width.
  double aspect = 1;                  ///< A pixel's height over its width.
  std::optional<double> gain;         ///< Camera counts for one photon.

  [[nodiscard]] QString lengthUnit() const { return pixelSizeNm ? "nm" : "px"; }
  [[nodiscard]] double alongX(double pixels) const { return pixels * pixelSizeNm.value_or(1); }
  [[nodiscard]] double alongY(double pixels) const { return pixelSizeNm ? alongX(pixels) * aspect : pixels; }
  [[nodiscard]] double lengthOf(const QLineF& line) const { return std::hypot(alongX(line.dx()), alongY(line.dy())); }

  [[nodiscard]] QString lightUnit() const { return gain ? "photons" : "ADU"; }
  [[nodiscard]] double light(double counts) const { return counts / gain.value_or(1); }

  bool operator==(const Units&) const = default;
};

}  // namespace framepeak
