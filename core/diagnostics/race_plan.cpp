#include "core/diagnostics/race_plan.h"

#include <algorithm>
#include <cstring>

#include "core/base/error.h"

namespace framepeak {
namespace {

constexpr std::size_t kMostBytes = std::size_t{2} << 30;
constexpr int kSmallestSide = 32;
constexpr int kFramesOfSizeSweep = 32;

/// A movie cut to a smaller size or repeated like tiles to a larger one, with 8 bits widened to 16 if need be.
class Reshaped final : public FrameSource {
 public:
  Reshaped(const FrameSource& source, FrameShape shape) : source_(source), shape_(shape) {}

  [[nodiscard]] FrameShape shape() const override { return shape_; }
  [[nodiscard]] int frameCount() const override { return source_.frameCount(); }

  void read(int index, std::span<std::byte> destination) const override {
    Frame frame = source_.frame(index);
    if (frame.shape.type != shape_.type) {
      Frame wide({frame.shape.width, frame.shape.height, SampleType::UInt16});
      std::copy_n(frame.samples<std::uint8_t>(), frame.shape.pixels(),
                  reinterpret_cast<std::uint16_t*>(wide.bytes.data()));
      frame = std::move(wide);
    }
    const std::size_t from = frame.shape.width * shape_.sampleBytes();
    const std::size_t to = shape_.width * shape_.sampleBytes();
    for (int y = 0; y < shape_.height; ++y) {
      for (std::size_t done = 0; done < to; done += from) {
        std::memcpy(&destination[y * to + done], &frame.bytes[y % frame.shape.height * from],
                    std::min(from, to - done));
      }
    }
  }

 private:
  const FrameSource& source_;
  FrameShape shape_;
};

/// The start of a movie that lies in memory already.
class FirstFrames final : public FrameSource {
 public:
  FirstFrames(std::shared_ptr<const FrameSource> source, int count) : source_(std::move(source)), count_(count) {}

  [[nodiscard]] FrameShape shape() const override { return source_->shape(); }
  [[nodiscard]] int frameCount() const override { return count_; }
  void read(int index, std::span<std::byte> destination) const override { source_->read(index, destination); }
  [[nodiscard]] std::span<const std::byte> inMemory() const override {
    return source_->inMemory().first(shape().bytes() * count_);
  }

 private:
  std::shared_ptr<const FrameSource> source_;
  int count_;
};

void fitToKernelFiles(RacePart& part, QStringList& notes) {
  if (part.settings.maxima.lag != 1)
    throw Error(Text::tr("A kernel file needs two frames or more."), Error::Kind::Usage);
  if (part.shape.type == SampleType::UInt8) {
    part.shape.type = SampleType::UInt16;
    notes << Text::tr("The 8-bit frames are widened to the 16 bits that a kernel file takes.");
  }
  if (part.shape.type != SampleType::UInt16) {
    throw Error(Text::tr("A kernel file takes unsigned 16-bit frames, and this movie has signed or wider ones; try "
                         "sample:blinking."),
                Error::Kind::Usage);
  }
}

std::size_t mostPixelsFor(const RacePart& part, const RaceOptions& options) {
  return options.mostPixels / (part.settings.findsMolecules() ? 16 : 1);
}

int framesThatFit(const RacePart& part) {
  return static_cast<int>(std::min<std::size_t>(kMostBytes / part.shape.bytes(), kMaxFrames)) -
         part.settings.maxima.lag;
}

std::vector<RacePart> sweepOfSizes(RacePart part, const RaceOptions& options) {
  if (part.settings.region) throw Error(Text::tr("A sweep of sizes cannot have a region."), Error::Kind::Usage);
  if (!options.frames) part.frames.count = std::min(part.frames.count, kFramesOfSizeSweep);
  std::vector<RacePart> parts;
  for (int side = kSmallestSide; side <= 2048; side *= 2) {
    part.shape.width = part.shape.height = side;
    const bool isTooLong = !parts.empty() && part.shape.pixels() * part.frames.count > mostPixelsFor(part, options);
    if (isTooLong || part.frames.count > framesThatFit(part)) break;
    parts.push_back(part);
  }
  if (parts.empty()) throw Error(Text::tr("A sweep of sizes needs fewer frames."), Error::Kind::Usage);
  return parts;
}

}  // namespace

std::shared_ptr<const FrameSource> RacePart::load() const {
  const FrameRange all{frames.first, frames.count + settings.maxima.lag};
  if (shape != source->shape()) return std::make_shared<MemorySource>(Reshaped(*source, shape), all);
  if (all.first == 0 && !source->inMemory().empty()) return std::make_shared<FirstFrames>(source, all.count);
  return std::make_shared<MemorySource>(*source, all);
}

std::vector<RacePart> planRace(const std::shared_ptr<const FrameSource>& source, const Settings& settings,
                               const RaceOptions& options, bool hasKernelFiles, QStringList& notes) {
  const RunReport plan = planRun(*source, settings, options.frames);
  RacePart whole{source, plan.settings, source->shape(), plan.frames};
  notes << plan.notes;
  whole.settings.molecules.drift = false;  // It is measured once for a movie, so it belongs to no lap.
  if (hasKernelFiles) fitToKernelFiles(whole, notes);
  if (options.sweep == Sweep::Size) return sweepOfSizes(whole, options);

  const int fitting = framesThatFit(whole);
  if (fitting < 1) {
    throw Error(Text::tr("A race holds its frames in memory, and with this lag they need more than 2 GiB."));
  }
  const int worthwhile =
      options.frames ? fitting : static_cast<int>(mostPixelsFor(whole, options) / whole.shape.pixels());
  if (const int count = std::clamp(worthwhile, 1, fitting); count < whole.frames.count) {
    whole.frames.count = count;
    notes << Text::tr("To keep the race short, it covers frames %1 to %2.")
                 .arg(whole.frames.first + 1)
                 .arg(whole.frames.end());
  }
  std::vector<RacePart> parts;
  for (int count = 1; options.sweep == Sweep::Frames && count < whole.frames.count; count *= 4) {
    parts.emplace_back(whole).frames.count = count;
  }
  parts.push_back(whole);
  return parts;
}

std::vector<Contestant> withWorkGroupSizes(const std::vector<Contestant>& contestants) {
  std::vector<Contestant> all;
  for (const Contestant& contestant : contestants) {
    if (!contestant.device.isOpenCl()) {
      all.push_back(contestant);
      continue;
    }
    for (const int size : {1, 16, 32, 64, 128, 256, 512}) all.emplace_back(contestant).options.workGroupSize = size;
  }
  return all;
}

}  // namespace framepeak
