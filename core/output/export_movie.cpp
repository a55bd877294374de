#include <limits>

#include "core/base/parallel.h"
#include "core/output/export.h"
#include "core/output/export_record.h"
#include "core/output/writers/pictures.h"
#include "core/output/writers/tiff_writer.h"

namespace framepeak {
namespace {

/// Every channel and slice of a movie as one sequence, in the order of a hyperstack's pages.
class Planes final : public FrameSource {
 public:
  explicit Planes(const Movie& movie) {
    const MovieInfo& info = movie.info();
    Selection selection = info.selection;
    for (int slice = 1; slice <= info.slices; ++slice) {
      for (int channel = 1; channel <= info.channels; ++channel) {
        selection.slice = slice;
        selection.channel = channel;
        planes_.push_back(movie.select(selection));
        frames_ = std::min(frames_, planes_.back()->frameCount());
        mostFrames_ = std::max(mostFrames_, planes_.back()->frameCount());
      }
    }
  }

  [[nodiscard]] int timePoints() const { return frames_; }
  [[nodiscard]] QStringList notes() const {
    QStringList notes = planes_.front()->info().notes;
    if (mostFrames_ > frames_) {
      notes << Text::tr("Only the first %1 frames have every channel and slice; the rest is left out.").arg(frames_);
    }
    return notes;
  }

  [[nodiscard]] FrameShape shape() const override { return planes_.front()->shape(); }
  [[nodiscard]] int frameCount() const override { return frames_ * planeCount(); }
  void read(int index, std::span<std::byte> destination) const override {
    planes_[index % planeCount()]->read(index / planeCount(), destination);
  }

 private:
  [[nodiscard]] int planeCount() const { return static_cast<int>(planes_.size()); }

  std::vector<std::shared_ptr<const Movie>> planes_;
  int frames_ = kMaxFrames;
  int mostFrames_ = 0;
};

TiffLayout layoutLike(const Movie& movie, int frames) {
  const MovieInfo& info = movie.info();
  return {.width = movie.shape().width,
          .height = movie.shape().height,
          .frames = frames,
          .slices = info.slices,
          .channels = info.channels / info.samplesPerPixel,
          .type = info.storedType,
          .samplesPerPixel = info.samplesPerPixel,
          .isColour = info.isColour,
          .minIsWhite = info.minIsWhite,
          .palette = info.palette,
          .pixelSizeNm = info.pixelSizeNm,
          .pixelHeightNm = info.pixelHeightNm,
          .frameIntervalSeconds = info.frameIntervalSeconds,
          .isCompressed = info.storedType.bits > 1};  // ImageJ misreads compressed 1-bit pages.
}

}  // namespace

RunReport filterMovie(Engine& engine, const std::shared_ptr<const Movie>& movie, const Mask& mask,
                      const QString& output, const RunControl& control, Replace replace) {
  const Stopwatch clock;
  requireTiffPath(output);
  const auto planes = std::make_shared<Planes>(*movie);
  OutputSet files(movie->info().files, replace);
  const auto stack = responseStack(files.add(output), layoutLike(*movie, planes->timePoints()));

  MovieInfo everyPlane = movie->info();
  everyPlane.selection.channel = everyPlane.selection.slice = std::nullopt;
  QJsonObject record = movieRecord(everyPlane);
  record["filter"] = mask.text();
  stack->begin(oneLine(record));

  // Only the response is wanted, so the threshold lets no maximum through.
  const Settings settings{.maxima = {.lag = 0, .mask = mask, .threshold = std::numeric_limits<double>::max()}};
  engine.open(planes);
  RunReport report = engine.run(settings, std::nullopt, {stack.get()}, control);
  stack->finish();
  throwIfCancelled(control.stop);
  files.commit();

  report.frames = {0, planes->timePoints()};
  report.notes = planes->notes() + report.notes;
  report.timing.total = clock.milliseconds();
  return report;
}

void saveSample(const Movie& movie, const QString& output, const RunControl& control, Replace replace) {
  requireTiffPath(output);
  OutputSet files({}, replace);
  TiffLayout layout = layoutLike(movie, movie.frameCount());
  layout.isCompressed = false;
  TiffWriter writer(files.add(output), layout, oneLine(movieRecord(movie.info())));

  const int step = 16 * coreCount();
  for (int first = 0; first < layout.frames; first += step) {
    throwIfCancelled(control.stop);
    const MemorySource batch(movie, {first, std::min(step, layout.frames - first)});
    for (int i = 0; i < batch.frameCount(); ++i) batch.read(i, writer.nextPage());
    if (control.progress) control.progress(first + batch.frameCount(), layout.frames);
  }
  writer.finish();
  files.commit();
}

}  // namespace framepeak
