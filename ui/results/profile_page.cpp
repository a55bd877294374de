// What lies along the dragged line, with the width of its peak, or the distance between two.
#include <QLabel>

#include "core/analysis/own_width.h"
#include "ui/figures/answer_plots.h"
#include "ui/look.h"
#include "ui/number_field.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

struct Measured {
  QString title;
  PlotAxis axis;
  Curve curve;
  std::optional<EventProfile> events;  ///< If those are what the curve counts.
};

class ProfilePage final : public ResultPage {
 public:
  explicit ProfilePage(Session& session) : ResultPage(session) {
    plot_->setPlaceholder(Text::tr("Drag a line across a spot or a filament, in any of the pictures, for its width."));
    thickness_->setRange(1, Ruler::kThickest);
    thickness_->setPrefix(Text::tr("Line thickness: "));
    thickness_->setSuffix(Text::tr(" px"));
    layOutPage(this, {plot_}, {facts_, thickness_});
    refreshOn(session.ruler, &Ruler::changed);
    refreshOn(session.preview, &Previewer::changed);
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.averager, &Averager::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
    connect(thickness_, &QSpinBox::valueChanged, &session.ruler, &Ruler::setThickness);
  }

 private:
  /// Measures the picture that the line was dragged in.
  [[nodiscard]] Measured measure(const Preview& preview) const {
    const QLineF line = session_.ruler.line();
    const int width = preview.original.shape.width;
    const auto along = [&](const std::function<double(int, int)>& cell, int zoom = 1) {
      return profileOfPicture(cell, QSize(width, preview.original.shape.height) * zoom,
                              {line.p1() * zoom, line.p2() * zoom}, session_.ruler.thickness() * zoom);
    };
    const PlotAxis light{Text::tr("light"), "ADU"};
    switch (session_.ruler.over()) {
      case Ruler::Over::Original:
        return {Text::tr("Profile of frame %1").arg(preview.frame + 1), light,
                along([&](int x, int y) { return preview.original.at(x, y); })};
      case Ruler::Over::Difference:
        return {Text::tr("Profile of the difference in frame %1").arg(preview.frame + 1),
                {Text::tr("difference"), "ADU"},
                along([&](int x, int y) { return preview.response[static_cast<std::size_t>(y) * width + x]; })};
      case Ruler::Over::Widefield: {
        session_.averager.want();
        const auto& view = session_.averager.view();
        if (!view) return {};
        return {Text::tr("Profile of the widefield picture"), light,
                along([&](int x, int y) { return view->mean.at(x, y); })};
      }
      case Ruler::Over::Sum:
        break;
    }
    const auto& whole = session_.wholeRun.view();
    if (!whole) return {};
    const QString title = Text::tr("Profile of the sum");
    const PlotAxis found{pluralOf(whole->settings.job)};
    if (whole->settings.findsMolecules()) {
      EventProfile profile = profileOfEvents(whole->overview.events(), line, session_.ruler.thickness());
      return {title, found, profile.counts, std::move(profile)};
    }
    const SummedMap& sum = whole->overview.summed();
    return {
        title, found,
        along([&](int x, int y) { return sum.counts()[static_cast<std::size_t>(y) * sum.width() + x]; }, sum.zoom())};
  }

  void refresh() override {
    if (thickness_->value() != session_.ruler.thickness()) thickness_->setValue(session_.ruler.thickness());
    const auto shown = session_.preview.view();
    Measured measured = shown && !session_.ruler.line().isNull() ? measure(shown->preview) : Measured();
    if (measured.curve.x.empty()) {
      plot_->setPlot({});
      facts_->clear();
      return;
    }
    const Units& units = session_.analysis.units();
    const double length = units.lengthOf(session_.ruler.line());
    PeakFit fit = fitPeaks(measured.curve, measured.events ? Scatter::Counts : Scatter::Even);
    Estimate own = measured.events && fit.width.value ? ownWidthOf(*measured.events, fit) : Estimate();
    for (Estimate* each : {&fit.width, &fit.distance, &own}) each->scale(length);
    for (std::vector<double>* shares : {&measured.curve.x, &fit.width.curve.x, &fit.centres}) {
      for (double& x : *shares) x *= length;
    }
    Plot plot{.title = measured.title,
              .x = {.title = Text::tr("distance"), .unit = units.lengthUnit(), .low = 0, .high = length},
              .y = measured.axis,
              .series = {{Text::tr("measured"), PlotSeries::Style::Points, measured.curve.x, measured.curve.y}}};
    QStringList facts{Text::tr("Length: %1").arg(wording::length(length, units))};
    if (const std::optional<double>& width = fit.width.value) {
      plot.series.push_back(
          {Text::tr("Gaussian fit"), PlotSeries::Style::Line, fit.width.curve.x, fit.width.curve.fit});
      const QString text = textOf(fit.width, units.lengthUnit());
      facts << Text::tr("Width at half height: %1").arg(text);
      if (measured.events) {
        facts << (own.value ? Text::tr("Less the uncertainty: %1").arg(textOf(own, units.lengthUnit())) : own.note);
      }
      plot.markers = {
          {PlotMarker::Kind::Span, fit.centres[0] - *width / 2, fit.halfHeight, fit.centres[0] + *width / 2, text}};
    } else {
      facts << fit.width.note;
      if (measured.events) facts.back() += ' ' + Text::tr("A thicker line takes in more events.");
    }
    if (fit.distance.value) {
      const QString text = textOf(fit.distance, units.lengthUnit());
      facts << Text::tr("Between the peaks: %1").arg(text);
      const auto [from, to] = std::minmax(fit.centres[0], fit.centres[1]);
      plot.markers = {{PlotMarker::Kind::Span, from, std::ranges::max(fit.width.curve.fit), to, text}};
    }
    facts_->setText(facts.join('\n'));
    plot_->setPlot(std::move(plot));
  }

  PlotView* plot_ = pagePlot(session_, Text::tr("Profile"), "profile");
  QLabel* facts_ = factsLabel("profileFacts");
  WholeField* thickness_ = new WholeField(Text::tr("Line thickness"),
                                          Text::tr("A thicker line takes in more, which steadies a noisy profile"));
};

}  // namespace

ResultPage* profilePage(Session& session) {
  return new ProfilePage(session);
}

}  // namespace framepeak
