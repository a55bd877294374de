#pragma once

#include <atomic>

#include "ui/session/analysis.h"
#include "ui/session/results.h"

namespace framepeak {

/// Computes the frame on show, whenever anything changes that it depends on.
class Previewer final : public QObject {
  Q_OBJECT

 public:
  Previewer(const Analysis& analysis, Messages& messages);

  /// The newest result, which may lag behind the frame and the settings; null while there is none.
  [[nodiscard]] std::shared_ptr<const FrameView> view() const { return view_; }
  void fitContrastToFrame();
  [[nodiscard]] Worker& worker() { return worker_; }
  /// What previews have spent, since the last call, on compiling and fitting that other runs share. Any thread may
  /// call it.
  [[nodiscard]] Timing takeSharedTime();

 signals:
  void changed();

 private:
  void request();
  void restart();
  void show(std::shared_ptr<FrameView> view);

  const Analysis& analysis_;
  std::atomic<double> compileMs_ = 0;
  std::atomic<double> noiseMs_ = 0;
  int contrastFits_ = 0;
  std::shared_ptr<FrameView> view_;
  std::shared_ptr<FrameView> spare_;  // Nothing shows it any more, so the next preview may take its memory.
  ContrastKeeper contrast_;           // The worker's thread only.
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
