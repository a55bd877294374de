#include "core/input/movie_units.h"

namespace framepeak {

Units unitsOf(const MovieInfo& movie, const UserCalibration& given) {
  Units units{movie.pixelSizeNm, movie.pixelHeightNm, movie.frameIntervalSeconds, given.gain};
  // The movie's own width, as a dialog offers it, leaves oblong pixels as they are.
  if (given.pixelSizeNm && given.pixelSizeNm != movie.pixelSizeNm) {
    units.pixelSizeNm = given.pixelSizeNm;
    units.pixelHeightNm.reset();
  }
  if (given.frameIntervalSeconds) units.frameIntervalSeconds = given.frameIntervalSeconds;
  if (given.electronsPerCount) units.gain = given.emGain.value_or(1) / *given.electronsPerCount;
  return units;
}

}  // namespace framepeak
