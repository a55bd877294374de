#include "core/output/output_table.h"

#include <algorithm>

#include "core/output/writers/answer_tables.h"
#include "core/output/writers/event_tables.h"
#include "core/output/writers/pictures.h"
#include "core/output/writers/sum_picture.h"
#include "core/output/writers/tables.h"

namespace framepeak {

const std::vector<OutputKind>& outputKinds() {
  static const std::vector<OutputKind> kinds{
      {.flag = "csv",
       .fileName = "maxima.csv",
       .title = Text::tr("List of maxima (CSV)"),
       .explanation = Text::tr("One row for each maximum: frame, x, y and value."),
       .help = "The maxima as frame,x,y,value; - is standard output",
       .merging = Merging::Rows,
       .makeSink = [](const SinkOrder& order) { return maximaTable(order.table()); }},
      {.flag = "maps",
       .fileName = "maps.tif",
       .title = Text::tr("Plain maps of maxima (TIFF stack)"),
       .explanation = Text::tr("One page a frame, with the values of the maxima and 0 elsewhere. It opens in ImageJ."),
       .help = "The maxima as a .tif stack, or a numbered .png for each frame",
       .makeSink = [](const SinkOrder& order) { return mapStack(order.files.add(order.path), stackLayout(order)); }},
      {.flag = "maps",
       .fileName = "map.png",
       .title = Text::tr("Plain maps of maxima (PNG pictures)"),
       .explanation = Text::tr("One picture a frame, with the maxima as single white pixels on black."),
       .makeSink =
           [](const SinkOrder& order) {
             return mapSeries(order.files.addSeries(order.path, order.frames), order.shape);
           }},
      {.flag = "difference",
       .fileName = "difference.tif",
       .title = Text::tr("Difference (TIFF stack)"),
       .explanation = Text::tr("The difference under the mask, with its sign, one page a frame."),
       .help = "The masked difference as a .tif stack",
       .job = Job::Maxima,
       .makeSink =
           [](const SinkOrder& order) { return responseStack(order.files.add(order.path), stackLayout(order)); }},
      {.flag = "stats",
       .fileName = "stats.csv",
       .title = Text::tr("Numbers for each frame (CSV)"),
       .explanation = Text::tr("The timeline's numbers: the count of maxima and the RMS of the difference."),
       .help = "Each frame's numbers as frame,maxima,rms",
       .merging = Merging::Rows,
       .makeSink = [](const SinkOrder& order) { return statsTable(order.table()); }},
      {.flag = "localizations",
       .fileName = "localizations.csv",
       .title = Text::tr("Localizations (ThunderSTORM CSV)"),
       .explanation = Text::tr("Sub-pixel positions of the maxima in nanometres, which need the pixel size."),
       .help = "Sub-pixel positions in nm, as ThunderSTORM's CSV",
       .merging = Merging::NumberedRows,
       .pixelSize = OptionUse::Required,
       .makeSink =
           [](const SinkOrder& order) {
             return localizationTable(order.table(), order.units.alongX(1), order.units.alongY(1));
           }},
      {.flag = kEventsFlag,
       .fileName = "events.csv",
       .title = Text::tr("Events (ThunderSTORM CSV)"),
       .explanation =
           Text::tr("One fitted row each time that a molecule goes dark: position, width, intensity and uncertainty."),
       .help = "One fitted row each time that a molecule goes dark, as ThunderSTORM's CSV",
       .job = Job::Molecules,
       .merging = Merging::NumberedRows,
       .pixelSize = OptionUse::Optional,
       .usesGain = true,
       .makeSink = eventTable},
      {.flag = "sites",
       .fileName = "sites.csv",
       .title = Text::tr("Sites (CSV)"),
       .explanation = Text::tr("One row for each place with events, and how many. For bleaching, those are its dyes."),
       .help = "Each place with events, and how many; for bleaching, its dyes",
       .job = Job::Molecules,
       .merging = Merging::FromEvents,
       .pixelSize = OptionUse::Optional,
       .makeSink = siteTable},
      {.flag = kAnswersFlag,
       .fileName = "answers.csv",
       .title = Text::tr("Answers (CSV)"),
       .explanation = Text::tr("Counts, intensity, lifetime, on and off times and resolution, each with its error."),
       .help = "Counts, intensity, lifetime, on and off times and resolution, with errors",
       .job = Job::Molecules,
       .merging = Merging::FromEvents,
       .pixelSize = OptionUse::Optional,
       .usesGain = true,
       .makeSink = answerTable},
      {.flag = "drift-csv",
       .fileName = "drift.csv",
       .title = Text::tr("Drift (CSV)"),
       .explanation = Text::tr("How far the sample has moved in each frame, in pixels."),
       .help = "The sample's drift in pixels, as frame,x,y",
       .job = Job::Molecules,
       .merging = Merging::Rows,
       .makeSink = driftTable},
      {.flag = "sum",
       .fileName = "sum.tif",
       .title = Text::tr("Summed map (TIFF)"),
       .explanation = Text::tr("All maxima counted into one picture, for measuring."),
       .help = "All maxima counted into one .tif or .png",
       .merging = Merging::Counts,
       .usesZoom = true,
       .makeSink = sumSink},
      {.flag = "sum",
       .fileName = "sum.png",
       .title = Text::tr("Summed map (PNG)"),
       .explanation = Text::tr("All maxima counted into one picture, for viewing."),
       .merging = Merging::Counts,
       .usesZoom = true,
       .makeSink = sumSink},
  };
  return kinds;
}

const OutputKind& outputKindFor(const QString& flag, const QString& path) {
  QStringList endings;
  for (const OutputKind& kind : outputKinds()) {
    if (kind.flag != flag) continue;
    if (kind.isTable() || kindByEnding(kind.fileName) == kindByEnding(path)) return kind;
    endings << '.' + kind.fileName.section('.', -1);
  }
  if (endings.isEmpty()) throw Error(Text::tr("There is no output --%1.").arg(flag), Error::Kind::Usage);
  throw Error(Text::tr("The name \"%1\" must end in %2.").arg(path, endings.join(Text::tr(" or "))),
              Error::Kind::Usage);
}

std::vector<const OutputKind*> kindsOf(const Outputs& outputs) {
  std::vector<const OutputKind*> kinds;
  for (auto output = outputs.paths.begin(); output != outputs.paths.end(); ++output) {
    kinds.push_back(&outputKindFor(output.key(), output.value()));
  }
  std::ranges::sort(kinds);
  return kinds;
}

Job Outputs::jobFor(Job set) const {
  const auto needsMolecules = [](const OutputKind* kind) { return kind->job == Job::Molecules; };
  return !paths.isEmpty() && std::ranges::all_of(kindsOf(*this), needsMolecules) ? Job::Molecules : set;
}

void Outputs::validate() const {
  static_cast<void>(kindsOf(*this));
  calibration.validate();
}

}  // namespace framepeak
