#include "core/input/samples/samples.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/input/samples/blinking.h"

namespace framepeak {
namespace {

void drawNoiseFrame(int frame, std::span<std::uint16_t> pixels) {
  const auto firstKey = static_cast<std::uint32_t>(frame * pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = static_cast<std::uint16_t>(1 + below(9, scramble(firstKey + static_cast<std::uint32_t>(i))));
  }
}

class SampleMovie final : public Movie {
 public:
  SampleMovie(const QString& input, const Selection& selection)
      : draw_(input == "sample:noise" ? drawNoiseFrame : drawBlinkingFrame),
        info_{.name = input, .inputs = {input}, .format = Text::tr("built-in sample"), .selection = selection} {
    if (draw_ == drawBlinkingFrame) {
      info_.pixelSizeNm = 100;
      info_.frameIntervalSeconds = 0.02;
    }
  }

  [[nodiscard]] FrameShape shape() const override { return {kSampleSide, kSampleSide, SampleType::UInt16}; }
  [[nodiscard]] int frameCount() const override { return 2000; }
  [[nodiscard]] const MovieInfo& info() const override { return info_; }

  void read(int index, std::span<std::byte> destination) const override {
    draw_(index, {reinterpret_cast<std::uint16_t*>(destination.data()), shape().pixels()});
  }

  [[nodiscard]] std::shared_ptr<const Movie> select(const Selection& selection) const override {
    return openSample(info_.name, selection);
  }

 private:
  void (*draw_)(int, std::span<std::uint16_t>);
  MovieInfo info_;
};

}  // namespace

QStringList sampleInputs() {
  return {"sample:blinking", "sample:noise"};
}

std::shared_ptr<const Movie> openSample(const QString& input, const Selection& selection) {
  if (!sampleInputs().contains(input)) {
    throw Error(
        Text::tr("There is no built-in movie \"%1\"; use %2.").arg(input, sampleInputs().join(Text::tr(" or "))),
        Error::Kind::Usage);
  }
  if (selection.channel.value_or(1) != 1 || selection.position.value_or(1) != 1 || selection.slice.value_or(1) != 1 ||
      selection.interleave != 1) {
    throw Error(Text::tr("%1 has only one channel, position and slice.").arg(input), Error::Kind::Usage);
  }
  return std::make_shared<SampleMovie>(input, selection);
}

}  // namespace framepeak
