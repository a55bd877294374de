// The length of the dragged line, the values along it, and the width of their peak.
#include <QLabel>

#include "core/engine/line_profile.h"
#include "ui/look.h"
#include "ui/number_field.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

class ProfilePage final : public ResultPage {
 public:
  explicit ProfilePage(Session& session) : ResultPage(session) {
    plot_->setPlaceholder(
        Text::tr("Drag a line across a spot, in any of the pictures, for its length and its profile."));
    thickness_->setRange(1, 99);
    thickness_->setPrefix(Text::tr("Line thickness: "));
    thickness_->setSuffix(Text::tr(" px"));
    layOutPage(this, {plot_}, {facts_, thickness_, buttons_});
    refreshOn(session.ruler, &Ruler::changed);
    refreshOn(session.preview, &Previewer::changed);
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
    refreshOn(*thickness_, &QSpinBox::valueChanged);
  }

 private:
  /// Measures the picture that the line was dragged in, and names it in `plot`.
  LineProfile measure(const Preview& preview, Plot& plot) const {
    const QLineF line = session_.ruler.line();
    const int width = preview.original.shape.width;
    const QSize size(width, preview.original.shape.height);
    if (session_.ruler.over() == Ruler::Over::Sum) {
      const auto& whole = session_.wholeRun.view();
      if (!whole) return {};
      const SummedMap& sum = whole->overview.summed();
      plot.title = Text::tr("Profile of the sum");
      plot.y = {pluralOf(whole->settings.job)};
      return profileAlong([&](int x, int y) { return sum.counts()[static_cast<std::size_t>(y) * sum.width() + x]; },
                          size * sum.zoom(), {line.p1() * sum.zoom(), line.p2() * sum.zoom()},
                          thickness_->value() * sum.zoom());
    }
    if (session_.ruler.over() == Ruler::Over::Difference) {
      plot.title = Text::tr("Profile of the difference in frame %1").arg(preview.frame + 1);
      plot.y = {Text::tr("difference"), "ADU"};
      return profileAlong([&](int x, int y) { return preview.response[static_cast<std::size_t>(y) * width + x]; }, size,
                          line, thickness_->value());
    }
    plot.title = Text::tr("Profile of frame %1").arg(preview.frame + 1);
    plot.y = {Text::tr("brightness"), "ADU"};
    return profileAlong([&](int x, int y) { return preview.original.at(x, y); }, size, line, thickness_->value());
  }

  void refresh() override {
    const Units& units = session_.analysis.units();
    Plot plot{.x = {Text::tr("distance"), units.lengthUnit()}};
    const auto shown = session_.preview.view();
    const LineProfile profile = shown ? measure(shown->preview, plot) : LineProfile();
    buttons_->setEnabled(!profile.values.empty());
    if (profile.values.empty()) {
      plot_->setPlot({});
      facts_->clear();
      return;
    }
    const double length = units.lengthOf(session_.ruler.line());
    PlotSeries& series = plot.series.emplace_back(PlotSeries{.name = plot.y.title, .y = profile.values});
    const auto steps = static_cast<double>(profile.values.size() - 1);
    for (int step = 0; step <= steps; ++step) series.x.push_back(length * step / steps);

    QStringList facts{Text::tr("Length: %1").arg(wording::length(length, units))};
    if (const auto& half = profile.halfHeight) {
      const QString width = wording::length((half->to - half->from) * length, units);
      plot.markers = {{PlotMarker::Kind::Span, half->from * length, half->level, half->to * length, width}};
      facts << Text::tr("Width at half height: %1").arg(width);
    } else {
      facts << Text::tr("For a width, cross a whole peak.");
    }
    if (!units.pixelSizeNm) facts << Text::tr("For nm, give the pixel size under Settings.");
    facts_->setText(facts.join('\n'));
    plot_->setPlot(std::move(plot));
  }

  PlotView* plot_ = pagePlot(session_, Text::tr("Profile"), "profile");
  QLabel* facts_ = factsLabel("profileFacts");
  WholeField* thickness_ = new WholeField(
      Text::tr("Line thickness"), Text::tr("A thicker line averages more pixels, which steadies a noisy profile"));
  QWidget* buttons_ = plotButtons(session_, plot_, "profile");
};

}  // namespace

ResultPage* profilePage(Session& session) {
  return new ProfilePage(session);
}

}  // namespace framepeak
