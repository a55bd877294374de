#include "app/cli/figure_flags.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibrary>

#include "app/cli/options.h"

namespace framepeak::cli {
namespace {

const FigureRenderer* startModule() {
  // A build and a Windows installation keep it beside the program, and a Linux one with the libraries.
  const QDir programs(QCoreApplication::applicationDirPath());
  const bool isBeside = !programs.entryList({"framepeak-figures.*"}).isEmpty();
  QLibrary library(programs.filePath(isBeside ? "framepeak-figures" : "../lib/framepeak/framepeak-figures"));
  const auto start = reinterpret_cast<const FigureRenderer* (*)()>(library.resolve("framepeakStartFigures"));
  if (!start) {
    throw Error(Text::tr("This installation cannot draw figures; install or build Framepeak with its window. %1")
                    .arg(library.errorString()));
  }
  return start();
}

}  // namespace

void FigureFlags::declare(Flags& flags, FigureKind show) {
  static const Flag kCrop{"--crop", "X,Y,W,H", "Show only this rectangle"};
  static const Flag kLevels{"--levels", "LOW:HIGH", "The original's values at the two ends of its colour bar"};
  flags.group("Figure");
  options_.show = show;
  showHelp_ = "maxima, overlay (rings on the original), original, difference, sum, panes, widefield or comparison [" +
              figureKindNames().at(static_cast<int>(show)).toUtf8() + ']';
  flags.choice({"--show", "WHAT", showHelp_.constData()}, options_.show, figureKindNames());
  flags.value(kCrop, [this](const QString& text) {
    const std::vector<int> numbers = splitIntegers(text, ',', 4);
    if (numbers.empty()) Flags::refuse(kCrop, Text::tr("four whole numbers as X,Y,W,H"), text);
    options_.crop = Region{numbers[0], numbers[1], numbers[2], numbers[3]};
  });
  flags.choice({"--colours", "NAME", "dark, light (on white) or grey [dark]"}, options_.colours, colourSchemeNames());
  flags.real({"--contrast", "K", "Above 1, the colour bars span fewer values [1]"}, options_.boost);
  flags.value(kLevels, [this](const QString& text) {
    bool hasLow = false;
    bool hasHigh = false;
    options_.levels = {text.section(':', 0, 0).toDouble(&hasLow), text.section(':', 1).toDouble(&hasHigh)};
    if (!hasLow || !hasHigh) Flags::refuse(kLevels, Text::tr("two numbers as LOW:HIGH"), text);
  });
  flags.integer({"--width", "PIXELS", "Of the picture, 100 to 8000 [1000 or more, to suit the movie]"}, options_.width,
                FigureOptions::kLeastWidth);
  flags.integer({"--fps", "N", "An animation's frames a second, 1 to 50 [10]"}, options_.framesPerSecond, 1);
  flags.toggle("--smooth", "Draw a sum of molecules as soft spots, in place of cells", options_.isSmooth);
  flags.toggle("--marks", "Rings on an original or a difference too", marks_);
  flags.toggle("--no-marks", "No rings, and dots no larger than a pixel", noMarks_);
  flags.toggle("--no-titles", "Leave out the titles", noTitles_);
  flags.toggle("--no-scale-bar", "Leave out the scale bar", noScaleBar_);
  flags.toggle("--no-colour-bar", "Leave out the colour bar", noColourBar_);
  flags.toggle("--no-caption", "Leave out the caption", noCaption_);
}

FigureOptions FigureFlags::options(std::optional<int> zoom, std::optional<double> pixelSizeNm) const {
  if (marks_ && noMarks_) throw Error(Text::tr("Give --marks or --no-marks, but not both."), Error::Kind::Usage);
  FigureOptions options = options_;
  options.zoom = zoom;
  options.isSmooth = options.isSmooth || (options.show == FigureKind::Comparison && !zoom);
  options.pixelSizeNm = pixelSizeNm;
  if (marks_ || noMarks_) options.marks = marks_;
  options.hasTitles = !noTitles_;
  options.hasScaleBar = !noScaleBar_;
  options.hasColourBar = !noColourBar_;
  options.hasCaption = !noCaption_;
  options.validate();
  return options;
}

const FigureRenderer& loadFigureRenderer() {
  static const FigureRenderer* const renderer = startModule();
  if (!renderer) throw Error(Text::tr("This computer has no fonts to label a figure with; install fonts-liberation."));
  return *renderer;
}

}  // namespace framepeak::cli
