#pragma once

#include <memory>

#include "core/model/frame_source.h"
#include "core/model/settings.h"

namespace framepeak::test {

struct Case {
  std::shared_ptr<const FrameSource> movie;
  Settings settings;
  QString description;
};

/// A small awkward movie and settings for it, which depend on the arguments alone. Kernels are compiled apart for
/// widths that are a multiple of 8, so the caller chooses.
[[nodiscard]] Case randomCase(std::uint32_t seed, SampleType type, bool wholeVectors);

/// The same with the default mask, lag and radius, for which the backends have fast paths. Spots of all sizes stand on
/// a noisy background, and many are near the threshold or tied.
[[nodiscard]] Case defaultMaskCase(std::uint32_t seed, SampleType type, bool wholeVectors);

/// Values from 1 to 9, so that ties and maxima are everywhere.
[[nodiscard]] std::shared_ptr<const FrameSource> denseMovie(FrameShape shape, int frames);

}  // namespace framepeak::test
