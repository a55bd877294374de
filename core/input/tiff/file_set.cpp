#include "core/input/tiff/file_set.h"

#include <tiff.h>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

/// Anything coarser is a printer's or a screen's resolution, which programs write by default.
constexpr double kLargestMicroscopePixelNm = 20'000;
/// Anything finer is what Micro-Manager writes for a camera without a calibration: the largest resolution there is.
constexpr double kSmallestMicroscopePixelNm = 0.01;

std::vector<std::uint32_t> paletteOf(OpenedFile& file) {
  if (file.index.format.type.bits > 16) return {};
  const std::size_t colours = std::size_t{1} << file.index.format.type.bits;
  std::vector<std::uint64_t> map;
  file.tags.numbers(file.first, TIFFTAG_COLORMAP, 3 * colours, map);
  if (map.size() < 3 * colours) return {};
  std::vector<std::uint32_t> palette(colours);
  for (std::size_t i = 0; i < map.size(); ++i) palette[i % colours] = palette[i % colours] << 8 | (map[i] >> 8 & 0xFF);
  return palette;
}

/// What the standard tags say. A dialect may know better.
MovieInfo standardInfo(OpenedFile& file) {
  MovieInfo info;
  info.format = "TIFF";
  const int samples = file.index.format.samples;
  const std::uint64_t photometric =
      file.tags.number(file.first, TIFFTAG_PHOTOMETRIC, samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  info.isColour = samples >= 3 && (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR);
  info.minIsWhite = photometric == PHOTOMETRIC_MINISWHITE;
  if (photometric == PHOTOMETRIC_PALETTE) info.palette = paletteOf(file);

  const std::uint64_t unit = file.tags.number(file.first, TIFFTAG_RESOLUTIONUNIT);
  const char* unitName = unit == RESUNIT_CENTIMETER ? "cm" : unit == RESUNIT_INCH ? "in" : "";
  const auto width = nanometres(unitsPerPixel(file, TIFFTAG_XRESOLUTION), unitName);
  if (width && *width >= kSmallestMicroscopePixelNm && *width <= kLargestMicroscopePixelNm) {
    setPixelSize(info, width, nanometres(unitsPerPixel(file, TIFFTAG_YRESOLUTION), unitName));
  }
  return info;
}

}  // namespace

void FileSet::fill(OpenedFile& file, Grid grid) {
  checkPageCount(file.index.path, grid.sizes.product());
  const auto places = static_cast<int>(grid.sizes.product());
  int pages = static_cast<int>(file.index.pages.size());
  const auto note = [&](const QString& text) {
    info.notes << text.arg(file.name(), QString::number(places), QString::number(pages));
  };
  const int placesAtOneTime = places / grid.sizes[Axis::Time];
  isLabelled = isLabelled || placesAtOneTime > 1;

  if (pages < places && (file.index.end == FileIndex::End::LastPage || file.index.end == FileIndex::End::CutOff)) {
    note(Text::tr("The header of %1 claims %2 pages, but the file holds %3; those are read."));
  } else if (pages > places) {
    const auto time = std::find(grid.order.begin(), grid.order.end(), Axis::Time);
    const bool timeIsSlowest =
        std::all_of(time + 1, grid.order.end(), [&](Axis axis) { return grid.sizes[axis] == 1; });
    if (timeIsSlowest || grid.sizes[Axis::Time] == 1) {
      if (placesAtOneTime > 1)
        note(Text::tr("The header of %1 labels %2 of its %3 pages; the rest are taken to go on alike."));
      std::rotate(time, time + 1, grid.order.end());
      grid.sizes[Axis::Time] = (pages + placesAtOneTime - 1) / placesAtOneTime;
    } else {
      note(Text::tr("The header of %1 labels %2 of its %3 pages; the rest are left out."));
      pages = places;
    }
  }
  sizes = grid.sizes;
  runs = {{0, 0, pages, {}, grid}};
  files.push_back(std::move(file.index));
}

void FileSet::relabelAsTime(Axis axis) {
  std::swap(sizes[axis], sizes[Axis::Time]);
  if (axis == Axis::Channel) channelNames.clear();
  for (PageRun& run : runs) {
    std::swap(run.start[axis], run.start[Axis::Time]);
    std::swap(run.grid.sizes[axis], run.grid.sizes[Axis::Time]);
    for (Axis& each : run.grid.order) each = each == axis ? Axis::Time : each == Axis::Time ? axis : each;
  }
}

FileSet openFileSet(const QString& path, const IndexLimits& limits) {
  OpenedFile file(path, limits);
  FileSet set;
  set.info = standardInfo(file);
  // Programs copy the descriptions of the files they load, so the labels that are hardest to inherit come first.
  const bool labelled = readMetaMorph(file, set) || readMetaSeries(file, set) || readLsm(file, set) ||
                        readFluoView(file, set) || readMicroManager(file, set, limits) || readOme(file, set, limits) ||
                        readImageJ(file, set) || readTifffile(file, set) || readScanImage(file, set);
  if (!labelled) readUnlabelled(file, set);
  takeAndorSolisCalibration(file, set.info);
  takeNanoimagerCalibration(file, set.info);
  takeMicroManagerCalibration(file, set);
  for (const FileIndex& index : set.files) {
    if (const QString note = index.note(); !note.isEmpty()) set.info.notes << note;
  }
  return set;
}

}  // namespace framepeak::tiff
