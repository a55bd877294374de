// The light of a site or a region through the whole movie, with what was fitted to it.
#include <QLabel>

#include <algorithm>

#include "core/analysis/levels.h"
#include "core/analysis/light_decay.h"
#include "ui/figures/answer_plots.h"
#include "ui/look.h"
#include "ui/results/fit_view.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

std::vector<Event> eventsAround(const Event& spot, double widths, const MovieView* view) {
  std::vector<Event> events;
  if (!view) return events;
  std::ranges::copy_if(view->overview.events(), std::back_inserter(events), [&](const Event& event) {
    return std::hypot(event.correctedX() - spot.correctedX(), event.correctedY() - spot.correctedY()) <
           widths * spot.width;
  });
  return events;
}

class TracePage final : public ResultPage {
 public:
  explicit TracePage(Session& session) : ResultPage(session) {
    layOutPage(this, {plot_, fit_}, {facts_});
    plot_->setZoomable();
    plot_->setCursor(Qt::PointingHandCursor);
    connect(plot_, &PlotView::clicked, this, [this](double time) { session_.analysis.setFrame(frameAt(time)); });
    connect(&session.analysis, &Analysis::frameChanged, this,
            [this] { plot_->setCursorAt(timeOf(session_.analysis.frame())); });
    connect(plot_, &PlotView::boundsDragged, this, [this](PlotView::Bounds bounds) {
      fitted_ = bounds;
      refresh();
    });
    const auto startAfresh = [this] {
      fitted_ = {};
      plot_->showAll();
      refreshWhenSeen();
    };
    connect(&session.tracer, &Tracer::changed, this, startAfresh);
    connect(&session.analysis, &Analysis::unitsChanged, this, startAfresh);
    refreshOn(session.tracer.worker(), &Worker::progressChanged);
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.answerer, &Answerer::changed);
  }

 private:
  /// In seconds from the first frame, or else the frame's number.
  [[nodiscard]] double timeOf(double frame) const {
    const std::optional<double>& interval = session_.analysis.units().frameIntervalSeconds;
    return interval ? frame * *interval : frame + 1;
  }
  [[nodiscard]] int frameAt(double time) const {
    return qRound(std::clamp<double>((time - timeOf(0)) / (timeOf(1) - timeOf(0)), 0, kMaxFrames));
  }

  void refresh() override {
    const auto& trace = session_.tracer.view();
    fit_->setVisible(trace && !trace->fit.step.empty());
    plot_->setPlaceholder(session_.tracer.worker().progress().busy
                              ? Text::tr("Reading the movie…")
                              : Text::tr("Click a spot in the pictures to follow its light through the movie, or drag "
                                         "over a region to fit its decay."));
    plot_->setBounds({});
    if (!trace) {
      plot_->setPlot({});
      facts_->clear();
      return;
    }
    Plot plot{.x = session_.analysis.units().frameIntervalSeconds ? PlotAxis{Text::tr("time"), "s"} : frameAxis(),
              .series = {overFrames(Text::tr("measured"), trace->light)}};
    for (double& x : plot.series[0].x) x = timeOf(x - 1);
    facts_->setText((trace->spot ? addSite(plot, *trace, *trace->spot) : addRegion(plot, *trace)).join('\n'));
    plot_->setCursorAt(timeOf(session_.analysis.frame()));
    plot_->setPlot(std::move(plot));
  }

  /// Each of these completes the plot, and returns what there is to tell.
  QStringList addSite(Plot& plot, const TraceView& trace, const Event& spot) {
    const Units& units = session_.analysis.units();
    plot.title =
        (spot.intensity > 0 ? Text::tr("Site at %1") : Text::tr("Spot at %1")).arg(wording::place(spot, units));
    plot.y = {Text::tr("light"), units.lightUnit()};
    // The light also steps at a neighbour's events, and at those that the filter leaves out.
    PlotSeries levels{Text::tr("fitted levels"), PlotSeries::Style::Line, plot.series[0].x,
                      levelsOf(trace.light, eventsAround(spot, 2, session_.wholeRun.unfiltered().get()))};
    if (!levels.y.empty()) plot.series.push_back(std::move(levels));
    for (PlotSeries& series : plot.series) {
      for (double& value : series.y) value = units.light(value);
    }
    const auto [events, dyes] = eventsOfSite(spot);
    for (const Event& event : events) plot.markers.push_back({PlotMarker::Kind::Tick, timeOf(event.frame + 0.5)});
    plot.tickName = Text::tr("event");

    QStringList facts{plot.title, Text::tr("Events here: %1").arg(look::count(events.size()))};
    if (dyes > 0) facts.back() += Text::tr(". Dyes: %1").arg(dyes);
    if (events.empty()) facts << Text::tr("Light beside this place counts as background, and can take it below 0.");
    if (spot.intensity > 0) facts << wording::molecule(spot, units);
    fit_->setFit(trace.fit);
    return facts;
  }

  /// With the site's dyes, if the movie bleaches and its sites lie apart.
  [[nodiscard]] std::pair<std::vector<Event>, int> eventsOfSite(const Event& spot) const {
    if (const auto& view = session_.answerer.view(); view && !view->experiment.map.overlap()) {
      const Experiment& experiment = view->experiment;
      const auto found = std::ranges::find(experiment.events, spot);
      const int site =
          found == experiment.events.end() ? SiteMap::kNone : experiment.map.siteOf[found - experiment.events.begin()];
      std::vector<Event> events;
      for (std::size_t i = 0; i < experiment.events.size() && site != SiteMap::kNone; ++i) {
        if (experiment.map.siteOf[i] == site) events.push_back(experiment.events[i]);
      }
      if (!events.empty()) return {events, experiment.blinks ? 0 : experiment.map.sites[site].events};
    }
    return {eventsAround(spot, 1, session_.wholeRun.view().get()), 0};
  }

  QStringList addRegion(Plot& plot, const TraceView& trace) {
    const Region& area = trace.area;
    const bool isPixel = area.width == 1 && area.height == 1;
    plot.title = isPixel ? Text::tr("Pixel %1, %2").arg(area.x).arg(area.y) : wording::region(area);
    plot.y = {isPixel ? Text::tr("light") : Text::tr("mean light"), "ADU"};
    if (!isPixel) return {plot.title, addDecay(plot, trace)};
    const auto& whole = session_.wholeRun.view();
    if (!whole) return {plot.title};
    // Noise moves a molecule's maximum by a pixel now and then.
    for (const int frame : whole->overview.framesWithPointsIn({area.x - 1, area.y - 1, 3, 3})) {
      plot.markers.push_back({PlotMarker::Kind::Tick, timeOf(frame)});
    }
    plot.tickName = pluralOf(whole->settings.job);
    QStringList facts{plot.title,
                      Text::tr("Frames with %1 here: %2").arg(plot.tickName, look::count(plot.markers.size()))};
    if (whole->overview.listedFrames() < session_.analysis.resultFrames()) {
      facts << Text::tr("They are marked up to frame %1.").arg(whole->overview.listedFrames());
    }
    return facts;
  }

  QString addDecay(Plot& plot, const TraceView& trace) {
    const int last = std::min<int>(frameAt(fitted_.high), std::ssize(trace.light) - 1);
    const int first = std::min(frameAt(fitted_.low), last);
    Estimate decay = decayOf(std::span(trace.light).subspan(first, last + 1 - first));
    plot_->setBounds(fitted_);
    const QString hint = Text::tr("Drag the plot's ends to choose the frames.");
    if (!decay.value) return decay.note + ' ' + hint;
    const std::optional<double>& interval = session_.analysis.units().frameIntervalSeconds;
    decay.scale(interval.value_or(1));
    const QString time = textOf(decay, interval ? "s" : Text::tr("frames"));
    PlotSeries& fit =
        plot.series.emplace_back(PlotSeries{.name = Text::tr("decay of %1").arg(time), .y = decay.curve.fit});
    for (const double frame : decay.curve.x) fit.x.push_back(timeOf(first + frame));
    return Text::tr("Decay time: %1, in frames %2 to %3.\n%4")
        .arg(time)
        .arg(first + decay.curve.x.front() + 1)
        .arg(last + 1)
        .arg(hint);
  }

  PlotView* plot_ = pagePlot(session_, Text::tr("Trace"), "trace");
  FitView* fit_ = new FitView;
  QLabel* facts_ = factsLabel("traceFacts");
  PlotView::Bounds fitted_;  // The times between which a decay is fitted.
};

}  // namespace

ResultPage* tracePage(Session& session) {
  return new TracePage(session);
}

}  // namespace framepeak
