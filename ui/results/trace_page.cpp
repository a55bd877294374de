// The brightness of a pixel, a region or a molecule over time.
#include <QLabel>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ui/look.h"
#include "ui/results/fit_view.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

/// The two levels between which the molecule steps, each over the frames that the fit used.
PlotSeries stepOf(const Event& molecule, const PlotSeries& light, int firstFrame) {
  PlotSeries step{Text::tr("step"), PlotSeries::Style::LineAndPoints, light.x,
                  std::vector<double>(light.y.size(), NAN)};
  for (const FrameRange frames : {molecule.before, molecule.after}) {
    const auto from = std::clamp<std::ptrdiff_t>(frames.first - firstFrame, 0, std::ssize(light.y));
    const auto to = std::clamp<std::ptrdiff_t>(frames.end() - firstFrame, from, std::ssize(light.y));
    if (from == to) continue;
    const double mean =
        std::accumulate(light.y.begin() + from, light.y.begin() + to, 0.0) / static_cast<double>(to - from);
    std::fill(step.y.begin() + from, step.y.begin() + to, mean);
  }
  return step;
}

class TracePage final : public ResultPage {
 public:
  explicit TracePage(Session& session) : ResultPage(session) {
    layOutPage(this, {plot_, fit_}, {facts_, buttons_});
    refreshOn(session.tracer, &Tracer::changed);
    refreshOn(session.tracer.worker(), &Worker::progressChanged);
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
  }

 private:
  void refresh() override {
    const auto& trace = session_.tracer.view();
    buttons_->setEnabled(trace != nullptr);
    fit_->setVisible(trace && trace->molecule);
    plot_->setPlaceholder(
        session_.tracer.worker().progress().busy ? Text::tr("Reading the movie…")
        : session_.analysis.settings().findsMolecules()
            ? Text::tr("Click a ringed molecule to see its fit and its step, or drag over a region.")
            : Text::tr("Click a pixel in the pictures, or drag over a region, to follow it through the movie."));
    if (!trace) {
      plot_->setPlot({});
      facts_->clear();
    } else if (trace->molecule) {
      showMolecule(*trace, *trace->molecule);
    } else {
      showArea(*trace);
    }
  }

  void showArea(const TraceView& trace) {
    const bool isPixel = trace.area.width == 1 && trace.area.height == 1;
    Plot plot{
        .title = isPixel ? Text::tr("Pixel %1, %2").arg(trace.area.x).arg(trace.area.y) : wording::region(trace.area),
        .x = frameAxis(),
        .y = {isPixel ? Text::tr("brightness") : Text::tr("mean"), "ADU"}};
    plot.series = {overFrames(plot.y.title, trace.brightness)};
    QStringList facts{plot.title};
    if (const auto& whole = session_.wholeRun.view()) {
      // Noise moves a molecule's maximum by a pixel now and then.
      const Region around = isPixel ? Region{trace.area.x - 1, trace.area.y - 1, 3, 3} : trace.area;
      for (const int frame : whole->overview.framesWithPointsIn(around)) {
        plot.markers.push_back({PlotMarker::Kind::Tick, frame + 1.0});
      }
      facts << Text::tr("Frames with %1 here: %2 (▼)")
                   .arg(pluralOf(whole->settings.job), look::count(plot.markers.size()));
      if (whole->overview.listedFrames() < session_.analysis.resultFrames()) {
        facts << Text::tr("They are marked up to frame %1.").arg(whole->overview.listedFrames());
      }
    }
    plot_->setPlot(std::move(plot));
    facts_->setText(facts.join('\n'));
  }

  void showMolecule(const TraceView& trace, const Event& molecule) {
    const Units& units = session_.analysis.units();
    Plot plot{.title = Text::tr("Molecule at %1").arg(wording::place(molecule, units)),
              .x = frameAxis(),
              .y = {Text::tr("light"), units.lightUnit()}};
    PlotSeries light = overFrames(plot.y.title, trace.brightness, trace.firstFrame);
    for (double& value : light.y) value = units.light(value);
    plot.series = {light, stepOf(molecule, light, trace.firstFrame)};
    plot.hasLegend = false;
    plot.markers = {{.kind = PlotMarker::Kind::AtX,
                     .x = molecule.frame + 1.5,
                     .label = molecule.rises ? Text::tr("lights up") : Text::tr("goes dark")}};
    plot_->setPlot(std::move(plot));
    fit_->setFit(trace.fit);
    facts_->setText(wording::molecule(molecule, units));
  }

  PlotView* plot_ = framePlot(session_, Text::tr("Trace"), "trace");
  FitView* fit_ = new FitView;
  QLabel* facts_ = factsLabel("traceFacts");
  QWidget* buttons_ = plotButtons(session_, plot_, "trace");
};

}  // namespace

ResultPage* tracePage(Session& session) {
  return new TracePage(session);
}

}  // namespace framepeak
