// ONI's Nanoimager describes a movie in JSON: {"Exposure_ms": 30, "FramesPerSecond": 33.3, "PixelSize_um": 0.117}.
// Its positions and slices are files of their own, named as in cells_posXY0_channels_t0_posZ0.tif.

#include <QJsonDocument>
#include <QJsonObject>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {

void takeNanoimagerCalibration(OpenedFile& file, MovieInfo& info) {
  if (!descriptionStartsWith(file, "{")) return;
  const QJsonObject header = QJsonDocument::fromJson(descriptionOf(file)).object();
  if (!header.contains("PixelSize_um")) return;
  setPixelSize(info, nanometres(header["PixelSize_um"].toDouble(), "um"), {});
  // The exposure is no interval: the camera may rest between frames.
  if (const double rate = header["FramesPerSecond"].toDouble(); rate > 0)
    info.frameIntervalSeconds = seconds(1 / rate, "s");
}

}  // namespace framepeak::tiff
