#pragma once

#include "core/analysis/answers.h"
#include "ui/session/whole_run.h"

namespace framepeak {

struct AnswerView {
  std::shared_ptr<const MovieView> source;
  Experiment experiment;
  Answers answers;
};

/// Works out the answers whenever a run of molecules has ended, or the filter or the units change.
class Answerer final : public QObject {
  Q_OBJECT

 public:
  Answerer(const Analysis& analysis, const WholeRun& wholeRun, Quiet& quiet, Messages& messages);

  /// The newest answers, which may lag behind the filter; null while there are none.
  [[nodiscard]] const std::shared_ptr<const AnswerView>& view() const { return view_; }
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void changed();

 private:
  void request();

  const Analysis& analysis_;
  const WholeRun& wholeRun_;
  const Quiet& quiet_;
  std::shared_ptr<const AnswerView> view_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
