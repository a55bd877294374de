#include "core/diagnostics/standard_data.h"

#include <QHash>

#include <limits>

#include "core/base/hash.h"
#include "core/engine/digest.h"

namespace framepeak {
namespace {

/// From 0 to 255. Only integers go into it, so no compiler or library can change it.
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
Sample sampleAt(FrameShape shape, int frame, int x, int y) {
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

std::vector<StandardCase> makeCases() {
  // OpenCL compiles once for each type, and again if rows are whole vectors. All are larger than one tile.
  const FrameShape uint16{160, 72, SampleType::UInt16};
  const FrameShape uint8{141, 37, SampleType::UInt8};
  const FrameShape int16{131, 45, SampleType::Int16};
  const FrameShape float32{133, 41, SampleType::Float32};
  const Extras all{.offsets = true, .rms = true, .response = true};
  const Mask none = Mask::parse("none");
  const Mask lopsided = Mask::parse("0,-3,1,7,20,0,-2,5,1/7");
  using enum Direction;
  using enum Neighbourhood;
  return {
      {"uint16-default", uint16, 12, {}, {.offsets = true}},
      {"uint16-plain", uint16, 12, {.maxima = {.mask = none, .neighbourhood = Cross, .threshold = 0}}, all},
      {"uint16-sparse", uint16, 40, {.maxima = {.mask = none, .threshold = 5000}}},
      {"uint16-still", uint16, 3, {.maxima = {.lag = 0, .radius = 3}}},
      {"uint8-region",
       uint8,
       12,
       {.sigma = 2, .region = Region{11, 3, 127, 33}, .maxima = {.mask = Mask::parse("laplace")}},
       all},
      {"uint8-sparse", uint8, 40, {.direction = Rising, .sigma = 3, .maxima = {.mask = none}}},
      {"int16-wide",
       int16,
       12,
       {.maxima = {.lag = 3, .mask = Mask::parse("gauss5"), .radius = 8, .threshold = -1}},
       all},
      {"int16-sparse",
       int16,
       40,
       {.direction = Both, .maxima = {.mask = none, .neighbourhood = Cross, .threshold = 4000}}},
      {"float32-default", float32, 12, {}, all},
      {"float32-dense",
       float32,
       12,
       {.direction = Both, .maxima = {.mask = lopsided, .radius = 2, .threshold = 0.1}},
       all},
      {"float32-sparse", float32, 40, {.maxima = {.mask = none, .threshold = 7.5}}},
  };
}

}  // namespace

std::shared_ptr<const FrameSource> StandardCase::movie() const {
  std::vector<std::byte> bytes(shape.bytes() * frames);
  visitSampleType(shape.type, [&]<class Sample>(Sample) {
    auto* next = reinterpret_cast<Sample*>(bytes.data());
    for (int frame = 0; frame < frames; ++frame) {
      for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) *next++ = sampleAt<Sample>(shape, frame, x, y);
      }
    }
  });
  return std::make_shared<MemorySource>(shape, std::move(bytes));
}

QString StandardCase::digestOn(Engine& engine, const std::stop_token& stop) const {
  Digest digest(extras);
  engine.open(movie());
  engine.run(settings, std::nullopt, {&digest}, {stop});
  return digest.hex();
}

QString StandardCase::storedDigest() const {
  static const QHash<QString, QString> digests{
#include "core/diagnostics/standard_digests.inc"
  };
  return digests.value(name);
}

const std::vector<StandardCase>& standardCases() {
  static const std::vector<StandardCase> cases = makeCases();
  return cases;
}

}  // namespace framepeak
