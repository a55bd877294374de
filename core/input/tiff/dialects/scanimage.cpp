// ScanImage lists its settings as MATLAB assignments, in the description or, since 2016, in the Software tag.
// Pages run through the saved channels first, then the frames at one depth, then the depths. A fast volume scan ends
// with frames taken while the focus flies back. A new file starts after a set number of frames, even inside a volume.

#include <tiff.h>

#include <cmath>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

/// Each version has its own prefixes, so keys are told by how they end.
class ScanSettings {
 public:
  explicit ScanSettings(const QByteArray& text) : values_(keysAndValues(text)) {}

  /// The value of the first of `endings` that has one.
  [[nodiscard]] QByteArray text(std::initializer_list<const char*> endings) const {
    for (const char* ending : endings) {
      for (auto value = values_.begin(); value != values_.end(); ++value) {
        if (value.key().endsWith(ending) && *value != "[]") return *value;
      }
    }
    return {};
  }
  /// 0 if it is missing or infinite.
  [[nodiscard]] int count(std::initializer_list<const char*> endings) const {
    const double value = text(endings).toDouble();
    return std::isfinite(value) && value >= 1 ? axisSize(value) : 0;
  }
  [[nodiscard]] bool isOn(std::initializer_list<const char*> endings) const {
    return text(endings) == "true" || text(endings) == "1";
  }
  [[nodiscard]] int slices() const {
    return count({".actualNumSlices", ".numSlices", ".stackNumSlices", ".numberOfZSlices"});
  }
  [[nodiscard]] int averaged() const { return std::max(1, count({".logAverageFactor", ".acqNumAveragedFrames"})); }
  [[nodiscard]] int channels() const {
    const QByteArray saved = text({".channelSave", ".channelsSave"}).replace(';', ' ').replace(',', ' ').simplified();
    return axisSize(saved.isEmpty() ? count({".numberOfChannelsSave"}) : static_cast<double>(saved.count(' ') + 1));
  }

 private:
  QMap<QByteArray, QByteArray> values_;
};

/// The frames that are saved for one volume.
struct Volume {
  int slices = 1;
  int framesAtDepth = 1;
  int flyback = 0;

  [[nodiscard]] std::int64_t frames() const { return std::int64_t{slices} * framesAtDepth + flyback; }
};

Volume fastVolume(const ScanSettings& settings) {
  const int withFlyback = settings.count({".numFramesPerVolumeWithFlyback", ".hFastZ.numFramesPerVolume"});
  int imaged = settings.count({".hStackManager.numFramesPerVolume"});
  Volume volume;
  if (withFlyback > 0 && imaged > 0) {
    volume.flyback = std::max(0, withFlyback - imaged);
  } else if (settings.isOn({".discardFlybackFrames", ".fastZDiscardFlybackFrames"})) {
    volume.flyback = settings.count({".numDiscardFlybackFrames", ".fastZNumDiscardFrames"});
  }
  const int stated = std::max(1, settings.slices());
  if (imaged == 0) imaged = withFlyback > volume.flyback ? withFlyback - volume.flyback : stated;
  const bool repeats = imaged == std::int64_t{stated} * settings.count({".framesPerSlice"});
  volume.slices = repeats ? stated : imaged;
  volume.framesAtDepth = std::max(1, imaged / volume.slices / settings.averaged());
  return volume;
}

/// Nothing if there are slices, but no word on which page is which.
std::optional<Volume> volumeOf(const ScanSettings& settings) {
  if (settings.text({".hStackManager.enable"}) == "false") return Volume{};
  if (settings.isOn({".hFastZ.enable", ".fastZActive"})) return fastVolume(settings);
  if (settings.slices() <= 1) return Volume{};
  const int framesAtDepth = settings.count({".framesPerSlice"}) / settings.averaged();
  if (framesAtDepth == 0) return {};
  return Volume{settings.slices(), framesAtDepth};
}

/// How many frames of the acquisition were saved in earlier files.
int framesBefore(OpenedFile& file, const ScanSettings& settings) {
  const auto values = keysAndValues(descriptionOf(file));
  const int number = axisSize(values.value("frameNumberAcquisition", values.value("frameNumbers")).toDouble());
  return (number - 1) / settings.averaged();
}

std::optional<double> momentOf(OpenedFile& file, const Directory& page) {
  const auto values = keysAndValues(file.tags.text(page, TIFFTAG_IMAGEDESCRIPTION, kShortTextBytes));
  const QByteArray stamp = values.value("frameTimestamps_sec", values.value("Frame Timestamp(s)"));
  return stamp.isEmpty() ? std::nullopt : std::optional(stamp.toDouble() * 1000);
}

void layOutVolumes(OpenedFile& file, FileSet& set, const Volume& volume, Grid grid, int before) {
  const int channels = grid.sizes[Axis::Channel];
  const auto pages = static_cast<int>(file.index.pages.size());
  for (int page = 0; page < pages; page += channels) {
    const auto slice = static_cast<int>((before + page / channels) % volume.frames() / volume.framesAtDepth);
    if (slice >= volume.slices) continue;
    PageRun run{0, page, std::min(channels, pages - page), {}, grid};
    run.start[Axis::Slice] = slice;
    run.grid.sizes[Axis::Slice] = volume.slices;
    set.runs.push_back(run);
  }
  if (volume.flyback > 0) {
    set.info.notes
        << Text::tr("The frames taken while the focus flew back, %1 in each volume, are left out.").arg(volume.flyback);
  }
  if (volume.framesAtDepth > 1 && (before + pages / channels) > volume.frames()) {
    set.info.notes << Text::tr("Each visit to a slice took %1 frames; the visits are joined, without the time between.")
                          .arg(volume.framesAtDepth);
  }
  set.sizes = grid.sizes;
  set.sizes[Axis::Slice] = volume.slices;
  set.timeIsOrder = true;
  set.files.push_back(std::move(file.index));
}

}  // namespace

bool readScanImage(OpenedFile& file, FileSet& set) {
  QByteArray text = file.tags.text(file.first, TIFFTAG_SOFTWARE, kShortTextBytes);
  if (!text.startsWith("SI.")) text = descriptionOf(file);
  if (!text.contains("SI.h") && !text.contains("scanimage.SI") && !text.contains("state.acq.")) return false;

  const ScanSettings settings(text);
  const int before = framesBefore(file, settings);
  const std::int64_t pages = std::ssize(file.index.pages);
  Grid grid;
  grid.sizes[Axis::Channel] = settings.channels();
  const std::optional<Volume> known = volumeOf(settings);
  const Volume volume = known.value_or(Volume{});
  if (!known) {
    set.info.notes << Text::tr(
                          "%1 was recorded with %2 slices set, but does not say which page is which; its pages "
                          "are taken for time points.")
                          .arg(file.name(), QString::number(settings.slices()));
  }
  checkPageCount(file.index.path, static_cast<double>(volume.frames()) * settings.channels());

  const std::int64_t framesBetween = volume.framesAtDepth > 1 ? 1 : volume.frames();
  const double period = settings.text({".scanFramePeriod"}).toDouble() * settings.averaged();
  set.info.frameIntervalSeconds = seconds(period * static_cast<double>(framesBetween), "s");
  set.info.format = "ScanImage TIFF";
  set.isLabelled = true;
  set.continuesEarlierFile = before > 0;
  if (volume.frames() > 1) {
    layOutVolumes(file, set, volume, grid, before);
  } else {
    grid.sizes[Axis::Time] = axisSize(static_cast<double>(pages) / grid.sizes.product());
    set.fill(file, grid);
  }
  // The time between visits to a slice is not that between its frames.
  if (volume.framesAtDepth == 1 || volume.slices == 1)
    stampPages(file, set, [&](const Directory& page) { return momentOf(file, page); });
  // Channels and fast volumes are real ones here, even if only one time point was recorded.
  const bool isOneSlowStack = !settings.isOn({".hFastZ.enable", ".fastZActive"}) && before == 0 &&
                              pages == volume.slices && volume.framesAtDepth == 1;
  if (!isOneSlowStack) set.sizes[Axis::Time] = std::max(set.sizes[Axis::Time], 2);
  return true;
}

}  // namespace framepeak::tiff
