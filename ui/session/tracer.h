#pragma once

#include "ui/session/whole_run.h"

namespace framepeak {

/// Follows one pixel through the whole movie.
class Tracer final : public QObject {
  Q_OBJECT

 public:
  Tracer(const Analysis& analysis, Previewer& preview, WholeRun& wholeRun, Quiet& quiet, Messages& messages);

  void follow(std::optional<QPoint> pixel);
  [[nodiscard]] std::optional<QPoint> pixel() const { return pixel_; }
  [[nodiscard]] const std::shared_ptr<const TraceView>& view() const { return view_; }
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void changed();

 private:
  void request();

  const Analysis& analysis_;
  Worker& previews_;
  const Quiet& quiet_;
  std::optional<QPoint> pixel_;
  std::shared_ptr<const TraceView> view_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
