// A Zeiss LSM file keeps its sizes in a record at fixed offsets, and its channels as the samples of each page.

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

enum Field {
  RecordBytes = 4,
  Slices = 16,
  Times = 24,
  PixelWidth = 40,
  PixelHeight = 48,
  Interval = 112,
  StampsOffset = 132,
  Positions = 264,
  Tiles = 268
};

}  // namespace

bool readLsm(OpenedFile& file, FileSet& set) {
  const Entry* record = file.first.find(kLsmTag);
  if (!record) return false;
  const auto number = [&](Field field, int bytes) {
    const bool present = file.tags.numberAt(record->offset + RecordBytes) >= static_cast<std::uint64_t>(field) + bytes;
    return present ? file.tags.numberAt(record->offset + field, bytes) : 0;
  };
  const auto size = [&](Field field) { return axisSize(static_cast<double>(number(field, 4))); };

  Grid grid;
  grid.sizes[Axis::Slice] = size(Slices);
  grid.sizes[Axis::Time] = size(Times);
  grid.sizes[Axis::Position] = axisSize(1.0 * size(Positions) * size(Tiles));
  set.info.format = "Zeiss LSM";
  set.info.isColour = false;
  const auto length = [&](Field field) { return nanometres(std::bit_cast<double>(number(field, 8)), "m"); };
  setPixelSize(set.info, length(PixelWidth), length(PixelHeight));
  set.info.frameIntervalSeconds = seconds(std::bit_cast<double>(number(Interval, 8)), "s");
  // The list starts with its size in bytes and its count.
  if (const std::uint64_t list = number(StampsOffset, 4); list != 0) {
    const auto count = std::min<std::uint64_t>(file.tags.numberAt(list + 4), grid.sizes[Axis::Time]);
    for (const int time : spreadBelow(static_cast<int>(count))) {
      set.stamps.push_back({time, 1000 * file.tags.doubleAt(list + 8 + std::uint64_t{8} * time)});
    }
  }
  set.isLabelled = true;
  set.fill(file, grid);
  return true;
}

}  // namespace framepeak::tiff
