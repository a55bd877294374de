#include "ui/session/previewer.h"

namespace framepeak {

Previewer::Previewer(const Analysis& analysis, Messages& messages) : analysis_(analysis) {
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&analysis, &Analysis::frameChanged, this, &Previewer::request);
  connect(&analysis, &Analysis::settingsChanged, this, &Previewer::request);
  connect(&analysis, &Analysis::filterChanged, this, &Previewer::request);
  connect(&analysis, &Analysis::deviceChanged, this, &Previewer::restart);
  connect(&analysis, &Analysis::movieChanged, this, [this](bool samePlace) {
    if (!samePlace) view_ = spare_ = nullptr;
    restart();
    emit changed();
  });
}

void Previewer::fitContrastToFrame() {
  ++contrastFits_;
  request();
}

Timing Previewer::takeSharedTime() {
  Timing shared{.compile = compileMs_.exchange(0), .noise = noiseMs_.exchange(0)};
  shared.total = shared.compile + shared.noise;
  return shared;
}

void Previewer::restart() {
  worker_.cancel();
  request();
}

void Previewer::request() {
  const Setup setup = analysis_.setup();
  if (!setup.movie) return;
  auto view = spare_ ? std::move(spare_) : std::make_shared<FrameView>();
  worker_.post({}, [this, view, setup, frame = analysis_.frame(), fits = contrastFits_, filter = analysis_.filter(),
                    units = analysis_.units()](const Worker::Ticket& ticket) mutable {
    Engine& engine = ticket.engine(setup);
    *view = {setup.movie, makePreview(engine, setup.settings, frame, std::move(view->preview), ticket.stop())};
    view->preview.events = filter.kept(view->preview.events, units);
    compileMs_ += view->preview.report.timing.compile;
    noiseMs_ += view->preview.report.timing.noise;
    view->contrast = contrast_.contrastFor(engine, *view, fits, ticket.stop());
    ticket.reply([this, done = std::move(view)] { show(done); });
  });
}

void Previewer::show(std::shared_ptr<FrameView> view) {
  view_.swap(view);
  emit changed();
  if (view.use_count() == 1) spare_ = std::move(view);
}

}  // namespace framepeak
