#include "ui/session/results.h"

#include <numeric>

namespace framepeak {

MovieView::MovieView(Settings used, Overview soFar, std::optional<RunReport> finished)
    : settings(std::move(used)),
      overview(std::move(soFar)),
      report(std::move(finished)),
      found(std::accumulate(overview.counts().begin(), overview.counts().end(), std::uint64_t{0})),
      brightCount(brightCountOf(overview.summed())) {}

PaneContent contentOf(const Movie& movie, const Preview& preview) {
  return {.movie = &movie,
          .settings = preview.report.settings,
          .frame = preview.frame,
          .original = &preview.original,
          .response = preview.response,
          .points = preview.points()};
}

PaneContrast ContrastKeeper::contrastFor(Engine& engine, const FrameView& shown, int fitNumber,
                                         const std::stop_token& stop) {
  // The difference is the same for both jobs, and the maxima are far quicker to get.
  const Settings settings = shown.preview.report.settings.forJob(Job::Maxima);
  Settings key = settings.upTo(MethodStep::Mask);
  key.region.reset();
  const bool sameMovie = movie_.lock() == shown.movie;
  ContrastSampler sampler;
  if (fitNumber != fitNumber_) {
    sampler.add(contentOf(*shown.movie, shown.preview));
    contrast_ = sampler.contrast();
    isOfNoise_ = false;
  } else if (const bool hasNews = isOfNoise_ && !shown.preview.points().empty(); !sameMovie || key != key_ || hasNews) {
    // One frame would not do: movies start dark, or bleach.
    constexpr std::size_t kPixelsToSample = 1 << 18;
    const int frames = shown.movie->frameCount();
    const int count = std::min(
        frames, static_cast<int>(std::clamp<std::size_t>(kPixelsToSample / shown.movie->shape().pixels(), 3, 100)));
    sampler.add(contentOf(*shown.movie, shown.preview));
    for (int i = 1; i < count; ++i) {
      sampler.add(contentOf(*shown.movie,
                            makePreview(engine, settings, FrameRange{0, frames}.share(i, count).first, {}, stop)));
    }
    const ValueRange original = contrast_.original;
    contrast_ = sampler.contrast();
    if (sameMovie && !hasNews) contrast_.original = original;
    isOfNoise_ = !sampler.hasPoints();
  }
  movie_ = shown.movie;
  key_ = key;
  fitNumber_ = fitNumber;
  return contrast_;
}

}  // namespace framepeak
