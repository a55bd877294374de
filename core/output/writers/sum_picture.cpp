#include "core/output/writers/sum_picture.h"

#include <algorithm>
#include <iterator>

#include "core/output/writers/pictures.h"
#include "core/output/writers/png_writer.h"
#include "core/output/writers/tiff_writer.h"

namespace framepeak {
namespace {

/// The count that only one lit pixel in a hundred exceeds, so that a few hot pixels cannot darken the rest.
std::uint32_t whiteLevel(std::span<const std::uint32_t> counts) {
  std::vector<std::uint32_t> lit;
  std::ranges::copy_if(counts, std::back_inserter(lit), [](std::uint32_t count) { return count > 0; });
  if (lit.empty()) return 1;
  const auto level = lit.begin() + std::ssize(lit) * 99 / 100;
  std::nth_element(lit.begin(), level, lit.end());
  return *level;
}

GreyPicture drawCounts(const SumPicture& sum) {
  constexpr std::uint64_t kDimmest = 48;  // A single maximum still shows.
  const std::uint32_t white = whiteLevel(sum.counts);
  GreyPicture picture{sum.width, sum.height};
  std::ranges::transform(sum.counts, picture.pixels.begin(), [white](std::uint32_t count) {
    return static_cast<std::uint8_t>(count == 0 ? 0 : kDimmest + (255 - kDimmest) * std::min(count, white) / white);
  });
  return picture;
}

}  // namespace

void writeSum(OutputFile& file, const SumPicture& sum, const QByteArray& record) {
  if (isPngPath(file.path())) {
    file.write(encodePng(drawCounts(sum), record));
    return;
  }
  TiffLayout layout{.width = sum.width, .height = sum.height};
  if (sum.pixelSizeNm) layout.pixelSizeNm = *sum.pixelSizeNm / sum.zoom;
  TiffWriter writer(file, layout, record);
  std::ranges::copy(sum.counts, writer.nextFloatPage());
  writer.finish();
}

}  // namespace framepeak
