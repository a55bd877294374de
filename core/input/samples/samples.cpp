// The built-in movies. Frames are generated as they are read, with the same pixels on every platform.

#include <QFileInfo>

#include <array>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/input/reader.h"
#include "core/input/samples/microscope.h"
#include "core/input/samples/molecules.h"

namespace framepeak {
namespace {

void drawNoiseFrame(int frame, std::span<std::uint16_t> pixels) {
  const auto firstKey = static_cast<std::uint32_t>(frame * pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = static_cast<std::uint16_t>(1 + below(9, scramble(firstKey + static_cast<std::uint32_t>(i))));
  }
}

struct BuiltIn {
  const char* input;
  int frames;
  void (*draw)(int, std::span<std::uint16_t>);
};

constexpr std::array<BuiltIn, 3> kBuiltIns{{{"sample:blinking", 2000, drawBlinkingFrame},
                                            {"sample:bleaching", kBleachingFrames, drawBleachingFrame},
                                            {"sample:noise", 2000, drawNoiseFrame}}};

QStringList sampleInputs() {
  QStringList inputs;
  for (const BuiltIn& builtIn : kBuiltIns) inputs << builtIn.input;
  return inputs;
}

class SampleMovie final : public Movie {
 public:
  SampleMovie(const QString& input, const Selection& selection)
      : builtIn_(kBuiltIns.at(sampleInputs().indexOf(input))),
        info_{.name = input, .inputs = {input}, .format = Text::tr("built-in sample"), .selection = selection} {
    if (builtIn_.draw != drawNoiseFrame) {
      info_.pixelSizeNm = 100;
      info_.frameIntervalSeconds = 0.02;
    }
  }

  [[nodiscard]] FrameShape shape() const override {
    return {Microscope().width, Microscope().height, SampleType::UInt16};
  }
  [[nodiscard]] int frameCount() const override { return builtIn_.frames; }
  [[nodiscard]] const MovieInfo& info() const override { return info_; }

  void read(int index, std::span<std::byte> destination) const override {
    builtIn_.draw(index, {reinterpret_cast<std::uint16_t*>(destination.data()), shape().pixels()});
  }

  [[nodiscard]] std::shared_ptr<const Movie> select(const Selection& selection) const override {
    return openMovie(info_.inputs, selection);
  }

 private:
  BuiltIn builtIn_;
  MovieInfo info_;
};

class SampleReader final : public Reader {
  /// A file whose name starts with `sample:` is still a file.
  [[nodiscard]] bool takes(const QString& input) const override {
    return input.startsWith(u"sample:") && (sampleInputs().contains(input) || !QFileInfo::exists(input));
  }

  [[nodiscard]] std::shared_ptr<const Movie> open(const QStringList& inputs, const Selection& selection,
                                                  bool /*startOnly*/, const std::stop_token& /*stop*/) const override {
    const QString& input = inputs.front();
    const auto refuse = [&](const QString& text) { throw Error(text.arg(input), Error::Kind::Usage); };
    if (inputs.size() > 1) refuse(Text::tr("%1 cannot be joined with other inputs."));
    if (!sampleInputs().contains(input)) {
      refuse(Text::tr("There is no built-in movie \"%2\"; use %1.").arg(sampleInputs().join(Text::tr(" or "))));
    }
    if (selection.channel.value_or(1) != 1 || selection.position.value_or(1) != 1 || selection.slice.value_or(1) != 1 ||
        selection.interleave != 1) {
      refuse(Text::tr("%1 has only one channel, position and slice."));
    }
    return std::make_shared<SampleMovie>(input, selection);
  }
};

}  // namespace

const Reader& sampleReader() {
  static const SampleReader reader;
  return reader;
}

}  // namespace framepeak
