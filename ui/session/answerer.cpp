#include "ui/session/answerer.h"

#include <utility>

namespace framepeak {

Answerer::Answerer(const Analysis& analysis, const WholeRun& wholeRun, Quiet& quiet, Messages& messages)
    : analysis_(analysis), wholeRun_(wholeRun), quiet_(quiet) {
  quiet.holdBack(worker_);
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&wholeRun, &WholeRun::changed, this, &Answerer::request);
  connect(&analysis, &Analysis::unitsChanged, this, &Answerer::request);
  connect(&quiet, &Quiet::ended, this, &Answerer::request);
}

void Answerer::request() {
  const std::shared_ptr<const MovieView>& whole = wholeRun_.view();
  if (!whole || !whole->report || !whole->settings.findsMolecules()) {
    worker_.cancel();
    if (std::exchange(view_, nullptr)) emit changed();
    return;
  }
  if (quiet_.isOn()) return;
  // Work that has begun is left to finish, so that the answers keep coming while a bound is dragged.
  worker_.post({}, [this, whole, units = analysis_.units()](const Worker::Ticket& ticket) {
    Experiment experiment(whole->overview.events());
    Answers answers = answersOf(experiment, units);
    ticket.reply([this, view = std::make_shared<const AnswerView>(
                            AnswerView{whole, std::move(experiment), std::move(answers)})] {
      view_ = view;
      emit changed();
    });
  });
}

}  // namespace framepeak
