#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>

#include "core/method/events/footage.h"
#include "core/model/settings.h"

namespace framepeak {

/// A place and time at which the light may step. The kernels write the same twelve bytes.
struct Candidate {
  std::int32_t frame = 0;
  std::uint16_t y = 0;
  std::uint16_t x = 0;
  std::uint16_t span = 1;  ///< The frames on each side of the step that showed it: 1, 2 or 4.
  std::int16_t sign = 1;   ///< 1 if the light falls, -1 if it rises.

  auto operator<=>(const Candidate&) const = default;  // NOLINT(modernize-use-nullptr): its "== 0" is no pointer.
};

/// The search for candidates, in the form that backends apply. It only adds, multiplies and compares floats, in a
/// fixed order, so every device finds the same ones. findCandidates() below defines it.
struct CandidateSearch {
  static constexpr int kSpans = 3;
  static constexpr int kMostReach = 11;
  static constexpr int kEdge = 2;  ///< No candidate lies in the outermost two rows and columns.
  static constexpr int kFramesBefore = 4;
  static constexpr int kFramesAfter = 5;

  int reach = 1;
  std::array<float, kMostReach + 1> down{};  ///< The mask's weights from its centre outwards, times the camera's scale.
  std::array<float, kMostReach + 1> across{};  ///< The same without the scale.
  std::array<float, kSpans> thresholds{};      ///< A step counts if its square is above this times a pixel's variance.
  float darkest = 0;                           ///< These two give that variance from the sum of two frames.
  float slope = 0;
  Direction direction = Direction::Falling;

  CandidateSearch(const Calibration& calibration, double sigma, Direction wanted);

  /// The frames that the candidates of `frames` depend on.
  [[nodiscard]] static FrameRange framesFor(FrameRange frames) {
    return {frames.first - kFramesBefore, kFramesBefore + frames.count + kFramesAfter};
  }
};

/// Sorts candidates that all lie in `frames`, on all cores.
void sortCandidates(std::vector<Candidate>& candidates, FrameRange frames);

/// Runs the search on some device, with the arguments and the result of findCandidates().
using CandidateFinder = std::function<std::vector<Candidate>(const CandidateSearch&, const Footage&, FrameRange)>;

/// The plain reference: the candidates of `frames`, sorted. `footage` must hold what the movie has of framesFor().
[[nodiscard]] std::vector<Candidate> findCandidates(const CandidateSearch& search, const Footage& footage,
                                                    FrameRange frames);

}  // namespace framepeak
