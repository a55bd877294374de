#include "ui/session/tracer.h"

#include "core/base/parallel.h"
#include "core/engine/trace.h"

namespace framepeak {
Tracer::Tracer(const Analysis& analysis, Previewer& preview, const WholeRun& wholeRun, Quiet& quiet, Messages& messages)
    : analysis_(analysis), previews_(preview.worker()), wholeRun_(wholeRun), quiet_(quiet) {
  quiet.holdBack(worker_);
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&quiet, &Quiet::ended, this, [this] {
    if (!view_) restart();
  });
  connect(&analysis, &Analysis::movieChanged, this,
          [this](bool samePlace) { follow(samePlace ? area_ : std::nullopt); });
  connect(&analysis, &Analysis::settingsChanged, this, [this] {
    if (spot_ && !analysis_.settings().findsMolecules()) follow(area_);
  });
}

void Tracer::follow(std::optional<Region> area) {
  area_ = area;
  spot_.reset();
  restart();
}

void Tracer::followMolecule(const Event& spot) {
  area_ = Region{static_cast<int>(spot.x), static_cast<int>(spot.y), 1, 1};
  spot_ = spot;
  restart();
}

void Tracer::restart() {
  worker_.cancel();
  view_.reset();
  if (area_ && analysis_.hasWholeMovie() && !quiet_.isOn()) {
    worker_.post(tr("Tracing"), [this, movie = analysis_.setup().cache, area = *area_, spot = spot_,
                                 whole = wholeRun_.view()](const Worker::Ticket& ticket) {
      const GivingWay toSteps([&] { previews_.waitUntilIdle(ticket.stop()); });
      const auto view = std::make_shared<TraceView>(TraceView{.area = area, .spot = spot});
      const std::vector<Shift> drift = whole ? whole->overview.drift() : std::vector<Shift>();
      view->light = spot ? traceOf(*movie, *spot, drift, ticket.control()) : traceOf(*movie, area, ticket.control());
      if (spot && spot->intensity > 0) view->fit = pictureOf(*spot, *movie);
      ticket.reply([this, view] {
        view_ = view;
        emit changed();
      });
    });
  }
  emit changed();
}

}  // namespace framepeak
