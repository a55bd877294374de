#pragma once

#include <QString>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/model/frame_source.h"

class QJsonObject;

namespace framepeak {

/// Marked pixels, each as (t * height + y) * width + x.
using Marks = std::vector<std::uint32_t>;

struct WrongMark {
  int x = 0;
  int y = 0;
  bool isMissing = false;  ///< Otherwise it is extra.

  bool operator==(const WrongMark&) const = default;
};

/// How a kernel file's marks on one movie differ from the plain loop's.
struct KernelMistake {
  static constexpr std::size_t kMostListed = 200;

  QString check;  ///< The name of one of kernelChecks(), or empty for the movie that was raced.
  int threshold = 0;
  int missing = 0;
  int extra = 0;
  bool wroteOutside = false;

  // The first wrong mark in reading order, if hasWrongMark().
  int frame = 0;
  int x = 0;
  int y = 0;
  bool isMissing = false;
  std::array<std::optional<int>, 9> differences;  ///< Of its 3 by 3 square; none outside the picture.
  std::vector<WrongMark> inFrame;                 ///< Those of its frame, from the nearest on, up to kMostListed.

  [[nodiscard]] bool hasWrongMark() const { return missing > 0 || extra > 0; }
  /// A sentence or two: where, how many, and the first.
  [[nodiscard]] QString summary() const;
  /// The first wrong mark's square, as three lines.
  [[nodiscard]] QString square() const;

  [[nodiscard]] QJsonObject toJson() const;
  [[nodiscard]] static KernelMistake fromJson(const QJsonObject& json);
};

/// `movie` has 16-bit frames in memory. `expected` is sorted, and `found` need not be.
[[nodiscard]] KernelMistake compareMarks(const FrameSource& movie, const Marks& expected,
                                         std::span<const std::uint32_t> found);

}  // namespace framepeak
