#include "core/method/molecules/drift.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/method/molecules/tiling.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

constexpr int kMostBlocks = 40;  // A longer movie is sampled, which bounds the time that each shard spends on drift.

/// The RMS distance between two paths at the knots of `times`, less the shift that they have throughout.
double distanceBetween(const DriftPath& one, const DriftPath& other, const DriftPath& times) {
  double x = 0;
  double y = 0;
  double squares = 0;
  for (const DriftPath::Knot& knot : times.knots) {
    const double dx = one.at(knot.frame).x - other.at(knot.frame).x;
    const double dy = one.at(knot.frame).y - other.at(knot.frame).y;
    x += dx;
    y += dy;
    squares += dx * dx + dy * dy;
  }
  const auto count = static_cast<double>(times.knots.size());
  return std::sqrt(std::max(squares - (x * x + y * y) / count, 0.0) / (count - 1));
}

DriftEstimate surerEstimate(const FrameSource& movie, const std::set<int>& blocks, const DriftSurvey& survey,
                            const std::stop_token& stop) {
  constexpr std::size_t kMostEvents = 30'000;
  constexpr std::size_t kMostJumps = 20;  // More are a lamp that is switched, and no knocks.
  constexpr double kSure = 0.05;          // Pixels.
  DriftClues clues = survey({blocks.begin(), blocks.end()}, kMostEvents / blocks.size());
  if (clues.jumps.size() > kMostJumps) clues.jumps.clear();
  // Events come first, since a camera's own pattern, which never moves, can hold pictures in place.
  DriftEstimate events = driftFromEvents(clues, movie.frameCount());
  if (events.error <= kSure) return events;
  DriftEstimate pictures = driftFromPictures(movie, clues.jumps, stop);
  return pictures.error < events.error ? pictures : events;
}

}  // namespace

Shift DriftPath::at(double frame) const {
  if (knots.empty()) return {};
  const auto end = std::upper_bound(knots.begin() + 1, knots.end(), frame,
                                    [](double at, const Knot& knot) { return at < knot.shotFirst; });
  const auto first = std::ranges::lower_bound(knots, end[-1].shotFirst, {}, &Knot::shotFirst);
  if (end - first == 1) return first->shift;
  const auto next = std::ranges::upper_bound(first + 1, end - 1, frame, {}, &Knot::frame);
  const auto share = static_cast<float>((frame - next[-1].frame) / (next->frame - next[-1].frame));
  const Shift from = next[-1].shift;
  return {from.x + share * (next->shift.x - from.x), from.y + share * (next->shift.y - from.y)};
}

std::vector<int> DriftPath::suddenSteps() const {
  std::vector<double> squares;
  for (std::size_t k = 1; k < knots.size(); ++k) {
    const double x = knots[k].shift.x - knots[k - 1].shift.x;
    const double y = knots[k].shift.y - knots[k - 1].shift.y;
    squares.push_back(x * x + y * y);
  }
  std::vector<int> steps;
  for (int k = 1; k < std::ssize(knots); ++k) {
    const bool isSudden = squares[k - 1] >= std::max(1.0, 16 * quantile(squares, 0.4));
    if (isSudden && knots[k].shotFirst == knots[k - 1].shotFirst) steps.push_back(k);
  }
  return steps;
}

DriftEstimate DriftEstimate::of(DriftPath whole, const DriftPath& oneHalf, const DriftPath& otherHalf) {
  if (whole.knots.size() < 2 || oneHalf.knots.size() < 2 || otherHalf.knots.size() < 2) return {};
  const double error = distanceBetween(oneHalf, otherHalf, whole) / 2;
  return {std::move(whole), error};
}

std::vector<FrameRange> shotsOf(int frameCount, const std::set<int>& jumps) {
  std::vector<FrameRange> shots{{0, frameCount}};
  for (const int before : jumps) {
    shots.back().count = before + 1 - shots.back().first;
    shots.push_back({before + 1, frameCount - before - 1});
  }
  return shots;
}

Drift measureDrift(const FrameSource& movie, const DriftSurvey& survey, const std::stop_token& stop) {
  constexpr double kUnsure = 0.3;  // Pixels.
  const FrameRange all{0, (movie.frameCount() - 2) / kBlockFrames + 1};
  std::set<int> blocks;
  for (int i = 0; i < kMostBlocks; ++i) blocks.insert(all.share(i, kMostBlocks).first);
  blocks.insert(all.count - 1);
  DriftEstimate best = surerEstimate(movie, blocks, survey, stop);

  // A knock between two sampled blocks needs those between them, to show its frame.
  const std::size_t sampled = blocks.size();
  const std::vector<int> sudden = best.path.suddenSteps();
  for (int k = 1; k < std::ssize(best.path.knots); ++k) {
    const DriftPath::Knot* const knot = &best.path.knots[k];
    if (knot->shotFirst == knot[-1].shotFirst && !std::ranges::binary_search(sudden, k)) continue;
    for (auto block = static_cast<int>(knot[-1].frame) / kBlockFrames; block * kBlockFrames < knot->frame; ++block) {
      if (blocks.size() < sampled + kMostBlocks && block < all.count) blocks.insert(block);
    }
  }
  if (blocks.size() > sampled) best = surerEstimate(movie, blocks, survey, stop);

  if (!(best.error <= kUnsure)) {
    return {{},
            {Text::tr("The drift could not be measured, and is taken as 0: too little stays or returns in place.")}};
  }
  // With few knots the error is itself unsure.
  const double plain = 3 + 6 / static_cast<double>(best.path.knots.size() - 1);
  if (distanceBetween(best.path, {}, best.path) < plain * best.error) return {};
  const Shift start = best.path.at(0);
  for (DriftPath::Knot& knot : best.path.knots) knot.shift = {knot.shift.x - start.x, knot.shift.y - start.y};
  return {std::move(best.path)};
}

}  // namespace framepeak
