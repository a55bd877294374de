// The session's work: what each worker is asked to compute, and where its results go.
#include <QBuffer>
#include <QImage>

#include <algorithm>

#include "core/base/parallel.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// Fine enough to show sub-pixel structure, yet small enough to make afresh for every move of the slider.
int summedZoom(FrameShape shape) {
  constexpr int kLongestSide = 2048;
  return std::clamp(kLongestSide / std::max(shape.width, shape.height), 1, 4);
}

}  // namespace

void Session::requestPreview() {
  if (!movie_) return;
  auto view = spareView_ ? std::move(spareView_) : std::make_shared<FrameView>();
  preview_.post({}, [this, view, movie = movie_, device = device_, settings = fittedSettings(), frame = frame_,
                     fits = contrastFits_](const Worker::Job& job) mutable {
    Engine& engine = job.engine(device, movie);
    *view = {movie, makePreview(engine, settings, frame, std::move(view->preview))};
    view->contrast = contrast_.contrastFor(engine, *view, fits);
    job.deliver([this, done = std::move(view)] { showPreview(done); });
  });
}

void Session::showPreview(std::shared_ptr<FrameView> view) {
  frameView_.swap(view);
  emit frameViewChanged();
  if (view.use_count() == 1) spareView_ = std::move(view);
}

void Session::fitContrastToFrame() {
  ++contrastFits_;
  requestPreview();
}

void Session::runWholeMovie(bool dragging) {
  trace_.cancel();
  if (!hasWholeMovie() || racing_) return;

  // Cancelling every rerun for the next would leave nothing to show until the slider rests.
  constexpr double kBlinkMs = 100;
  const bool quick = movieView_ && movieView_->report && movieView_->report->timing.total < kBlinkMs;
  if (!resident_ || !(dragging || quick)) whole_.cancel();

  whole_.post(tr("Analysing the movie"), [this, movie = movie_, device = device_, settings = fittedSettings(),
                                          fillIn = !resident_](const Worker::Job& job) {
    const auto show = [&](Overview found, std::optional<RunReport> report, bool resident) {
      job.deliver([this, resident, view = std::make_shared<const MovieView>(std::move(found), std::move(report))] {
        movieView_ = view;
        resident_ = resident;
        if (isWholeMovieCurrent()) requestTrace();
        emit movieViewChanged();
      });
    };
    const GivingWay toSteps([&] { preview_.waitUntilIdle(job.stop()); });
    Engine& engine = job.engine(device, movie);
    Overview overview(movie->shape(), summedZoom(movie->shape()));
    RunControl control = job.control();
    Stopwatch sinceShown;
    control.progress = [&, report = control.progress](int done, int total) {
      report(done, total);
      if (!fillIn || sinceShown.milliseconds() < 2 * kBlinkMs) return;
      show(overview, {}, false);
      sinceShown = {};
    };
    const RunReport report = engine.run(settings, {}, {&overview}, control);
    show(std::move(overview), report, engine.isResident());
  });
}

bool Session::isWholeMovieCurrent() const {
  return movieView_ && movieView_->report && movieView_->report->device.id == device_.id &&
         movieView_->report->settings == fittedSettings();
}

void Session::setTracedPixel(std::optional<QPoint> pixel) {
  tracedPixel_ = pixel;
  traceView_.reset();
  requestTrace();
  emit traceChanged();
}

void Session::requestTrace() {
  trace_.cancel();
  if (!tracedPixel_ || !hasWholeMovie() || racing_) return;
  trace_.post(tr("Following the pixel"),
              [this, movie = movie_, settings = fittedSettings(), pixel = *tracedPixel_](const Worker::Job& job) {
                const GivingWay toSteps([&] { preview_.waitUntilIdle(job.stop()); });
                // Every device gives the same events, and this one needs no context and no upload.
                Engine& engine = job.engine(backends_.builtInCpu, movie);
                auto view = std::make_shared<const TraceView>(
                    TraceView{pixel, tracePixel(engine, settings, pixel.x(), pixel.y(), job.control())});
                job.deliver([this, view] {
                  traceView_ = view;
                  emit traceChanged();
                });
              });
}

void Session::exportFiles(const Outputs& outputs, std::optional<FrameRange> frames, const QString& shownPath) {
  task_.post(tr("Exporting"),
             [=, this, movie = movie_, device = device_, settings = fittedSettings()](const Worker::Job& job) {
               Engine engine(backends_.create(device, {}));
               engine.open(movie);
               const RunReport report = exportRun(engine, movie, settings, frames, outputs, job.control());
               job.deliver([this, shownPath, notes = report.notes] {
                 emit saved(shownPath);
                 if (!notes.isEmpty()) emit noted(notes);
               });
             });
}

void Session::exportFiltered(const QString& path) {
  task_.post(tr("Exporting"),
             [this, path, movie = movie_, device = device_, mask = settings_.mask](const Worker::Job& job) {
               Engine engine(backends_.create(device, {}));
               filterMovie(engine, movie, mask, path, job.control());
               job.deliver([this, path] { emit saved(path); });
             });
}

void Session::race(const std::vector<Contestant>& contestants) {
  // Other work on the same cores or card would make the times unfair.
  racing_ = true;
  whole_.cancel();
  trace_.cancel();
  task_.post(tr("Racing"), [this, contestants, movie = movie_, settings = fittedSettings()](const Worker::Job& job) {
    whole_.waitUntilIdle(job.stop());
    trace_.waitUntilIdle(job.stop());
    const auto show = [&](const Race& soFar) { job.deliver([this, soFar] { emit raceChanged(soFar); }); };
    show(runRace(backends_, contestants, movie, settings, {.control = job.control(), .onRow = show}));
  });
}

void Session::checkDevices() {
  task_.post(tr("Checking the devices"), [this](const Worker::Job& job) {
    job.deliver(
        [this, check = runCheck(backends_, backends_.discover(job.stop()), job.control())] { emit checked(check); });
  });
}

void Session::save(const QString& path, const QByteArray& bytes) {
  saveFrom(path, [bytes] { return bytes; });
}

void Session::savePicture(const QString& path, const QImage& picture) {
  saveFrom(path, [picture] {
    QBuffer png;
    if (!picture.save(&png, "PNG")) throw Error(tr("The picture could not be encoded as PNG."));
    return png.data();
  });
}

void Session::saveFrom(const QString& path, const std::function<QByteArray()>& makeBytes) {
  saver_.post({}, [=, this, inputs = movie_ ? movie_->info().files : QStringList()](const Worker::Job& job) {
    saveBytes(path, makeBytes(), inputs);
    job.deliver([this, path] { emit saved(path); });
  });
}

}  // namespace framepeak
