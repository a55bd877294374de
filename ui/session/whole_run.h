#pragma once

#include "ui/session/previewer.h"
#include "ui/session/quiet.h"

namespace framepeak {

/// Runs through the whole movie whenever the movie, the device or the settings change. It gives way to previews.
class WholeRun final : public QObject {
  Q_OBJECT

 public:
  WholeRun(const Analysis& analysis, Previewer& preview, Quiet& quiet, Messages& messages);

  /// While `dragging`, a quick run is left to finish first.
  void start(bool dragging = false);
  /// The newest result, which may be unfinished or lag behind the settings; null while there is none.
  [[nodiscard]] const std::shared_ptr<const MovieView>& view() const { return view_; }
  /// The same with the events that the filter leaves out.
  [[nodiscard]] const std::shared_ptr<const MovieView>& unfiltered() const { return unfiltered_; }
  /// Whether view() is a finished run with the present settings on the present device.
  [[nodiscard]] bool isCurrent() const;
  /// Whether the user cancelled the run or it failed, so that nothing newer than view() is coming.
  [[nodiscard]] bool isStopped() const;
  /// The gain that the last run of molecules saw in the noise, or 0.
  [[nodiscard]] double countsPerPhoton() const {
    return view_ && view_->report && view_->report->events ? view_->report->events->countsPerPhoton : 0;
  }

  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void changed();

 private:
  void restart();
  void applyFilter();

  const Analysis& analysis_;
  Previewer& preview_;
  const Quiet& quiet_;
  std::shared_ptr<const MovieView> unfiltered_;
  std::shared_ptr<const MovieView> view_;
  bool resident_ = false;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
