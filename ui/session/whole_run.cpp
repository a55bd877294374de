#include "ui/session/whole_run.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace framepeak {
namespace {

constexpr double kBlinkMs = 100;

/// Fine enough to show sub-pixel structure, yet small enough to make afresh for every move of the slider.
int summedZoom(FrameShape shape) {
  constexpr int kLongestSide = 2048;
  return std::clamp(kLongestSide / std::max(shape.width, shape.height), 1, 4);
}

}  // namespace

WholeRun::WholeRun(const Analysis& analysis, Previewer& preview, Quiet& quiet, Messages& messages)
    : analysis_(analysis), preview_(preview), quiet_(quiet) {
  quiet.holdBack(worker_);
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&analysis, &Analysis::settingsChanged, this, &WholeRun::start);
  connect(&analysis, &Analysis::filterChanged, this, &WholeRun::applyFilter);
  connect(&analysis, &Analysis::deviceChanged, this, &WholeRun::restart);
  connect(&analysis, &Analysis::movieChanged, this, [this] {
    view_ = unfiltered_ = nullptr;
    restart();
    emit changed();
  });
  connect(&quiet, &Quiet::ended, this, [this] {
    if (!isCurrent()) start();
  });
}

void WholeRun::restart() {
  resident_ = false;
  worker_.cancel();
  start();
}

void WholeRun::start(bool dragging) {
  if (!analysis_.hasWholeMovie() || quiet_.isOn()) return;

  // Cancelling every rerun for the next would leave nothing to show until the slider rests.
  const bool quick = view_ && view_->report && view_->report->timing.total < kBlinkMs;
  if (!resident_ || !(dragging || quick)) worker_.cancel();

  worker_.post(
      tr("Analysing the movie"), [this, setup = analysis_.setup(), fillIn = !resident_](const Worker::Ticket& ticket) {
        const auto show = [&](Overview found, std::optional<RunReport> report, bool resident) {
          ticket.reply([this, resident,
                        view = std::make_shared<const MovieView>(setup.settings, std::move(found), std::move(report))] {
            unfiltered_ = view;
            resident_ = resident;
            applyFilter();
          });
        };
        // The preview goes first, so that the noise is fitted once and not by both. That time counts towards this run.
        preview_.worker().waitUntilIdle(ticket.stop());
        Timing extra = preview_.takeSharedTime();
        const GivingWay toSteps([&] { preview_.worker().waitUntilIdle(ticket.stop()); });
        Engine& engine = ticket.engine(setup, {.keepResident = true});
        Overview overview(setup.settings.job, setup.movie->shape(), summedZoom(setup.movie->shape()));
        RunControl control = ticket.control();
        Stopwatch sinceShown;
        control.progress = [&, report = control.progress](int done, int total) {
          report(done, total);
          if (!fillIn || sinceShown.milliseconds() < 2 * kBlinkMs) return;
          const StageTimer copying(extra.write);
          show(overview, {}, false);
          sinceShown = {};
        };
        RunReport report = engine.run(setup.settings, {}, {&overview}, control);
        report.timing += extra;
        show(std::move(overview), report, engine.isResident());
      });
}

void WholeRun::applyFilter() {
  view_ = unfiltered_;
  if (view_ && view_->settings.findsMolecules() && !analysis_.filter().bounds.empty()) {
    view_ = std::make_shared<const MovieView>(
        view_->settings, view_->overview.keeping(analysis_.filter(), analysis_.units()), view_->report);
  }
  emit changed();
}

bool WholeRun::isCurrent() const {
  const Setup setup = analysis_.setup();
  return view_ && view_->report && view_->report->device.id == setup.device.id &&
         view_->report->settings == setup.settings;
}

bool WholeRun::isStopped() const {
  return analysis_.hasWholeMovie() && !quiet_.isOn() && !worker_.progress().busy && !isCurrent();
}

}  // namespace framepeak
