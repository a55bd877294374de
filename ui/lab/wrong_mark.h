#pragma once

#include "core/diagnostics/lab/kernel_mistake.h"
#include "core/input/movie.h"
#include "core/model/settings.h"

namespace framepeak {

struct Session;

/// Turns the panes to a kernel's first wrong mark, and afterwards back to what they showed.
class WrongMarkDisplay {
 public:
  explicit WrongMarkDisplay(Session& session) : session_(session) {}

  /// `raced` is the movie that the kernel ran on.
  void show(const KernelMistake& mistake, const std::shared_ptr<const Movie>& raced);
  void restore();
  /// The whole movie that the user has open, even while the panes show another. Null if there is none.
  [[nodiscard]] std::shared_ptr<const Movie> usersMovie() const;

 private:
  [[nodiscard]] bool isShowing() const;

  Session& session_;
  std::shared_ptr<const Movie> shown_;
  // What the panes showed before.
  std::shared_ptr<const Movie> movie_;
  Settings settings_;
  int frame_ = 0;
};

}  // namespace framepeak
