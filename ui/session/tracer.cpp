#include "ui/session/tracer.h"

#include "core/base/parallel.h"

namespace framepeak {

Tracer::Tracer(const Analysis& analysis, Previewer& preview, WholeRun& wholeRun, Quiet& quiet, Messages& messages)
    : analysis_(analysis), previews_(preview.worker()), quiet_(quiet) {
  quiet.holdBack(worker_);
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&quiet, &Quiet::ended, this, &Tracer::request);
  connect(&analysis, &Analysis::movieChanged, this,
          [this](bool samePlace) { follow(samePlace ? pixel_ : std::nullopt); });
  connect(&wholeRun, &WholeRun::changed, this, [this, &wholeRun] {
    if (wholeRun.isCurrent()) request();
  });
}

void Tracer::follow(std::optional<QPoint> pixel) {
  pixel_ = pixel;
  view_.reset();
  request();
  emit changed();
}

void Tracer::request() {
  worker_.cancel();
  if (!pixel_ || !analysis_.hasWholeMovie() || quiet_.isOn()) return;
  Setup setup = analysis_.setup();
  setup.device = setup.backends->builtInCpu;  // Every device gives the same maxima, and this one needs no upload.
  worker_.post(tr("Following the pixel"), [this, setup, pixel = *pixel_](const Worker::Ticket& ticket) {
    const GivingWay toSteps([&] { previews_.waitUntilIdle(ticket.stop()); });
    auto view = std::make_shared<const TraceView>(
        TraceView{pixel, tracePixel(ticket.engine(setup), setup.settings, pixel.x(), pixel.y(), ticket.control())});
    ticket.reply([this, view] {
      view_ = view;
      emit changed();
    });
  });
}

}  // namespace framepeak
