#include "core/method/molecules/refusals.h"

#include "core/base/text.h"
#include "core/method/molecules/probes.h"

namespace framepeak {
namespace {

/// Mean squares of the change over 1 to 4 frames, in units of the noise. Each is capped, so that no one spot decides.
struct Changes {
  std::array<double, Probe::kMostPlanes> rough{};
  std::array<double, Probe::kMostPlanes> smooth{};
  double level = 0;
  int count = 0;
};

Changes changesOf(std::span<const MovieBox> samples, const Camera& camera) {
  constexpr double kCap = 25;
  Changes changes;
  forEachProbe(samples, camera, Probe::kMostPlanes, 4000, false, [&](const Probe& probe) {
    const float level = camera.levelOf(static_cast<float>(filtered(probe.squares[2], kMiddle)));
    const double perVariance = camera.scale * camera.scale / (2 * camera.varianceAt(level));
    const double rough = filtered(probe.squares[0], kRough);
    const double smooth = filtered(probe.squares[0], kSmooth);
    for (int lag = 1; lag < Probe::kMostPlanes; ++lag) {
      const double roughChange = filtered(probe.squares[lag], kRough) - rough;
      const double smoothChange = filtered(probe.squares[lag], kSmooth) - smooth;
      changes.rough[lag] += std::min(roughChange * roughChange * perVariance, kCap);
      changes.smooth[lag] += std::min(smoothChange * smoothChange * perVariance, kCap);
    }
    changes.level += level;
    ++changes.count;
  });
  return changes;
}

}  // namespace

QString faultOfFrames(std::span<const MovieBox> samples, const Camera& camera) {
  constexpr int kFewest = 500;
  constexpr double kAveraged = 1.4;     // A running mean doubles the variance of the noise's change over two frames.
  constexpr double kTakingTurns = 1.3;  // Otherwise frames never grow more alike with time.
  constexpr double kLeastRoom = 6;      // In standard deviations, between the background and saturation.
  const Changes changes = changesOf(samples, camera);
  if (!camera.hasNoise || changes.count < kFewest) return {};
  for (int turns = 2; turns < Probe::kMostPlanes; ++turns) {
    if (changes.smooth[1] > kTakingTurns * changes.smooth[turns]) {
      return Text::tr(
                 "The frames take turns, as with alternating lasers: each is most like the one %1 later. "
                 "Read the movie as %1 interleaved channels, and choose one.")
          .arg(turns);
    }
  }
  if (changes.rough[2] > kAveraged * changes.rough[1]) {
    return Text::tr(
        "The frames were averaged over time, as by a running mean, which smooths away the molecules' steps. "
        "Open the movie as the camera saved it.");
  }
  const auto level = static_cast<float>(changes.level / changes.count);
  if (camera.levelOf(camera.ceiling) - level < kLeastRoom * std::sqrt(camera.varianceAt(level))) {
    return Text::tr(
        "The picture is saturated just above its background, as when a display's contrast was saved with it. "
        "Open the movie as the camera saved it.");
  }
  return {};
}

QString faultOfSpots(std::span<const lives::FinishedLife> clear) {
  constexpr float kWide = 3.5;  // Pixels. Microscopes for single molecules have spots of 1 to 2.
  constexpr float kBadMisfit = 0.1;
  const auto shareOf = [&](auto&& holds) {
    return static_cast<double>(std::ranges::count_if(clear, holds)) / static_cast<double>(clear.size());
  };
  if (clear.size() < 5 ||
      shareOf([](const auto& found) { return found.life.widthX * found.life.widthY > kWide * kWide; }) < 0.2 ||
      shareOf([](const auto& found) { return found.misfit > kBadMisfit; }) < 0.2) {
    return {};
  }
  return Text::tr(
      "The light changes in patches of every size, not in single spots, as in a cell with many molecules. "
      "Fit the decay of a region's light instead, or give the spot width to look for spots all the same.");
}

QString faultOfLives(std::span<const lives::FinishedLife> clear, float width) {
  // A molecule that moves ends a life and begins another beside it. In a crowd that also happens by chance, but as
  // often some frames later.
  constexpr float kLater = 5;
  constexpr int kFewest = 30;
  int ends = 0;
  int excess = 0;
  for (const lives::FinishedLife& ending : clear) {
    if (ending.life.end >= float{lives::FOREVER}) continue;
    bool atOnce = false;
    bool later = false;
    for (const lives::FinishedLife& next : clear) {
      const float x = next.life.x - ending.life.x;
      const float y = next.life.y - ending.life.y;
      if (next.box != ending.box || &next == &ending || x * x + y * y > 9 * width * width) continue;
      atOnce = atOnce || std::abs(next.life.start - ending.life.end) < 1;
      later = later || std::abs(next.life.start - ending.life.end - kLater) < 1;
    }
    ++ends;
    excess += (atOnce ? 1 : 0) - (later ? 1 : 0);
  }
  if (ends < kFewest || static_cast<float>(excess) < lives::kMovingShare * static_cast<float>(ends)) return {};
  return Text::tr(
      "The molecules move: where one goes dark, another lights up beside it. Only molecules that stay in "
      "place can be counted; for ones that diffuse, use a tracking program.");
}

}  // namespace framepeak
