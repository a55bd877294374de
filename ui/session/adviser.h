#pragma once

#include <QTimer>

#include "core/engine/advice.h"
#include "ui/session/whole_run.h"

namespace framepeak {

/// Finds out what would help when the frame on show, or the whole movie, has no maxima. It changes nothing itself.
class Adviser final : public QObject {
  Q_OBJECT

 public:
  enum class Empty { Nothing, Frame, Movie };

  Adviser(const Analysis& analysis, Previewer& preview, const WholeRun& wholeRun, Quiet& quiet);

  [[nodiscard]] Empty empty() const { return question_.empty; }
  /// None while nothing is empty, and until the remedies have been tried.
  [[nodiscard]] const std::optional<Advice>& advice() const { return advice_; }
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void changed();

 private:
  struct Question {
    Empty empty = Empty::Nothing;
    std::shared_ptr<const Movie> movie;
    Settings settings;
    FrameRange frames;

    bool operator==(const Question&) const = default;
  };

  [[nodiscard]] Question presentQuestion() const;
  void review();
  void ask();

  const Analysis& analysis_;
  const Previewer& preview_;
  Worker& previews_;
  const WholeRun& wholeRun_;
  const Quiet& quiet_;
  Question question_;
  std::optional<Advice> advice_;
  QTimer rest_;  // No advice is sought on frames that are only passed through.
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
