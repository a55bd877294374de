// A Zeiss LSM file keeps its sizes in a record at fixed offsets, and its channels as the samples of each page.

#include <bit>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint16_t kLsmTag = 34412;

enum Field { RecordBytes = 4, Slices = 16, Times = 24, PixelMetres = 40, Interval = 112, Positions = 264, Tiles = 268 };

/// Offsets have 32 bits and start again from 0 every 4 GiB, while the pages themselves always lie in order.
void unwrapOffsets(Stack& stack) {
  constexpr std::uint64_t kWrap = std::uint64_t{1} << 32;
  if (stack.stamp.size <= kWrap) return;
  std::uint64_t previous = 0;
  for (std::size_t i = 0; i < stack.pages.size(); ++i) {
    Page& page = stack.pages[i];
    if (page.storage == Page::Storage::Encoded) {
      throw Error(Text::tr("Cannot read %1: convert this LSM file above 4 GB to OME-TIFF first.").arg(stack.path));
    }
    while (page.offset < previous) page.offset += kWrap;
    previous = page.offset;
    if (page.offset + page.bytes(stack.format) > stack.stamp.size) {
      stack.pages.resize(i);
      stack.end = Stack::End::CutOff;
    }
  }
}

}  // namespace

bool readLsm(StackFile& file, Part& part) {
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
  part.info.format = "Zeiss LSM";
  part.info.isColour = false;
  part.info.pixelSizeNm = nanometres(std::bit_cast<double>(number(PixelMetres, 8)), "m");
  part.info.frameIntervalSeconds = seconds(std::bit_cast<double>(number(Interval, 8)), "s");
  part.isLabelled = true;
  unwrapOffsets(file.stack);
  part.fill(file, grid);
  return true;
}

}  // namespace framepeak::tiff
