#include "core/output/figures/pane_contrast.h"

#include <algorithm>
#include <cmath>

namespace framepeak {
namespace {

/// A step that visits enough of `count` values for a histogram. Being odd, it does not lock onto a few columns.
std::size_t strideFor(std::size_t count) {
  constexpr std::size_t kEnough = 20'000;
  return count / kEnough | 1;
}

double percentile(std::vector<float>& values, double share) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

double topAbove(double bottom, std::vector<float>& values) {
  for (const double share : {0.9995, 1.0}) {
    if (const double value = percentile(values, share); value > bottom) return value;
  }
  return bottom + std::max(1.0, std::abs(bottom));
}

void keepIfFinite(std::vector<float>& values, double value) {
  if (std::isfinite(value)) values.push_back(static_cast<float>(value));
}

}  // namespace

void ContrastSampler::add(const PaneContent& content) {
  if (const Frame* frame = content.original) {
    const int width = frame->shape.width;
    for (std::size_t i = 0; i < frame->shape.pixels(); i += strideFor(frame->shape.pixels())) {
      keepIfFinite(original_, frame->at(static_cast<int>(i % width), static_cast<int>(i / width)));
    }
  }
  std::vector<float> response;
  for (std::size_t i = 0; i < content.response.size(); i += strideFor(content.response.size())) {
    keepIfFinite(response, std::abs(content.response[i]));
  }
  if (const double largest = percentile(response, 1); largest > 0) {
    strongest_ = std::max(strongest_, largest);
    responseTops_.push_back(static_cast<float>(topAbove(0, response)));
  }
  for (std::size_t i = 0, stride = strideFor(content.points.size()); i < content.points.size(); ++i) {
    const FoundPoint point = content.points[i];
    const double height = std::abs(point.value);
    strongest_ = std::max(strongest_, height);
    if (i % stride != 0) continue;
    keepIfFinite(peaks_, height);
    if (content.original) keepIfFinite(underPeaks_, content.original->at(point.x, point.y));
  }
}

PaneContrast ContrastSampler::contrast() {
  const double low = percentile(original_, 0.002);
  // The middle frame's top ignores one in which the lamp came on. A few spots in a large frame are too rare for a
  // histogram of pixels, which would leave all colours to the noise, so the typical peak counts too.
  const double typical = std::max(percentile(responseTops_, 0.5), percentile(peaks_, 0.5));
  const double response = typical > 0 ? typical : 1;
  // So it is in the original, where such spots would be white blobs.
  double high = topAbove(low, original_);
  if (!underPeaks_.empty() && percentile(underPeaks_, 0.5) > high) high = percentile(underPeaks_, 0.9);
  return {.original = {low, high},
          .response = response,
          .peak = std::max(response, percentile(peaks_, 0.95)),
          .strongest = std::max(strongest_, response)};
}

ValueRange rangeOf(const Frame& picture) {
  ContrastSampler sampler;
  sampler.add({.original = &picture});
  return sampler.contrast().original;
}

double brightCountOf(const SummedMap& sum) {
  // Counting by value visits every cell cheaply; a sample of cells could miss all of a sparse sum's.
  std::vector<std::uint64_t> cells(1 << 16);
  std::uint64_t hit = 0;
  for (const std::uint32_t count : sum.counts()) {
    if (count == 0) continue;
    ++cells[std::min<std::size_t>(count, cells.size() - 1)];
    ++hit;
  }
  std::size_t count = 0;
  for (std::uint64_t above = hit; above > hit / 100;) above -= cells[++count];
  return std::max(2.0, static_cast<double>(count));
}

}  // namespace framepeak
