#include "core/output/figures/figure_export.h"

#include <algorithm>

#include "core/engine/kept_events.h"
#include "core/engine/trace.h"
#include "core/output/export_record.h"
#include "core/output/figures/figure_caption.h"

namespace framepeak {
namespace {

/// Completes each frame's result to what its panes show, and passes that on.
class ContentSink final : public Sink {
 public:
  using Take = std::function<void(const PaneContent&)>;

  ContentSink(const FrameSource& source, PaneContent content, const FigureOptions& options, Take take)
      : source_(source),
        content_(std::move(content)),
        needsResponse_(options.shows(PaneKind::Difference)),
        take_(std::move(take)) {
    if (options.shows(PaneKind::Original)) original_.emplace(source.shape());
  }

  [[nodiscard]] Extras needs() const override { return {.response = needsResponse_}; }

  void take(const FrameResult& result) override {
    if (original_) {
      source_.read(result.frame, original_->bytes);
      content_.original = &*original_;
    }
    response_.resize(result.response.size());
    result.value.convert(result.response, response_);
    content_.frame = result.frame;
    content_.response = response_;
    content_.points = result.points();
    take_(content_);
  }

 private:
  const FrameSource& source_;
  PaneContent content_;
  bool needsResponse_;
  Take take_;
  std::optional<Frame> original_;
  std::vector<float> response_;
};

/// One frame would not do for several: movies start dark, or bleach.
PaneContrast fitContrast(Engine& engine, const PaneContent& content, const FigureOptions& options, FrameRange frames,
                         const std::stop_token& stop) {
  constexpr int kMostFrames = 12;
  ContrastSampler sampler;
  ContentSink sink(engine.source(), content, options, [&sampler](const PaneContent& each) { sampler.add(each); });
  const int count = std::min(frames.count, kMostFrames);
  for (int i = 0; i < count; ++i)
    engine.run(content.settings, FrameRange{frames.share(i, count).first, 1}, {&sink}, {stop});
  return sampler.contrast();
}

QString captionOf(const Figure& figure, FrameRange frames, const EventFilter& keep) {
  const Movie& movie = *figure.content.movie;
  const FigureOptions& options = figure.options;
  const Settings& settings = figure.content.settings;
  QStringList sentences{Text::tr("%1, %2.").arg(movieCaption(movie.info()), framesCaption(movie, frames))};
  if (options.isCropped(movie.shape())) {
    sentences << Text::tr("Detail of %1.").arg(regionCaption(options.cropOf(movie.shape())));
  }
  if (options.show == FigureKind::Widefield) return sentences.join(' ');
  if (options.hasMarks() && options.panes().size() == 1 && !options.shows(PaneKind::Maxima) &&
      !options.shows(PaneKind::Sum)) {
    sentences << (settings.findsMolecules() ? Text::tr("Events are marked.") : Text::tr("Maxima are marked."));
  }
  Settings told = settings;
  told.molecules.drift = settings.molecules.drift && options.shows(PaneKind::Sum);  // Nothing else is corrected for it.
  return (sentences << methodCaption(told, keep)).join(' ');
}

QJsonObject recordOf(const Figure& figure, const RunReport& report, const FigureRequest& request) {
  UserCalibration calibration = request.calibration;
  calibration.pixelSizeNm = figure.options.pixelSizeNm;
  QJsonObject record = runRecord(figure.content.movie->info(), report, calibration, request.keep);
  record["figure"] = figure.options.toJson();
  return record;
}

RunReport runKept(Engine& engine, const FigureRequest& request, std::optional<FrameRange> frames, Sink& sink,
                  const RunControl& control) {
  KeptEvents kept(request.keep, unitsOf(request.movie->info(), request.calibration), {&sink});
  return kept.amended(engine.run(request.settings, frames, {&kept}, control));
}

}  // namespace

FrameRange FigureRequest::plannedFrames() const {
  options.fittedTo(movie->shape()).validate();
  return planRun(*movie, settings, frames).frames;
}

std::shared_ptr<const Overview> sumFor(Engine& engine, const FigureRequest& request, const RunControl& control,
                                       RunReport* report) {
  const FrameShape shape = request.movie->shape();
  auto sum = std::make_shared<Overview>(request.settings.job, shape, request.options.fittedTo(shape).zoom.value_or(1));
  engine.open(request.movie);
  const auto frames = request.options.isOfAllFrames() ? request.frames : std::nullopt;
  const RunReport run = runKept(engine, request, frames, *sum, control);
  if (report) *report = run;
  return sum;
}

RunReport forEachFigure(Engine& engine, const FigureRequest& request, const std::function<void(const Figure&)>& take,
                        const RunControl& control, int most) {
  const Movie& movie = *request.movie;
  Figure figure{.options = request.options.fittedTo(movie.shape())};
  RunReport plan = planRun(movie, request.settings, request.frames);
  engine.open(request.movie);
  plan.noise = engine.noiseLine(plan.settings, control.stop);
  figure.content = {.movie = &movie, .settings = plan.settings};

  FigureOptions& options = figure.options;
  const bool isSum = options.isOfAllFrames();
  PaneContrast contrast = options.contrast.value_or(PaneContrast());
  if (!options.contrast && !isSum) contrast = fitContrast(engine, figure.content, options, plan.frames, control.stop);
  std::shared_ptr<const Overview> sum;
  if (options.shows(PaneKind::Sum)) {
    sum = request.sum ? request.sum : sumFor(engine, request, control, isSum ? &plan : nullptr);
    options.zoom = sum->summed().zoom();
    figure.content.showSum(*sum, options.isSmooth);
    contrast.count = brightCountOf(sum->summed());
  }
  Frame widefield;
  FrameRange shown = isSum ? plan.frames : FrameRange{plan.frames.end() - 1, 1};
  if (options.shows(PaneKind::Widefield)) {
    // The last frames have no result of their own, but a range that runs to the end takes them in.
    if (shown.end() == plan.settings.resultFrames(movie.frameCount()).end())
      shown.count = movie.frameCount() - shown.first;
    widefield = widefieldOf(engine.source(), shown, control);
    figure.content.widefield = &widefield;
    contrast.widefield = rangeOf(widefield);
  }
  options.contrast = contrast;
  figure.record = recordOf(figure, plan, request);
  figure.longestCaption = captionOf(figure, shown, request.keep);

  if (isSum) {
    figure.caption = figure.longestCaption;
    take(figure);
    return plan;
  }
  ContentSink sink(engine.source(), figure.content, options, [&](const PaneContent& content) {
    throwIfCancelled(control.stop);
    figure.content = content;
    figure.caption = captionOf(figure, {content.frame, 1}, request.keep);
    figure.record["frame"] = content.frame + 1;
    take(figure);
    if (control.progress) control.progress(content.frame + 1 - plan.frames.first, plan.frames.count);
  });
  // The engine's own progress goes by chunks, and painting one can take a minute.
  return runKept(engine, request, FrameRange{plan.frames.first, std::min(most, plan.frames.count)}, sink,
                 {control.stop});
}

RunReport exportFigures(Engine& engine, const FigureRequest& request, const FigureRenderer& renderer,
                        const QString& path, const RunControl& control, Replace replace) {
  const FigureFormat format = figureFormatOf(path);
  const FrameRange frames = request.plannedFrames();
  OutputSet outputs(request.movie->info().files, replace);
  std::unique_ptr<Animation> animation;
  std::function<void(const Figure&)> take;
  if (format == FigureFormat::Gif) {
    animation = renderer.animate([&file = outputs.add(path)](QByteArrayView bytes) { file.write(bytes); });
    take = [&animation](const Figure& figure) { animation->add(figure); };
  } else if (request.pictureCount() == 1) {
    take = [&, &file = outputs.add(path)](const Figure& figure) { file.write(renderer.encode(figure, format)); };
  } else {
    take = [&, &series = outputs.addSeries(path, frames)](const Figure& figure) {
      series.write(figure.content.frame, renderer.encode(figure, format));
    };
  }
  RunReport report = forEachFigure(engine, request, take, control);
  if (animation) animation->finish();
  throwIfCancelled(control.stop);
  report.notes += outputs.commit();
  return report;
}

}  // namespace framepeak
