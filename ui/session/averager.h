#pragma once

#include "ui/session/previewer.h"
#include "ui/session/quiet.h"

namespace framepeak {

/// Makes the mean of the movie's frames, once that is wanted. It gives way to previews.
class Averager final : public QObject {
  Q_OBJECT

 public:
  Averager(const Analysis& analysis, Previewer& preview, Quiet& quiet, Messages& messages);

  /// Starts the work, unless it is done or under way.
  void want();
  /// Null until it is there.
  [[nodiscard]] const std::shared_ptr<const WidefieldView>& view() const { return view_; }
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void changed();

 private:
  const Analysis& analysis_;
  Worker& previews_;
  const Quiet& quiet_;
  bool isStarted_ = false;
  std::shared_ptr<const WidefieldView> view_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
