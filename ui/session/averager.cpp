#include "ui/session/averager.h"

#include "core/base/parallel.h"
#include "core/engine/trace.h"

namespace framepeak {

Averager::Averager(const Analysis& analysis, Previewer& preview, Quiet& quiet, Messages& messages)
    : analysis_(analysis), previews_(preview.worker()), quiet_(quiet) {
  quiet.holdBack(worker_);
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&quiet, &Quiet::ended, this, [this] {
    isStarted_ = view_ != nullptr;
    emit changed();
  });
  connect(&analysis, &Analysis::movieChanged, this, [this] {
    worker_.cancel();
    view_.reset();
    isStarted_ = false;
    emit changed();
  });
}

void Averager::want() {
  if (isStarted_ || !analysis_.hasWholeMovie() || quiet_.isOn()) return;
  isStarted_ = true;
  worker_.post({}, [this, movie = analysis_.setup().cache](const Worker::Ticket& ticket) {
    const GivingWay toSteps([&] { previews_.waitUntilIdle(ticket.stop()); });
    auto view = std::make_shared<WidefieldView>();
    view->mean = widefieldOf(*movie, {0, movie->frameCount()}, {ticket.stop()});
    view->range = rangeOf(view->mean);
    ticket.reply([this, view] {
      view_ = view;
      emit changed();
    });
  });
}

}  // namespace framepeak
