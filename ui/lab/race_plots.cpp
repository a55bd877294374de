#include "ui/lab/race_plots.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/engine/device_words.h"
#include "ui/look.h"

namespace framepeak {
namespace {

constexpr double kMillion = 1e6;

enum Colour { Blue, Red, Green, Orange };

QString letterOf(std::ptrdiff_t index) {
  return '[' + (index < 26 ? QString(QChar::fromLatin1(static_cast<char>('A' + index))) : QString::number(index + 1)) +
         ']';
}

Plot framed(const RaceRows& rows, const QString& title, QStringList caption) {
  for (const RaceRow& row : rows) caption << row.contestant.device.name + ": " + row.contestant.device.driver;
  caption.removeDuplicates();
  caption << "Framepeak " FRAMEPEAK_VERSION;
  return {.title = title, .caption = caption.join(". ") + '.'};
}

/// Where all OpenCL rows ran on one device, its long name need not stand before each.
QString nameAmong(const RaceRow& row, const RaceRows& rows) {
  const DeviceInfo& device = row.contestant.device;
  const bool isOnlyDevice = std::ranges::all_of(rows, [&](const RaceRow& other) {
    const DeviceInfo& its = other.contestant.device;
    return other.source.isEmpty() && (!its.isOpenCl() || its.id == device.id);
  });
  const bool hasRivals =
      std::ranges::count(rows, device.id, [](const RaceRow& other) { return other.contestant.device.id; }) > 1;
  if (device.isOpenCl() && isOnlyDevice && hasRivals) return row.label().mid(device.name.size() + 2);
  const bool hasNamesake = std::ranges::any_of(rows, [&](const RaceRow& other) {
    return other.contestant.device.name != device.name && plainName(other.contestant.device) == plainName(device);
  });
  return hasNamesake ? row.label() : row.label().replace(device.name, plainName(device));
}

Plot withRows(const RaceRows& rows, const QString& title) {
  const std::vector<RaceRows> groups = groupByWork(rows);
  Plot plot = framed(rows, title, groups.size() > 1 ? workLetters(rows) : QStringList(rows.front().work.description()));
  plot.x = {Text::tr("time"), "ms"};
  plot.y = {Text::tr("contestant")};
  for (const RaceRow& row : rows) {
    const auto group =
        std::ranges::find_if(groups, [&](const RaceRows& each) { return each.front().work.isSameAs(row.work); });
    plot.rows << nameAmong(row, rows) + (groups.size() > 1 ? ' ' + letterOf(group - groups.begin()) : QString());
  }
  return plot;
}

void append(PlotSeries& series, std::vector<double>& values, const Laps& laps) {
  values.push_back(laps.median.total);
  series.low.push_back(laps.slowest > 0 ? laps.fastest : laps.median.total);
  series.high.push_back(laps.slowest > 0 ? laps.slowest : laps.median.total);
}

QString barLabel(const RaceRow& row, RaceMeasure measure, RaceRank rank) {
  if (!row.matches) return Text::tr("wrong result");
  QStringList parts{look::duration((row.*measure).median.total)};
  if (rank.place > 0) parts.prepend((rank.isShared ? Text::tr("tied #%1") : Text::tr("#%1")).arg(rank.place));
  if (measure == &RaceRow::withTransfer && row.work.frames > 0) {
    parts << Text::tr("%1 frames a second").arg(framesASecond(row, row.withTransfer.median.total));
  }
  parts << (measure == &RaceRow::kernels ? Text::tr("%1% of copy rate").arg(look::value(100 * row.copyShare, 2))
                                         : Text::tr("%1× plain loop").arg(look::value((row.*measure).speedUp, 3)));
  return parts.join(" · ");
}

}  // namespace

QString framesASecond(const RaceRow& row, double milliseconds) {
  const double rate = 1000 * row.work.frames / std::max(milliseconds, 1e-6);
  return rate < 100 ? look::value(rate, 3) : look::count(qRound64(QString::number(rate, 'g', 3).toDouble()));
}

QString measureName(RaceMeasure measure) {
  if (measure == &RaceRow::kernels) return Text::tr("Kernels alone");
  return measure == &RaceRow::withTransfer ? Text::tr("With transfers") : Text::tr("Already on the device");
}

QStringList workLetters(const RaceRows& rows) {
  QStringList lines;
  for (const RaceRows& group : groupByWork(rows))
    lines << letterOf(lines.size()) + ' ' + group.front().work.description();
  return lines.size() > 1 ? lines : QStringList();
}

Plot barsOf(const RaceRows& rows, RaceMeasure measure) {
  Plot plot = withRows(rows, Text::tr("%1: median, with the fastest and slowest lap").arg(measureName(measure)));
  const std::vector<RaceRank> ranks = rankRows(rows, measure);
  for (const bool isRight : {true, false}) {
    PlotSeries bars{.name = isRight ? measureName(measure) : Text::tr("Wrong result"),
                    .style = PlotSeries::Style::Bars};
    bars.colour = isRight ? Blue : Red;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      append(bars, bars.x, rows[i].matches == isRight ? rows[i].*measure : Laps{{.total = NAN}});
      bars.labels << barLabel(rows[i], measure, ranks[i]);
    }
    if (std::ranges::count(rows, isRight, &RaceRow::matches) > 0) plot.series.push_back(std::move(bars));
  }
  plot.hasLegend = false;
  return plot;
}

Plot stagesOf(const RaceRows& rows) {
  Plot plot = withRows(rows, Text::tr("Stages of a run with transfers (they can overlap in time)"));
  const auto add = [&](const QString& name, double Timing::*stage, Colour colour) {
    PlotSeries bars{.name = name, .style = PlotSeries::Style::Bars, .colour = colour};
    for (const RaceRow& row : rows) bars.x.push_back(row.withTransfer.median.*stage);
    plot.series.push_back(std::move(bars));
  };
  plot.isStacked = true;
  add(Text::tr("upload"), &Timing::upload, Blue);
  add(Text::tr("kernels"), &Timing::kernel, Orange);
  if (std::ranges::any_of(rows, [](const RaceRow& row) { return row.withTransfer.median.fit > 0; })) {
    add(Text::tr("host"), &Timing::fit, Red);
  }
  add(Text::tr("download"), &Timing::download, Green);
  return plot;
}

Plot linesOf(const RaceRows& rows, RaceMeasure measure, bool acrossWorkGroups) {
  const auto jobOf = [](const RaceRow& row) {
    const RaceWork& work = row.work;
    return work.movie.isEmpty() ? work.description() : work.movie + ", " + work.settings;
  };
  QStringList jobs;
  for (const RaceRow& row : rows) jobs << (acrossWorkGroups ? row.work.description() : jobOf(row));
  jobs.removeDuplicates();
  Plot plot = framed(rows, measureName(measure), jobs);
  plot.x = {acrossWorkGroups ? Text::tr("work-items in a group") : Text::tr("work"),
            acrossWorkGroups ? "" : Text::tr("million pixels"), true};
  plot.y = {Text::tr("time"), "ms", true};

  const std::vector<RaceRows> lines = groupIntoLines(rows, acrossWorkGroups);
  RaceRows heads;
  for (const RaceRows& line : lines) heads.push_back(line.front());
  for (const RaceRows& line : lines) {
    RaceRow head = line.front();
    if (acrossWorkGroups) head.contestant.options.workGroupSize = 0;
    PlotSeries series{.name = nameAmong(head, heads), .style = PlotSeries::Style::LineAndPoints};
    if (jobs.size() > 1) series.name += " (" + (acrossWorkGroups ? head.work.description() : jobOf(head)) + ')';
    for (const RaceRow& row : line) {
      const double x = acrossWorkGroups ? row.contestant.options.workGroupSize : row.work.pixels() / kMillion;
      if (!row.matches || x == 0) continue;
      series.x.push_back(x);
      append(series, series.y, row.*measure);
    }
    if (!series.x.empty()) plot.series.push_back(std::move(series));
  }
  if (plot.series.size() == 1) plot.title += ": " + plot.series.front().name;
  for (const Overtaking& each : acrossWorkGroups ? std::vector<Overtaking>() : overtakings(rows, measure)) {
    if (each.work && !each.isAlwaysAhead && plot.series.size() == 2) {
      plot.markers.push_back({.x = each.work->pixels() / kMillion, .label = Text::tr("ahead of the CPU from here")});
    }
  }
  return plot;
}

}  // namespace framepeak
