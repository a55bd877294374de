#include "ui/session/results.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

struct Histograms {
  std::vector<float> original;
  std::vector<float> response;
  double strongest = 0;

  void add(const Preview& preview) {
    const FrameShape shape = preview.original.shape;
    for (const Maximum& maximum : preview.maxima) strongest = std::max(strongest, std::abs(preview.value(maximum.sum)));
    for (std::size_t i = 0; i < shape.pixels(); i += strideFor(shape.pixels())) {
      const double value = preview.original.at(static_cast<int>(i % shape.width), static_cast<int>(i / shape.width));
      if (std::isfinite(value)) original.push_back(static_cast<float>(value));
      if (std::isfinite(preview.response[i])) response.push_back(std::abs(preview.response[i]));
    }
  }

  /// Leaves out the few extreme pixels, unless they are all that there is to see.
  Contrast contrast() {
    const auto top = [](std::vector<float>& values, double bottom) {
      for (const double share : {0.9995, 1.0}) {
        if (const double value = percentile(values, share); value > bottom) return value;
      }
      return bottom + std::max(1.0, std::abs(bottom));
    };
    const double low = percentile(original, 0.002);
    const double span = top(response, 0);
    return {{low, top(original, low)}, span, std::max({strongest, span, percentile(response, 1)})};
  }
};

}  // namespace

MovieView::MovieView(Overview found, std::optional<RunReport> finished)
    : overview(std::move(found)),
      report(std::move(finished)),
      maxima(std::accumulate(overview.counts().begin(), overview.counts().end(), std::uint64_t{0})) {
  const std::span<const std::uint32_t> counts = overview.summed().counts();
  std::vector<float> hit;
  for (std::size_t i = 0, stride = strideFor(counts.size()); i < counts.size(); i += stride) {
    if (counts[i] > 0) hit.push_back(static_cast<float>(counts[i]));
  }
  brightCount = std::max(2.0, percentile(hit, 0.99));
}

Contrast ContrastKeeper::contrastFor(Engine& engine, const FrameView& shown, int fitNumber) {
  const Settings& settings = shown.preview.report.settings;
  const bool sameMovie = movie_.lock() == shown.movie;
  Histograms histograms;
  if (fitNumber != fitNumber_) {
    histograms.add(shown.preview);
    contrast_ = histograms.contrast();
  } else if (!sameMovie || settings.lag != settings_.lag || settings.mask != settings_.mask) {
    // One frame would not do: movies start dark, or bleach.
    for (int third = 0; third < 3; ++third) {
      const int frame = shown.movie->frameCount() / 3 * third;
      if (frame == shown.preview.frame) {
        histograms.add(shown.preview);
      } else {
        histograms.add(makePreview(engine, settings, frame));
      }
    }
    const Contrast fresh = histograms.contrast();
    contrast_ = {sameMovie ? contrast_.original : fresh.original, fresh.response, fresh.strongest};
  }
  movie_ = shown.movie;
  settings_ = settings;
  fitNumber_ = fitNumber;
  return contrast_;
}

}  // namespace framepeak
