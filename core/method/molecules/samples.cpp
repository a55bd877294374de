#include "core/method/molecules/samples.h"

namespace framepeak {
namespace {

constexpr int kFrames = 48;  // A step needs WINDOW of them.
constexpr int kSide = 128;

}  // namespace

MovieSamples::MovieSamples(const FrameSource& movie) : movie_(movie) {
  // In sevenths of the movie. Seven samples are a sixth of 2,000 frames, which bounds what is read twice.
  constexpr std::array kOrder{0, 3, 1, 5, 2, 4, 6};
  const int count = std::clamp((movie.frameCount() + kFrames / 2) / kFrames, 1, static_cast<int>(kOrder.size()));
  for (const int place : kOrder) {
    if (place >= count) continue;
    const FrameRange share = FrameRange{0, movie.frameCount()}.share(place, count);
    stretches_.push_back({share.first, std::ssize(kOrder) == count ? std::min(share.count, kFrames) : share.count});
  }
}

Region MovieSamples::busiestPart(FrameRange frames) const {
  constexpr int kStep = 32;
  const FrameShape shape = movie_.shape();
  Region best{0, 0, std::min(shape.width, kSide), std::min(shape.height, kSide)};
  if (best.width == shape.width && best.height == shape.height) return best;

  // The squares of the changes of 2 x 2 pixels, summed over squares of kStep.
  const int across = (shape.width + kStep - 1) / kStep;
  std::vector<double> sums(static_cast<std::size_t>(across) * ((shape.height + kStep - 1) / kStep));
  const Frame first = movie_.frame(frames.first);
  const Frame last = movie_.frame(frames.end() - 1);
  visitSampleType(shape.type, [&]<class Sample>(Sample) {
    const auto changeAt = [&](std::size_t i) { return 1.0 * first.samples<Sample>()[i] - last.samples<Sample>()[i]; };
    for (int y = 0; y + 1 < shape.height; y += 2) {
      for (int x = 0; x + 1 < shape.width; x += 2) {
        const std::size_t i = static_cast<std::size_t>(y) * shape.width + x;
        const double change = changeAt(i) + changeAt(i + 1) + changeAt(i + shape.width) + changeAt(i + shape.width + 1);
        if (std::isfinite(change)) sums[y / kStep * across + x / kStep] += change * change;
      }
    }
  });
  double most = 0;
  for (int top = 0; top + best.height <= shape.height; top += kStep) {
    for (int left = 0; left + best.width <= shape.width; left += kStep) {
      double sum = 0;
      for (int y = top; y < top + best.height; y += kStep) {
        for (int x = left; x < left + best.width; x += kStep) sum += sums[y / kStep * across + x / kStep];
      }
      if (sum > most) std::tie(most, best.x, best.y) = std::tuple(sum, left, top);
    }
  }
  return best;
}

MovieBox MovieSamples::box(int index, const Camera& camera) {
  while (std::ssize(read_) <= index) {
    const FrameRange frames = stretches_[read_.size()];
    read_.emplace_back(movie_, busiestPart(frames)).slideTo(frames);
  }
  return {read_[index], read_[index].area(), stretches_[index], camera};
}

}  // namespace framepeak
