#pragma once

#include "core/input/movie_units.h"
#include "ui/number_field.h"
#include "ui/panels/control_row.h"

namespace framepeak {

/// The pixel size, the frame interval and the gain. Each field shows the number in use, and emptying one brings back
/// the movie's own.
class CalibrationForm final : public ControlRow {
  Q_OBJECT

 public:
  CalibrationForm();

  void setCalibration(const UserCalibration& given, const MovieInfo& movie = {});
  [[nodiscard]] const UserCalibration& calibration() const { return given_; }
  /// The gain that the movie's noise shows, to be offered; 0 if that is not known.
  void setCountsPerPhoton(double counts) { countsPerPhoton_ = counts; }
  /// Opens the dialog that takes a data sheet's numbers.
  void askForGain();

 signals:
  /// By the user. The calibration is valid.
  void edited();

 private:
  void take(const UserCalibration& edit);
  void showUnits();

  UserCalibration given_;
  MovieInfo movie_;
  double countsPerPhoton_ = 0;
  NumberField* pixelSize_ = pixelSizeField();
  NumberField* interval_;
  NumberField* gain_ = gainField();
};

}  // namespace framepeak
