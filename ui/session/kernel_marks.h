#pragma once

#include "core/diagnostics/lab/kernel_mistake.h"
#include "ui/session/analysis.h"

namespace framepeak {

/// Where a student's kernel went wrong in one frame, for the panes to show beside the right marks.
class KernelMarks final : public QObject {
  Q_OBJECT

 public:
  explicit KernelMarks(const Analysis& analysis) {
    // The right marks are then others.
    connect(&analysis, &Analysis::movieChanged, this, [this] { show({}); });
    connect(&analysis, &Analysis::settingsChanged, this, [this] { show({}); });
  }

  void show(const KernelMistake& mistake) {
    frame_ = mistake.frame;
    marks_ = mistake.inFrame;
    emit changed();
  }
  [[nodiscard]] std::vector<WrongMark> in(int frame) const {
    return frame == frame_ ? marks_ : std::vector<WrongMark>();
  }

 signals:
  void changed();

 private:
  int frame_ = 0;
  std::vector<WrongMark> marks_;
};

}  // namespace framepeak
