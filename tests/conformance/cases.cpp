#include "tests/conformance/cases.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>
#include <limits>

#include "core/base/hash.h"
#include "tests/support/runs.h"

namespace framepeak::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : next_(scramble(seed)) {}

  int from(int lowest, int highest) {
    return lowest + static_cast<int>(below(highest - lowest + 1, scramble(next_++)));
  }
  bool oneIn(int count) { return from(1, count) == 1; }
  template <class Item>
  Item among(std::initializer_list<Item> items) {
    return items.begin()[from(0, static_cast<int>(items.size()) - 1)];
  }

 private:
  std::uint32_t next_;
};

enum class Texture { Ties, Extremes, Spikes, Anything };

template <class Sample>
Sample sampleOf(Texture texture, int x, Dice& dice) {
  using Limits = std::numeric_limits<Sample>;
  if constexpr (std::is_floating_point_v<Sample>) {
    if (dice.oneIn(200))
      return dice.among<float>({NAN, INFINITY, -INFINITY, Limits::denorm_min(), -0.0F, Limits::min()});
    if (texture == Texture::Anything)
      return std::ldexp(static_cast<float>(dice.from(-9999, 9999)) / 7, dice.among({-125, -110, -60, 0, 0, 0, 60}));
  }
  switch (texture) {
    case Texture::Ties:
      return static_cast<Sample>(dice.from(0, 2));
    case Texture::Extremes:
      return dice.among<Sample>({Limits::lowest(), 0, Limits::max()});
    case Texture::Spikes:
      return static_cast<Sample>(20 + dice.from(0, 3 + x % 40) + (dice.oneIn(150) ? 150 : 0));
    case Texture::Anything:
      break;
  }
  return static_cast<Sample>(dice.from(0, 65'535));
}

Mask maskFrom(Dice& dice) {
  if (dice.oneIn(3)) return {};
  if (!dice.oneIn(3))
    return Mask::parse(dice.among({"box3", "gauss3", "gauss5", "laplace", "0,-2,3,0,4,-6,0,-10,15/3"}));
  Mask mask{std::vector<int>(dice.among({9, 25})), dice.among({1, 7, 1000})};
  const int most = dice.among({2, Mask::kMaxTotalWeight / static_cast<int>(mask.weights.size())});
  for (int& weight : mask.weights) weight = dice.oneIn(4) ? 0 : dice.among({most, dice.from(-most, most)});
  return mask;
}

Settings settingsFor(FrameShape shape, int frames, Dice& dice) {
  Settings settings{.direction = static_cast<Direction>(dice.from(0, 2)),
                    .sigma = dice.among({0.5, 2.0, 5.0}),
                    .maxima = {.lag = std::min(dice.among({1, 1, 1, 1, 0, 2, 5}), frames - 1),
                               .mask = maskFrom(dice),
                               .neighbourhood = static_cast<Neighbourhood>(dice.from(0, 1)),
                               .radius = dice.among({1, 1, 1, 1, 2, 3, 8})}};
  if (!dice.oneIn(3))
    settings.maxima.threshold = dice.among({0.0, 0.0, 1.0, 1.5, 60.0, 60.0, 65'534.0, -3.0, -1e300, 1e300, 1e-40});
  if (dice.oneIn(4)) {
    const int x = dice.from(0, shape.width - 1);
    const int y = dice.from(0, shape.height - 1);
    settings.region = Region{x, y, dice.from(1, shape.width - x), dice.from(1, shape.height - y)};
  }
  return settings;
}

QString describe(std::uint32_t seed, const Case& made) {
  const FrameShape shape = made.movie->shape();
  return QString("seed %1, type %2, %3x%4x%5, ")
             .arg(seed)
             .arg(static_cast<int>(shape.type))
             .arg(shape.width)
             .arg(shape.height)
             .arg(made.movie->frameCount()) +
         QJsonDocument(made.settings.toJson()).toJson(QJsonDocument::Compact);
}

/// Noise, with small rectangles on it whose flat tops make ties. Some reach either end of the type's range.
template <class Sample>
std::vector<Sample> spottedSamples(FrameShape shape, int frames, Dice& dice) {
  constexpr int kLowest = std::is_signed_v<Sample> ? -32'768 : 0;
  constexpr int kHighest = kLowest + (sizeof(Sample) == 1 ? 255 : 65'535);
  const int background = dice.among({kLowest, (kLowest + kHighest) / 2, kHighest - 20});
  const int noise = dice.among({0, 3, 12});
  std::vector<Sample> samples(shape.pixels() * frames);
  for (Sample& sample : samples) sample = static_cast<Sample>(background + dice.from(0, noise));
  for (std::size_t spot = 0; spot < 2 + samples.size() / 500; ++spot) {
    const int value = std::clamp(background + dice.from(-40, 40) * dice.among({1, 1, 2, 5000}), kLowest, kHighest);
    const Region place{dice.from(-1, shape.width - 1), dice.from(-1, shape.height - 1), dice.from(1, 4),
                       dice.from(1, 4)};
    Sample* frame = &samples[shape.pixels() * dice.from(0, frames - 1)];
    for (int y = std::max(place.y, 0); y < std::min(place.bottom(), shape.height); ++y) {
      for (int x = std::max(place.x, 0); x < std::min(place.right(), shape.width); ++x)
        frame[y * shape.width + x] = static_cast<Sample>(value);
    }
  }
  return samples;
}

}  // namespace

Case randomCase(std::uint32_t seed, SampleType type, bool wholeVectors) {
  Dice dice(seed * 8 + static_cast<int>(type) * 2 + (wholeVectors ? 1 : 0));
  // Sizes on both sides of a vector, a tile, a block of marks and a band of rows; lengths on both sides of the pairs
  // that one work-item follows.
  const int width =
      wholeVectors ? dice.among({8, 16, 64, 128, 136, 264}) : dice.among({1, 2, 3, 7, 9, 33, 65, 127, 129, 261});
  const FrameShape shape{width, dice.oneIn(15) ? 300 : dice.among({1, 2, 3, 5, 17, 32, 33, 70}), type};
  const int frames = shape.pixels() < 2000 ? dice.among({1, 2, 7, 33, 34, 70}) : dice.from(2, 4);
  const auto texture = static_cast<Texture>(dice.from(0, 3));

  Case made{.settings = settingsFor(shape, frames, dice)};
  made.movie = visitSampleType(type, [&]<class Sample>(Sample) {
    std::vector<Sample> samples(shape.pixels() * frames);
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i] = sampleOf<Sample>(texture, static_cast<int>(i % width), dice);
    return movieOf(shape, samples);
  });
  made.description = describe(seed, made);
  return made;
}

Case defaultMaskCase(std::uint32_t seed, SampleType type, bool wholeVectors) {
  Dice dice(~(seed * 8 + static_cast<int>(type) * 2 + (wholeVectors ? 1 : 0)));
  const int width = wholeVectors ? dice.among({8, 32, 40, 64, 136}) : dice.among({1, 7, 17, 33, 63, 65, 131});
  const FrameShape shape{width, dice.among({1, 2, 3, 4, 9, 30, 70}), type};
  const int frames = shape.pixels() < 1000 ? dice.among({2, 9, 21, 34, 70}) : dice.from(2, 5);

  Case made{.settings = settingsFor(shape, frames, dice)};
  made.settings.maxima.mask = Settings().maxima.mask;
  if (!dice.oneIn(5)) made.settings.maxima.lag = made.settings.maxima.radius = 1;
  if (made.settings.maxima.threshold)
    made.settings.maxima.threshold = dice.among({0.1, 3.0, 5.5, 8.0, 12.0, 20.0, 30'000.0, 65'534.0});
  made.movie = visitSampleType(
      type, [&]<class Sample>(Sample) { return movieOf(shape, spottedSamples<Sample>(shape, frames, dice)); });
  made.description = "default mask, " + describe(seed, made);
  return made;
}

std::shared_ptr<const FrameSource> denseMovie(FrameShape shape, int frames) {
  return visitSampleType(shape.type, [&]<class Sample>(Sample) {
    std::vector<Sample> samples(shape.pixels() * frames);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<Sample>(1 + below(9, scramble(i)));
    return movieOf(shape, samples);
  });
}

}  // namespace framepeak::test
