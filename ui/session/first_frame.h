#pragma once

#include <algorithm>

#include "ui/session/whole_run.h"

namespace framepeak {

/// Takes a newly opened movie to a frame with something to see, unless the user has moved first. Movies start dark, or
/// with molecules that all stay lit for a while.
class FirstFrame final : public QObject {
 public:
  FirstFrame(Analysis& analysis, const WholeRun& wholeRun) {
    connect(&analysis, &Analysis::movieChanged, this, [this](bool samePlace) { isDue_ = isDue_ || !samePlace; });
    connect(&analysis, &Analysis::frameChanged, this, [this] { isDue_ = false; });
    connect(&wholeRun, &WholeRun::changed, this, [this, &analysis, &wholeRun] {
      constexpr std::size_t kFramesToJudgeBy = 200;
      const auto& view = wholeRun.view();
      if (!isDue_ || !view) return;
      if (!view->report && (view->found == 0 || view->overview.counts().size() < kFramesToJudgeBy)) return;
      isDue_ = false;
      analysis.setFrame(firstBusyFrame(view->overview.counts()));
    });
  }

 private:
  /// The first with at least half as many points as a busy frame has, which passes over a stray peak of noise.
  [[nodiscard]] static int firstBusyFrame(const std::vector<std::uint32_t>& counts) {
    std::vector<std::uint32_t> some = counts;
    std::erase(some, 0U);
    if (some.empty()) return 0;
    const auto busy = some.begin() + std::ssize(some) * 3 / 4;
    std::ranges::nth_element(some, busy);
    return static_cast<int>(std::ranges::find_if(counts, [&](std::uint32_t count) { return 2 * count >= *busy; }) -
                            counts.begin());
  }

  bool isDue_ = false;
};

}  // namespace framepeak
