#include "ui/dialogs/export_choices.h"

#include "core/base/text.h"
#include "core/model/words.h"

namespace framepeak {
namespace {

ExportGroup groupOf(const OutputKind& kind) {
  return kind.isTable() ? ExportGroup::Table : kind.usesZoom ? ExportGroup::Sum : ExportGroup::Maps;
}

std::vector<ExportChoice> figureChoices() {
  const QString next = Text::tr("A picture for a report, with a scale bar and a caption. The next step shows it.");
  return {{Text::tr("PNG picture"), next, nullptr, FigureFormat::Png},
          {Text::tr("SVG drawing"), next, nullptr, FigureFormat::Svg},
          {Text::tr("PDF drawing"), next, nullptr, FigureFormat::Pdf},
          {Text::tr("GIF animation"), next, nullptr, FigureFormat::Gif}};
}

}  // namespace

bool isOfferedFor(Job job, const OutputKind& kind) {
  // The table of events says all that a table of their points would.
  return kind.job ? kind.job == job : job == Job::Maxima || !kind.isTable();
}

QString wordedFor(Job job, QString text) {
  return text.replace(pluralOf(Job::Maxima), pluralOf(job));
}

std::vector<ExportChoice> exportChoices(ExportGroup group, Job job) {
  if (group == ExportGroup::Figure) return figureChoices();
  std::vector<ExportChoice> choices;
  if (group == ExportGroup::Maps) {
    choices.push_back({Text::tr("Pictures as the pane shows them (PNG)"),
                       Text::tr("One picture a frame, in a folder of their own. The next step shows and counts them."),
                       nullptr, FigureFormat::Png});
  }
  for (const OutputKind& kind : outputKinds()) {
    if (groupOf(kind) != group || !isOfferedFor(job, kind)) continue;
    choices.push_back({wordedFor(job, kind.title), wordedFor(job, kind.explanation), &kind});
  }
  if (group == ExportGroup::Maps && job == Job::Maxima) {
    choices.push_back(
        {Text::tr("The movie under the mask (TIFF)"),
         Text::tr("Every frame and channel filtered by the mask alone, keeping its colour and sample type.")});
  }
  return choices;
}

}  // namespace framepeak
