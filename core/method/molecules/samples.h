#pragma once

#include <deque>

#include "core/method/molecules/movie_box.h"

namespace framepeak {

/// Short stretches of a movie from which to learn about it, each of the part of the picture that changes most in it.
/// However many are taken, they are spread over the whole movie, and the first is its start.
class MovieSamples {
 public:
  explicit MovieSamples(const FrameSource& movie);

  [[nodiscard]] int count() const { return static_cast<int>(stretches_.size()); }

  /// Sample `index` as a box. It is read when it is first asked for. Throws Error.
  [[nodiscard]] MovieBox box(int index, const Camera& camera);

 private:
  [[nodiscard]] Region busiestPart(FrameRange frames) const;

  const FrameSource& movie_;
  std::vector<FrameRange> stretches_;
  std::deque<Footage> read_;
};

}  // namespace framepeak
