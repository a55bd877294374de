#include <QDir>
#include <QJsonArray>

#include "app/cli/console.h"
#include "app/cli/figure_flags.h"
#include "app/cli/options.h"
#include "core/engine/advice.h"
#include "core/output/export_record.h"

namespace framepeak::cli {
namespace {

class FigureCommand final : public Command {
 public:
  explicit FigureCommand(Flags& flags) {
    summary_.declare(flags);
    flags.text(
        {"-o,--output", "FILE", "A .png, .svg, .pdf or .gif; several frames make a series or an animation", true},
        path_);
    replace_.declare(flags);
    input_.declareInputs(flags);
    input_.declareChannelAndSlice(flags);
    figure_.declare(flags);
    flags.integer({"--zoom", "N", "The sum's cells along a pixel, by sub-pixel positions [up to 8, to suit the movie]"},
                  zoom_, 1);
    events_.declare(flags);
    method_.declare(flags);
    device_.declare(flags);
  }

  void execute(const Invocation& invocation) override {
    events_.calibration.validate();
    const EventFilter keep = EventFilter::parse(events_.keep);
    FigureRequest request{.settings = method_.settings({.keep = keep}),
                          .options = figure_.options(zoom_, events_.calibration.pixelSizeNm),
                          .keep = keep,
                          .calibration = events_.calibration};
    const FigureFormat format = figureFormatOf(path_);
    const FigureRenderer& renderer = loadFigureRenderer();
    request.movie = input_.open(invocation);
    request.frames = method_.frames(*request.movie, request.settings);
    const FrameRange frames = request.plannedFrames();
    const auto engine = device_.createEngine(invocation, request.movie->shape(), frames.count, request.settings);

    RunReport report;
    {
      ProgressBar bar;
      report = exportFigures(*engine, request, renderer, path_, bar.control(invocation.stop), replace_.value());
    }
    const FigureOptions& options = request.options;
    if (options.hasScaleBar && !PixelSize::of(request.movie->info(), options.pixelSizeNm).widthNm) {
      report.notes << Text::tr(
          "The input states no pixel size, so the scale bar is in pixels; --pixel-size gives one.");
    }
    if (zoom_ && !options.shows(PaneKind::Sum))
      report.notes << Text::tr("--zoom has no effect without --show sum; --crop magnifies a part.");
    const bool showsMaxima = (options.hasMarks() && !options.isOfAllFrames()) || options.shows(PaneKind::Maxima) ||
                             options.shows(PaneKind::Sum);
    if (showsMaxima) report.notes += adviceNotes(*engine, report, invocation.stop);
    tellNotes(report.notes);
    giveSummary(request, report, format != FigureFormat::Gif && request.pictureCount() > 1);
  }

 private:
  void giveSummary(const FigureRequest& request, const RunReport& report, bool isSeries) const {
    QStringList files;
    for (int frame = report.frames.first; isSeries && frame < report.frames.end(); ++frame) {
      files << NumberedOutput::pathOf(path_, frame);
    }
    if (!isSeries) files << path_;
    const QJsonObject json{
        {"device", report.device.id},
        {"device_name", report.device.name},
        {"files", QJsonArray::fromStringList(files)},
        {"frames", report.frames.count},
        {"maxima", static_cast<qint64>(report.found())},
        {"settings", report.settings.toJson()},
        {"noise", toJson(report.noise)},
        {"notes", QJsonValue::fromVariant(request.movie->info().notes + report.notes)},
    };
    const QString saved =
        isSeries ? Text::tr("Saved: %1 to %2").arg(files.front(), files.back()) : Text::tr("Saved: %1").arg(path_);
    const QString found =
        report.settings.findsMolecules() ? Text::tr("Events: %1 in %2 frames") : Text::tr("Maxima: %1 in %2 frames");
    summary_.give(json, {QDir::toNativeSeparators(saved), found.arg(report.found()).arg(report.frames.count)});
  }

  Summary summary_;
  InputOptions input_;
  FigureFlags figure_;
  MethodOptions method_;
  DeviceOptions device_;
  QString path_;
  ReplaceOption replace_;
  std::optional<int> zoom_;
  EventOptions events_;
};

const Registration<FigureCommand> kFigure({
    .name = "figure",
    .place = 15,
    .summary = "Draw a picture or an animation for a report",
    .examples = {"movie.tif --show overlay --frames 3:3 --pixel-size 160 -o overlay.pdf",
                 "sample:blinking --show sum -o sum.png", "movie.tif --show panes --frames 1:100 -o movie.gif"},
});

}  // namespace
}  // namespace framepeak::cli
