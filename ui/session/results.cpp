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
  } else if (!sameMovie || key != key_) {
    // One frame would not do: movies start dark, or bleach.
    for (int third = 0; third < 3; ++third) {
      const int frame = shown.movie->frameCount() / 3 * third;
      if (frame == shown.preview.frame) {
        sampler.add(contentOf(*shown.movie, shown.preview));
      } else {
        sampler.add(contentOf(*shown.movie, makePreview(engine, settings, frame, {}, stop)));
      }
    }
    const ValueRange original = contrast_.original;
    contrast_ = sampler.contrast();
    if (sameMovie) contrast_.original = original;
  }
  movie_ = shown.movie;
  key_ = key;
  fitNumber_ = fitNumber;
  return contrast_;
}

}  // namespace framepeak
