#include "core/output/writers/sum_picture.h"

#include <QJsonDocument>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/backends/host_backend.h"
#include "core/model/summed_map.h"
#include "core/output/export_record.h"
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
  for (int y = 0; y < sum.height; ++y) {
    std::ranges::transform(
        sum.counts.subspan(std::size_t{1} * y * sum.width, sum.width), picture.row(y), [white](std::uint32_t count) {
          return static_cast<std::uint8_t>(count == 0 ? 0
                                                      : kDimmest + (255 - kDimmest) * std::min(count, white) / white);
        });
  }
  return picture;
}

void requireRoom(FrameShape shape, int zoom) {
  // The compressor counts a picture's bytes in 32 bits. While it is saved, each pixel is held as a count and a float.
  constexpr std::uint64_t kMostPixels = UINT32_MAX / sizeof(float);
  const std::uint64_t room = std::min(kMostPixels, hostMemoryBytes() / 2 / (sizeof(std::uint32_t) + sizeof(float)));
  const auto most = static_cast<int>(std::sqrt(static_cast<double>(room) / static_cast<double>(shape.pixels())));
  if (zoom <= most || zoom > SummedMap::kMaxZoom) return;
  throw Error(Text::tr("With a zoom of %1, the sum would be too large to hold; the most for this movie is %2.")
                  .arg(zoom)
                  .arg(most),
              Error::Kind::Usage);
}

class SumSink final : public FileSink {
 public:
  explicit SumSink(const SinkOrder& order)
      : file_(order.files.add(order.path)), map_(order.shape, order.zoom), picture_{map_.width(),
                                                                                    map_.height(),
                                                                                    map_.counts(),
                                                                                    order.zoom,
                                                                                    order.units.pixelSizeNm,
                                                                                    order.units.pixelHeightNm} {}

  [[nodiscard]] Extras needs() const override { return map_.needs(); }
  void begin(const QByteArray& record) override { record_ = QJsonDocument::fromJson(record).object(); }
  void take(const FrameResult& result) override { map_.take(result); }
  void finish() override { writeSum(file_, picture_, oneLine(sumRecord(record_, map_.zoom()))); }

 private:
  OutputFile& file_;
  SummedMap map_;
  SumPicture picture_;
  QJsonObject record_;
};

}  // namespace

void writeSum(OutputFile& file, const SumPicture& sum, const QByteArray& record) {
  if (isPngPath(file.path())) {
    file.write(encodePng(drawCounts(sum), record));
    return;
  }
  TiffLayout layout{.width = sum.width, .height = sum.height};
  if (sum.pixelSizeNm) layout.pixelSizeNm = *sum.pixelSizeNm / sum.zoom;
  if (sum.pixelHeightNm) layout.pixelHeightNm = *sum.pixelHeightNm / sum.zoom;
  TiffWriter writer(file, layout, record);
  std::ranges::copy(sum.counts, writer.nextFloatPage());
  writer.finish();
}

std::unique_ptr<FileSink> sumSink(const SinkOrder& order) {
  requireRoom(order.shape, order.zoom);
  return std::make_unique<SumSink>(order);
}

}  // namespace framepeak
