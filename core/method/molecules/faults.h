#pragma once

#include <QStringList>

#include <set>

#include "core/model/frame.h"

namespace framepeak {

/// What was wrong with some frames of a movie, and was allowed for.
struct Faults {
  std::set<int> blank;
  std::set<int> repeated;
  std::set<int> filled;
  std::set<int> jumps;  ///< The frame before each.
  bool flickers = false;
  bool shakes = false;

  /// Adds those of `other` that lie in `frames`.
  void add(const Faults& other, FrameRange frames);

  /// A sentence for each kind.
  [[nodiscard]] QStringList notes() const;
};

}  // namespace framepeak
