#include "ui/figures/answer_plots.h"

#include <QLocale>

#include <algorithm>
#include <numeric>

#include "core/analysis/ring_correlation.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

using Style = PlotSeries::Style;

/// How one quantity is named and drawn.
struct Telling {
  QString title;
  QString meaning;
  QString x;
  std::optional<Quantity> unitOfX;  ///< The quantity whose unit the x axis has.
  QString y;
  Style style = Style::Points;
  QString overlaidY;  ///< Only if curves are scaled to be overlaid.
};

Telling tellingOf(Quantity quantity) {
  using enum Quantity;
  const QString rate = Text::tr("events a frame");
  const std::array<Telling, kQuantities> all{{
      {Text::tr("Events"), Text::tr("One for each time that a molecule goes dark."), Text::tr("time"), Lifetime, rate,
       Style::Line},
      {Text::tr("Sites"),
       Text::tr("Places with one or more events."),
       Text::tr("events at a site"),
       {},
       Text::tr("sites"),
       Style::Histogram},
      {Text::tr("Events a site"),
       Text::tr("The mean over the sites."),
       Text::tr("events at a site"),
       {},
       Text::tr("sites"),
       Style::Histogram,
       Text::tr("share of the sites")},
      {Text::tr("Intensity"), Text::tr("The median light of a whole lit frame."), Text::tr("intensity"), Intensity,
       Text::tr("events"), Style::Histogram, Text::tr("share of the events")},
      {Text::tr("Lifetime"), Text::tr("The time in which bleaching leaves 37% of the molecules."),
       Text::tr("time in the light"), Lifetime, rate, Style::Points, Text::tr("share of the first rate")},
      {Text::tr("On time"),
       Text::tr("The mean length of a flash, with those too short to see."),
       Text::tr("number of lit frames"),
       {},
       Text::tr("flashes"),
       Style::Histogram,
       Text::tr("share of the flashes")},
      {Text::tr("Off time"), Text::tr("The mean time for which a site is dark."), Text::tr("dark time"), OffTime,
       Text::tr("share that lasts longer")},
      {Text::tr("Resolution"), Text::tr("The finest detail on which two halves of the events agree."),
       Text::tr("frequency"), Resolution, Text::tr("ring correlation")},
  }};
  return all.at(static_cast<std::size_t>(quantity));
}

QString shownUnit(const Answer& answer) {
  return answer.unit == "photon" ? Text::tr("photons") : answer.unit;
}

/// The sites are drawn by their events.
const Curve& curveOf(Quantity quantity, const Answers& answers) {
  return answerTo(quantity == Quantity::Sites ? Quantity::EventsPerSite : quantity, answers).curve;
}

Plot axesOf(Quantity quantity, const Answers& answers) {
  const Telling telling = tellingOf(quantity);
  Plot plot{.title = telling.title,
            .x = {.title = telling.x, .isWhole = !telling.unitOfX},
            .y = {.title = telling.y, .low = 0}};
  if (telling.unitOfX) {
    plot.x.unit = shownUnit(answerTo(*telling.unitOfX, answers));
    plot.x.low = 0;
  }
  if (quantity == Quantity::Resolution) {
    plot.x.unit.prepend("1/");
    plot.y.low = -0.2;
    plot.y.high = 1;
    plot.markers = {{.kind = PlotMarker::Kind::AtY, .y = kResolvedCorrelation, .label = "1/7"}};
  }
  return plot;
}

/// The edges of even bins, from their middles.
std::vector<double> edgesAround(std::vector<double> middles) {
  const double width = middles.size() > 1 ? middles[1] - middles[0] : 1;
  middles.push_back(middles.back() + width);
  for (double& each : middles) each -= width / 2;
  return middles;
}

}  // namespace

QString titleOf(Quantity quantity) {
  return tellingOf(quantity).title;
}

QString meaningOf(Quantity quantity) {
  return tellingOf(quantity).meaning;
}

QString textOf(const Estimate& estimate, const QString& unit) {
  if (!estimate.value) return "–";
  if (!estimate.error) return QLocale().toString(*estimate.value, 'f', 0);
  // The error keeps two digits if its first is 1 or 2, and else one.
  const double size = *estimate.error > 0 ? *estimate.error / 3 : std::abs(*estimate.value) / 100;
  const int decimals = size > 0 ? std::clamp(-static_cast<int>(std::floor(std::log10(size))), 0, 12) : 0;
  const auto number = [=](double value) { return QLocale().toString(value, 'f', decimals); };
  return QString("%1 ± %2 %3").arg(number(*estimate.value), number(*estimate.error), unit).trimmed();
}

QString textOf(const Answer& answer) {
  return textOf(answer, shownUnit(answer));
}

Plot plotOf(Quantity quantity, const Answers& answers) {
  const Answer& answer = answerTo(quantity, answers);
  const Curve& curve = curveOf(quantity, answers);
  if (curve.x.empty()) return {};
  Plot plot = axesOf(quantity, answers);
  if (answer.value) plot.title = QString("%1: %2").arg(plot.title, textOf(answer));
  const Style style = tellingOf(quantity).style;
  plot.series = {{Text::tr("measured"), style, style == Style::Histogram ? edgesAround(curve.x) : curve.x, curve.y}};
  if (!curve.fit.empty()) {
    const QString name = quantity == Quantity::Resolution ? Text::tr("smoothed") : Text::tr("exponential fit");
    plot.series.push_back({name, Style::Line, curve.x, curve.fit});
  }
  if (answer.value && quantity == Quantity::Intensity)
    plot.markers = {{.x = *answer.value, .label = Text::tr("median")}};
  if (answer.value && quantity == Quantity::Resolution)
    plot.markers.push_back({.x = 1 / *answer.value, .label = textOf(answer)});
  return plot;
}

Plot overlaidPlotOf(Quantity quantity, std::span<const std::pair<QString, Answers>> movies) {
  const Telling telling = tellingOf(quantity);
  Plot plot;
  for (const auto& [name, answers] : movies) {
    Curve curve = curveOf(quantity, answers);
    if (curve.y.empty()) continue;
    const Plot axes = axesOf(quantity, answers);
    if (plot.series.empty()) plot = axes;
    if (axes.x.unit != plot.x.unit) {
      plot.title = Text::tr("%1, of the movies that are in %2").arg(telling.title, plot.x.unit);
      continue;
    }
    if (!telling.overlaidY.isEmpty()) {
      plot.y.title = telling.overlaidY;
      const double whole = telling.style == Style::Histogram ? std::reduce(curve.y.begin(), curve.y.end())
                           : curve.fit.empty()               ? std::ranges::max(curve.y)
                                                             : curve.fit.front();
      for (double& value : curve.y) value /= whole;
      for (double& value : curve.fit) value /= whole;
    }
    const auto colour = static_cast<int>(
        std::ranges::count(plot.series, false, [](const PlotSeries& each) { return each.name.isEmpty(); }));
    const QString label = QString("%1: %2").arg(name, textOf(answerTo(quantity, answers)));
    plot.series.push_back({.name = label,
                           .style = curve.fit.empty() ? Style::LineAndPoints : Style::Points,
                           .x = curve.x,
                           .y = curve.y,
                           .colour = colour});
    if (!curve.fit.empty()) plot.series.push_back({.x = curve.x, .y = curve.fit, .colour = colour});
  }
  return plot;
}

}  // namespace framepeak
