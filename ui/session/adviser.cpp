#include "ui/session/adviser.h"

#include "core/base/parallel.h"

namespace framepeak {

Adviser::Adviser(const Analysis& analysis, Previewer& preview, const WholeRun& wholeRun, Quiet& quiet)
    : analysis_(analysis), preview_(preview), previews_(preview.worker()), wholeRun_(wholeRun), quiet_(quiet) {
  quiet.holdBack(worker_);
  rest_.setSingleShot(true);
  rest_.setInterval(200);
  connect(&rest_, &QTimer::timeout, this, &Adviser::ask);
  connect(&quiet, &Quiet::ended, this, &Adviser::ask);
  connect(&preview, &Previewer::changed, this, &Adviser::review);
  connect(&wholeRun, &WholeRun::changed, this, &Adviser::review);
}

Adviser::Question Adviser::presentQuestion() const {
  const auto shown = preview_.view();
  if (!shown || !shown->preview.points().empty() || !analysis_.hasWholeMovie()) return {};
  const Settings& settings = shown->preview.report.settings;
  if (wholeRun_.isCurrent() && wholeRun_.view()->found == 0 && settings == analysis_.fitted()) {
    return {Empty::Movie, shown->movie, settings, {0, analysis_.resultFrames()}};
  }
  return {Empty::Frame, shown->movie, settings, {shown->preview.frame, 1}};
}

void Adviser::review() {
  Question question = presentQuestion();
  if (question == question_) return;
  question_ = std::move(question);
  worker_.cancel();
  advice_.reset();
  rest_.start();
  emit changed();
}

void Adviser::ask() {
  Setup setup = analysis_.setup();
  if (question_.empty == Empty::Nothing || advice_ || setup.movie != question_.movie || quiet_.isOn()) return;
  setup.device = setup.backends->builtInCpu;  // Every device gives the same maxima, and this one needs no upload.
  // Its errors are not shown: the preview reads the same frames, and has told of them already.
  worker_.post({}, [this, setup, question = question_](const Worker::Ticket& ticket) {
    const GivingWay toSteps([&] { previews_.waitUntilIdle(ticket.stop()); });
    ticket.reply([this, advice = adviseOn(ticket.engine(setup), question.settings, question.frames, ticket.stop())] {
      advice_ = advice;
      emit changed();
    });
  });
}

}  // namespace framepeak
