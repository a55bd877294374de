#include "core/diagnostics/lab/kernel_checks.h"

#include <algorithm>
#include <cstring>

#include "core/backends/reference_backend.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/diagnostics/lab/kernel_file.h"
#include "core/engine/engine.h"

namespace framepeak {
namespace {

/// A pixel of a check's movie, with random bits of its own.
struct Place {
  int x;
  int y;
  int frame;
  std::uint32_t bits;

  [[nodiscard]] int choose(int count) const { return static_cast<int>(below(count, bits)); }
};

constexpr int kBackground = 1000;
/// Whole work-groups of the usual shapes cover these sides, so that a check on them tests nothing else.
constexpr int kWidth = 256;
constexpr int kHeight = 32;

std::shared_ptr<const FrameSource> draw(int width, int height, int frames, int (*pixelAt)(Place)) {
  const FrameShape shape{width, height, SampleType::UInt16};
  std::vector<std::byte> bytes(shape.bytes() * frames);
  for (int i = 0; i < width * height * frames; ++i) {
    const auto pixel = static_cast<std::uint16_t>(
        pixelAt({i % width, i / width % height, i / width / height, scramble(static_cast<std::uint32_t>(i + 1))}));
    std::memcpy(&bytes[i * sizeof pixel], &pixel, sizeof pixel);
  }
  return std::make_shared<MemorySource>(shape, bytes);
}

/// Every other frame is dark, so that each lit one is a difference as it stands, and the next is its negative.
bool isLit(Place place) {
  return place.frame % 2 == 0 && place.x >= 2 && place.x < kWidth - 2 && place.y >= 2 && place.y < kHeight - 2;
}

int lonePeaks(Place place) {
  return kBackground + (isLit(place) && place.x % 5 == 0 && place.y % 5 == 0 ? 119 + place.choose(4) : 0);
}

/// No two pixels of any 3 by 3 square are equal.
int distinct(Place place) {
  return 9 * place.choose(100) + place.x % 3 + 3 * (place.y % 3);
}

int slopes(Place place) {
  return kBackground + (isLit(place) ? distinct(place) : 0);
}

int ties(Place place) {
  return kBackground + (isLit(place) ? 300 * place.choose(3) : 0);
}

int upToTheEdges(Place place) {
  return kBackground + (place.frame % 2 == 0 ? distinct(place) : 0);
}

int extremes(Place place) {
  constexpr std::array kValues{0, 1, 32'767, 32'768, 65'534, 65'535};
  return kValues[place.choose(kValues.size())];
}

int fewLevels(Place place) {
  return kBackground + 150 * place.choose(5);
}

std::vector<KernelCheck> makeChecks() {
  std::vector<KernelCheck> checks{
      {"lone peaks",
       Text::tr("A difference is the earlier frame minus the later, as an int, and must be greater than "
                "`threshold`, which is not always 200."),
       120, draw(kWidth, kHeight, 5, lonePeaks)},
      {"neighbours", Text::tr("A maximum must beat all eight neighbours, also those of the next work-group."),
       kLabThreshold, draw(kWidth, kHeight, 5, slopes)},
      {"ties",
       Text::tr("Compare with > for the four neighbours that come first in reading order, and with >= for the "
                "other four."),
       kLabThreshold, draw(kWidth, kHeight, 5, ties)},
      {"borders", Text::tr("Pixels on the border can be maxima, and neighbours outside the picture do not count."),
       kLabThreshold, draw(kWidth, kHeight, 5, upToTheEdges)},
      {"extreme values", Text::tr("Differences run from -65535 to 65535, which needs an int."), kLabThreshold,
       draw(kWidth, kHeight, 5, extremes)}};
  for (const auto& [width, height, frames] : {std::array{67, 35, 6}, {259, 3, 4}, {24, 9, 71}, {1, 9, 3}, {9, 1, 2}}) {
    checks.push_back({QString("size %1 x %2 x %3").arg(width).arg(height).arg(frames),
                      Text::tr("A launch is rounded up to whole work-groups, and the last work-item may have fewer "
                               "pixels or pairs than the others."),
                      kLabThreshold, draw(width, height, frames, fewLevels)});
  }
  return checks;
}

}  // namespace

Marks KernelCheck::expected() const {
  Marks marks;
  MarkGatherer gatherer(movie->shape(), marks);
  Engine plainLoop(std::make_unique<ReferenceBackend>());
  plainLoop.open(movie);
  plainLoop.run(labSettings(threshold), std::nullopt, {&gatherer});
  return marks;
}

const std::vector<KernelCheck>& kernelChecks() {
  static const std::vector<KernelCheck> checks = makeChecks();
  return checks;
}

const KernelCheck* kernelCheckCalled(const QString& name) {
  const auto found = std::ranges::find(kernelChecks(), name, &KernelCheck::name);
  return found == kernelChecks().end() ? nullptr : &*found;
}

}  // namespace framepeak
