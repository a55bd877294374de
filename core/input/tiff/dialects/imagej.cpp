// ImageJ describes a stack in lines such as `images=200`, `channels=2` and `frames=100`.

#include <tiff.h>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

constexpr double kFinestLightPixelNm = 10;

void takeCalibration(OpenedFile& file, const QMap<QByteArray, QByteArray>& values, MovieInfo& info) {
  const QByteArray unit = values.value("unit");
  const auto width = nanometres(unitsPerPixel(file, TIFFTAG_XRESOLUTION), unitFrom(unit));
  // Micro-Manager and others count pixels a centimetre, as their tags say, and `unit` is then only the one to show.
  const bool tagsNameUnit = file.tags.number(file.first, TIFFTAG_RESOLUTIONUNIT) > RESUNIT_NONE;
  if (!tagsNameUnit || width >= kFinestLightPixelNm) {
    setPixelSize(info, width,
                 nanometres(unitsPerPixel(file, TIFFTAG_YRESOLUTION), unitFrom(values.value("yunit", unit))));
  }
  info.frameIntervalSeconds = seconds(values.value("finterval").toDouble(), unitFrom(values.value("tunit", "s")));
}

}  // namespace

bool readImageJ(OpenedFile& file, FileSet& set) {
  if (!descriptionStartsWith(file, "ImageJ=") && !descriptionStartsWith(file, "SCIFIO=")) return false;
  const auto values = keysAndValues(descriptionOf(file));
  const auto size = [&](const char* key) { return axisSize(values.value(key).toDouble()); };
  checkPageCount(file.index.path, values.value("images").toDouble());

  Grid grid;
  grid.setOrder(values.value("order").toUpper().toStdString());
  Coordinates& sizes = grid.sizes;
  sizes[Axis::Channel] = size("channels");
  sizes[Axis::Slice] = size("slices");
  sizes[Axis::Time] = size("frames");
  checkPageCount(file.index.path, sizes.product());
  file.extendTo(values.contains("images") ? size("images") : axisSize(sizes.product()));

  // Bio-Formats counts the samples of a colour page as channels.
  const int samples = file.index.format.samples;
  if (sizes[Axis::Channel] == samples && sizes.product() == 1.0 * samples * file.index.pages.size()) {
    sizes[Axis::Channel] = 1;
  }
  set.isLabelled = sizes[Axis::Time] > 1;
  // ImageJ calls the pages of any plain stack slices. Only a hyperstack or a spacing shows that depth is meant.
  if (sizes.soleAxis() == Axis::Slice && !values.contains("hyperstack") && !values.contains("spacing")) {
    std::swap(sizes[Axis::Slice], sizes[Axis::Time]);
  }
  if (sizes.product() == 1 || sizes.soleAxis() == Axis::Time) {
    sizes[Axis::Time] = std::max(sizes[Axis::Time], size("images") / (samples == size("channels") ? samples : 1));
  }

  const bool isHyperstack = sizes.product() > 1 && !sizes.soleAxis();
  set.info.format = isHyperstack ? "ImageJ hyperstack" : "ImageJ stack";
  takeCalibration(file, values, set.info);
  set.fill(file, grid);
  return true;
}

}  // namespace framepeak::tiff
