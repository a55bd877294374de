#include "core/diagnostics/standard_movies.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/base/hash.h"

namespace framepeak {
namespace {

/// From 0 to 255.
int levelAt(FrameShape shape, int frame, int x, int y) {
  const std::uint32_t bits = scramble((frame * shape.height + y) * shape.width + x);
  const int background = 24 + 64 * x / shape.width;
  const int noise = std::popcount(bits >> (24 - background / 4));  // Binomial, and wider where it is brighter.
  int spots = 0;
  for (int spot = 0; spot < 6; ++spot) {
    const std::uint32_t place = scramble(~static_cast<std::uint32_t>(6 * frame + spot));
    const int dx = x - static_cast<int>(below(shape.width, place));
    const int dy = y - static_cast<int>(below(shape.height, scramble(place)));
    // The faintest lie near the automatic threshold.
    spots += (4 << spot) * std::max(6 - dx * dx - dy * dy, 0) / 6;
  }
  return std::min(background + noise + spots, 255);
}

template <class Sample>
Sample spotsAt(FrameShape shape, int frame, int x, int y) {
  using Limits = std::numeric_limits<Sample>;
  constexpr std::array kExtremes{Limits::max(), Limits::lowest(), Limits::infinity(), Limits::quiet_NaN(),
                                 Limits::denorm_min()};
  const std::uint32_t rare = below(16'384, scramble(scramble((frame * shape.height + y) * shape.width + x)));
  if (rare < kExtremes.size()) return kExtremes[rare];

  const int level = levelAt(shape, frame, x, y);
  // No power of two, so that float sums must round.
  if constexpr (!Limits::is_integer) return static_cast<float>(level) * 0.37F;
  return static_cast<Sample>(Limits::lowest() + level * (sizeof(Sample) == 1 ? 1 : 257));
}

/// Lengths are in sixteenths of a pixel, and times in quarters of a frame.
class Molecule {
 public:
  Molecule(FrameShape shape, int number)
      : x_(kPixel * 4 + pick(number, 0, kPixel * (shape.width - 8))),
        y_(kPixel * 4 + pick(number, 1, kPixel * (shape.height - 8))),
        width_(18 + pick(number, 2, 6)),
        peak_(70 + pick(number, 3, 70)),
        period_(70 + pick(number, 4, 40)),
        onTime_(7 + pick(number, 5, 24)),
        phase_(pick(number, 6, period_)) {}

  [[nodiscard]] int photonsAt(int frame, int x, int y) const {
    int litQuarters = 0;
    for (int time = 4 * frame; time < 4 * frame + 4; ++time) litQuarters += (time + phase_) % period_ < onTime_ ? 1 : 0;
    const std::int64_t dx = kPixel * x - x_;
    const std::int64_t dy = kPixel * y - y_;
    // exp(-u) is close to (1 - u / 64) to the power of 64.
    std::int64_t bell = std::max<std::int64_t>(kOne - kOne * (dx * dx + dy * dy) / 128 / width_ / width_, 0);
    for (int squaring = 0; squaring < 6; ++squaring) bell = bell * bell / kOne;
    return static_cast<int>(bell * peak_ * litQuarters / 4 / kOne);
  }

 private:
  static constexpr int kPixel = 16;
  static constexpr std::int64_t kOne = 1 << 24;

  static int pick(int number, int trait, int count) {
    return static_cast<int>(below(count, scramble(8 * number + trait + 1)));
  }

  int x_;
  int y_;
  int width_;
  int peak_;
  int period_;
  int onTime_;
  int phase_;
};

/// The heads among 4n tossed coins have the mean 2n and the variance n.
int withShotNoise(int photons, std::uint32_t key) {
  int heads = 0;
  for (int coins = 4 * photons; coins > 0; coins -= 32) {
    key = scramble(key + 1);
    heads += std::popcount(key >> std::max(32 - coins, 0));
  }
  return heads - photons;
}

template <class Sample>
Sample moleculesAt(FrameShape shape, int frame, int x, int y) {
  constexpr int kMolecules = 12;
  int photons = 20 + x / 8;
  for (int number = 0; number < kMolecules; ++number) photons += Molecule(shape, number).photonsAt(frame, x, y);
  photons = withShotNoise(photons, scramble((frame * shape.height + y) * shape.width + x));
  using Limits = std::numeric_limits<Sample>;
  if constexpr (!Limits::is_integer) return static_cast<float>(photons) * 0.37F;
  return static_cast<Sample>(sizeof(Sample) == 1 ? std::min(photons, 255)
                                                 : 2 * photons + (Limits::is_signed ? -60 : 100));
}

/// `sampleAt` takes a sample of the right type, the frame, x and y.
std::shared_ptr<const FrameSource> movieOf(FrameShape shape, int frames, const auto& sampleAt) {
  std::vector<std::byte> bytes(shape.bytes() * frames);
  visitSampleType(shape.type, [&]<class Sample>(Sample type) {
    auto* next = reinterpret_cast<Sample*>(bytes.data());
    for (int frame = 0; frame < frames; ++frame) {
      for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) *next++ = sampleAt(type, frame, x, y);
      }
    }
  });
  return std::make_shared<MemorySource>(shape, bytes);
}

}  // namespace

std::shared_ptr<const FrameSource> movieOfSpots(FrameShape shape, int frames) {
  return movieOf(shape, frames, [&]<class Sample>(Sample, auto... place) { return spotsAt<Sample>(shape, place...); });
}

std::shared_ptr<const FrameSource> movieOfMolecules(FrameShape shape, int frames) {
  return movieOf(shape, frames,
                 [&]<class Sample>(Sample, auto... place) { return moleculesAt<Sample>(shape, place...); });
}

}  // namespace framepeak
