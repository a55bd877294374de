#include "ui/session/tracer.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/engine/trace.h"

namespace framepeak {
namespace {

TraceView traceMolecule(const FrameSource& movie, const Event& molecule, Region pixel) {
  constexpr int kFramesEachSide = 25;  // Over a whole movie, the step would be too narrow to see.
  const int first = std::max(0, molecule.frame - kFramesEachSide);
  const int end = std::min(movie.frameCount(), molecule.frame + 2 + kFramesEachSide);
  return {pixel, first, lightOf(molecule, movie, {first, end - first}), molecule, pictureOf(molecule, movie)};
}

}  // namespace

Tracer::Tracer(const Analysis& analysis, Previewer& preview, Quiet& quiet, Messages& messages)
    : analysis_(analysis), previews_(preview.worker()), quiet_(quiet) {
  quiet.holdBack(worker_);
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&quiet, &Quiet::ended, this, [this] {
    if (!view_) restart();
  });
  connect(&analysis, &Analysis::movieChanged, this,
          [this](bool samePlace) { follow(samePlace ? area_ : std::nullopt); });
  connect(&analysis, &Analysis::settingsChanged, this, [this] {
    if (molecule_ && !analysis_.settings().findsMolecules()) follow(area_);
  });
}

void Tracer::follow(std::optional<Region> area) {
  area_ = area;
  molecule_.reset();
  restart();
}

void Tracer::followMolecule(const Event& molecule) {
  area_ = Region{static_cast<int>(molecule.x), static_cast<int>(molecule.y), 1, 1};
  molecule_ = molecule;
  restart();
}

void Tracer::restart() {
  worker_.cancel();
  view_.reset();
  if (area_ && analysis_.hasWholeMovie() && !quiet_.isOn()) {
    worker_.post(tr("Tracing"), [this, movie = analysis_.setup().cache, area = *area_,
                                 molecule = molecule_](const Worker::Ticket& ticket) {
      const GivingWay toSteps([&] { previews_.waitUntilIdle(ticket.stop()); });
      const auto view =
          std::make_shared<const TraceView>(molecule ? traceMolecule(*movie, *molecule, area)
                                                     : TraceView{area, 0, traceOf(*movie, area, ticket.control())});
      ticket.reply([this, view] {
        view_ = view;
        emit changed();
      });
    });
  }
  emit changed();
}

}  // namespace framepeak
