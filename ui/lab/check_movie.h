#pragma once

#include "core/base/text.h"
#include "core/diagnostics/lab/kernel_checks.h"
#include "core/input/movie.h"

namespace framepeak {

/// The frames of a kernel check, as a movie that the panes can show.
class CheckMovie final : public Movie {
 public:
  explicit CheckMovie(const KernelCheck& check)
      : check_(check),
        info_{.name = Text::tr("Kernel check: %1").arg(check.name),
              .inputs = {"check:" + check.name},
              .format = Text::tr("built-in sample")} {}

  [[nodiscard]] FrameShape shape() const override { return check_.movie->shape(); }
  [[nodiscard]] int frameCount() const override { return check_.movie->frameCount(); }
  void read(int index, std::span<std::byte> destination) const override { check_.movie->read(index, destination); }
  [[nodiscard]] const MovieInfo& info() const override { return info_; }
  [[nodiscard]] std::shared_ptr<const Movie> select(const Selection& /*selection*/) const override {
    return std::make_shared<CheckMovie>(check_);
  }

 private:
  KernelCheck check_;
  MovieInfo info_;
};

}  // namespace framepeak
