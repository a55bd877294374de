#pragma once

#include "core/engine/engine.h"

namespace framepeak {

/// A run's time as a sum that a reader can check: the entries add up to `wall` exactly, as they are shown.
struct TimeAccount {
  enum class Stage { Compile, Noise, Read, Upload, Compute, Download, Fit, Collect, Paused, Other, Overlap };

  struct Entry {
    Stage stage;
    QString name;
    QString meaning;
    double milliseconds = 0;  ///< Negative for the overlap alone.
  };

  std::vector<Entry> entries;  ///< Without the stages that the device lacks or that the run did not need.
  double wall = 0;
  QString verdict;  ///< One sentence on what limits this run.

  /// A time of this account, with as many decimals as all the others.
  [[nodiscard]] QString text(double milliseconds) const;
};

[[nodiscard]] TimeAccount accountFor(const RunReport& run);

}  // namespace framepeak
