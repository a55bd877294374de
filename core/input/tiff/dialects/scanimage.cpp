// ScanImage lists its settings as MATLAB assignments, in the description or, since 2016, in the Software tag.
// Pages run through the saved channels first, then through the planes of a fast volume scan.

#include <tiff.h>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {

bool readScanImage(StackFile& file, Part& part) {
  QByteArray text = file.tags.text(file.first, TIFFTAG_SOFTWARE, kShortTextBytes);
  if (!text.startsWith("SI.")) text = descriptionOf(file);
  if (!text.contains("SI.h") && !text.contains("scanimage.SI") && !text.contains("state.acq.")) return false;

  // Each version has its own prefixes, so keys are told by how they end.
  const auto values = keysAndValues(text);
  const auto setting = [&](std::initializer_list<const char*> endings) {
    for (const char* ending : endings) {
      for (auto value = values.begin(); value != values.end(); ++value) {
        if (value.key().endsWith(ending) && *value != "[]") return *value;
      }
    }
    return QByteArray();
  };
  const auto isOn = [](const QByteArray& value) { return value == "true" || value == "1"; };

  Grid grid;
  const QByteArray saved = setting({".channelSave", ".channelsSave"}).replace(';', ' ').replace(',', ' ').simplified();
  grid.sizes[Axis::Channel] = axisSize(saved.isEmpty() ? setting({".numberOfChannelsSave"}).toDouble()
                                                       : static_cast<double>(saved.count(' ') + 1));
  const int slices = axisSize(setting({".numFramesPerVolumeWithFlyback", ".numFramesPerVolume", ".actualNumSlices",
                                       ".numSlices", ".stackNumSlices", ".numberOfZSlices"})
                                  .toDouble());
  if (isOn(setting({".hFastZ.enable", ".fastZActive"}))) {
    grid.sizes[Axis::Slice] = slices;
  } else if (slices > 1 && setting({".hStackManager.enable"}) != "false") {
    part.info.notes << Text::tr(
                           "%1 was recorded with %2 slices set, but does not say which page is which; its pages "
                           "are taken for time points.")
                           .arg(file.name(), QString::number(slices));
  }
  grid.sizes[Axis::Time] = axisSize(static_cast<double>(file.stack.pages.size()) / grid.sizes.product());

  const double period = setting({".scanFramePeriod"}).toDouble() * grid.sizes[Axis::Slice];
  const int averaged = axisSize(setting({".logAverageFactor", ".acqNumAveragedFrames"}).toDouble());
  part.info.frameIntervalSeconds = seconds(period * averaged, "s");
  part.info.format = "ScanImage TIFF";
  part.isLabelled = true;
  part.fill(file, grid);
  // Channels are real ones here, even if only one time point was recorded.
  part.sizes[Axis::Time] = std::max(part.sizes[Axis::Time], 2);
  return true;
}

}  // namespace framepeak::tiff
