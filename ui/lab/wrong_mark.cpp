#include "ui/lab/wrong_mark.h"

#include "core/diagnostics/lab/kernel_checks.h"
#include "core/diagnostics/lab/kernel_file.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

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

}  // namespace

bool WrongMarkDisplay::isShowing() const {
  return shown_ && shown_ == session_.movie.get();
}

std::shared_ptr<const Movie> WrongMarkDisplay::usersMovie() const {
  if (isShowing()) return movie_;
  const std::shared_ptr<const Movie>& open = session_.movie.get();
  return session_.movie.isWhole() && !dynamic_cast<const CheckMovie*>(open.get()) ? open : nullptr;
}

void WrongMarkDisplay::show(const KernelMistake& mistake, const std::shared_ptr<const Movie>& raced) {
  if (!isShowing()) {
    movie_ = usersMovie();
    settings_ = session_.analysis.settings();
    frame_ = session_.analysis.frame();
  }
  const KernelCheck* check = kernelCheckCalled(mistake.check);
  shown_ = check ? std::make_shared<CheckMovie>(*check) : raced;
  if (shown_ != session_.movie.get()) session_.movie.show(shown_);
  session_.analysis.set(labSettings(mistake.threshold));
  session_.kernelMarks.show(mistake);
  session_.analysis.goTo(mistake.frame, {mistake.x, mistake.y});
}

void WrongMarkDisplay::restore() {
  // Once the user has opened another movie, there is nothing to go back to.
  if (isShowing()) {
    if (movie_ && movie_ != shown_) session_.movie.show(movie_);
    if (!movie_) settings_.region.reset();
    session_.analysis.set(settings_);
    session_.analysis.setFrame(frame_);
  }
  session_.kernelMarks.show({});
  shown_.reset();
  movie_.reset();
}

}  // namespace framepeak
