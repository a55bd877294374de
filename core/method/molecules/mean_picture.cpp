#include "core/method/molecules/mean_picture.h"

#include "core/base/parallel.h"
#include "core/method/molecules/footage.h"

namespace framepeak {

MeanPicture::MeanPicture(const FrameSource& movie, FrameRange frames)
    : shape_(movie.shape()), values_(shape_.pixels()) {
  std::vector<float> sums(shape_.pixels());
  Footage footage(movie, {0, 0, shape_.width, shape_.height});
  for (int first = frames.first; first < frames.end(); first += coreCount()) {
    footage.slideTo({first, std::min(coreCount(), frames.end() - first)});
    for (int frame = first; frame < footage.held().end(); ++frame) {
      visitSampleType(shape_.type, [&]<class Sample>(Sample) {
        const auto* pixels = reinterpret_cast<const Sample*>(footage.at(frame, 0, 0).get());
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += pixels[i];
      });
    }
  }
  const std::size_t width = shape_.width;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const bool isInside = i >= width && i + width < sums.size();
    const float most = isInside ? std::max({sums[i - 1], sums[i + 1], sums[i - width], sums[i + width]}) : sums[i];
    values_[i] = std::min(sums[i], most) / static_cast<float>(frames.count);
  }
}

MeanPicture::Reader::Taps::Taps(float shift) : first(static_cast<int>(std::floor(shift)) - kTaps / 2 + 1) {
  float sum = 0;
  for (int i = 0; i < kTaps; ++i) {
    const float distance = static_cast<float>(first + i) - shift;
    // Not std::exp, whose last bit differs between libraries.
    level[i] = 1 - distance * distance / 128;
    for (int squaring = 0; squaring < 6; ++squaring) level[i] *= level[i];
    slope[i] = distance * level[i];
    sum += level[i];
  }
  for (int i = 0; i < kTaps; ++i) {
    level[i] /= sum;
    slope[i] /= sum;
  }
}

std::optional<MeanPicture::Point> MeanPicture::Reader::at(int x, int y) const {
  const FrameShape shape = picture_.shape_;
  const int left = x + across_.first;
  const int top = y + down_.first;
  if (!Region{0, 0, shape.width - kTaps + 1, shape.height - kTaps + 1}.contains(left, top)) return std::nullopt;
  // Relative to the centre, since the slope's taps do not add up to exactly 0.
  const float centre = picture_.pixel(left + kTaps / 2, top + kTaps / 2);
  std::array<float, kTaps> levels{};
  std::array<float, kTaps> slopes{};
  for (int j = 0; j < kTaps; ++j) {
    const float* const row = &picture_.values_[static_cast<std::size_t>(top + j) * shape.width + left];
    for (int i = 0; i < kTaps; ++i) {
      levels[i] += down_.level[j] * (row[i] - centre);
      slopes[i] += down_.slope[j] * (row[i] - centre);
    }
  }
  Point point{centre};
  for (int i = 0; i < kTaps; ++i) {
    point.level += across_.level[i] * levels[i];
    point.alongX += across_.slope[i] * levels[i];
    point.alongY += across_.level[i] * slopes[i];
  }
  return std::isfinite(point.level) ? std::optional(point) : std::nullopt;
}

}  // namespace framepeak
