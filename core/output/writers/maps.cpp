#include <algorithm>
#include <bit>

#include "core/base/parallel.h"
#include "core/output/writers/deflate.h"
#include "core/output/writers/pictures.h"
#include "core/output/writers/png_writer.h"
#include "core/output/writers/tiff_writer.h"

namespace framepeak {
namespace {

/// Gathers the points of many frames, so that all cores can turn them into pictures at once.
class MapSink : public FileSink {
 public:
  /// `bytesEach` is about the memory that a frame takes while its batch is written, beyond its points.
  explicit MapSink(std::size_t bytesEach) : bytesEach_(bytesEach) {}

  void take(const FrameResult& result) final {
    constexpr std::size_t kBatchBytes = 8 << 20;
    batch_.push_back({result.frame,
                      result.value,
                      {result.maxima.begin(), result.maxima.end()},
                      {result.events.begin(), result.events.end()}});
    batchBytes_ += bytesEach_ + result.maxima.size_bytes() + result.events.size_bytes();
    if (batchBytes_ >= kBatchBytes || std::ssize(batch_) >= 64 * coreCount()) writeBatch();
  }

 protected:
  struct Map {
    int frame;
    ResponseScale value;
    std::vector<Maximum> maxima;
    std::vector<Event> events;

    [[nodiscard]] Points points() const { return {maxima, {}, value, events}; }
  };

  virtual void write(std::span<const Map> maps) = 0;
  void writeBatch() {
    write(batch_);
    batch_.clear();
    batchBytes_ = 0;
  }

 private:
  std::size_t bytesEach_;
  std::vector<Map> batch_;
  std::size_t batchBytes_ = 0;
};

class MapStack final : public MapSink {
 public:
  MapStack(OutputFile& file, TiffLayout layout)
      : MapSink(layout.rowBytes() * layout.height / 500), layout_(std::move(layout)), file_(file) {}

  void begin(const QByteArray& record) override { writer_.emplace(file_, layout_, record); }
  void finish() override {
    writeBatch();
    writer_->finish();
  }

 private:
  void write(std::span<const Map> maps) override {
    const int perPage = layout_.stripsPerPage();
    writer_->addStrips(static_cast<int>(maps.size()) * perPage,
                       [&](int index) { return encodeStrip(maps[index / perPage], index % perPage); });
  }

  [[nodiscard]] QByteArray encodeStrip(const Map& map, int strip) const {
    const int top = strip * layout_.rowsPerStrip();
    const int bottom = std::min(top + layout_.rowsPerStrip(), layout_.height);
    std::vector<NonzeroByte> nonzero;
    for (const FoundPoint point : map.points().inRows(top, bottom)) {
      auto offset = static_cast<std::uint32_t>((point.y - top) * layout_.rowBytes() + point.x * sizeof(float));
      for (auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(point.value)); bits != 0; bits >>= 8, ++offset) {
        if ((bits & 0xFF) != 0) nonzero.push_back({offset, static_cast<std::uint8_t>(bits)});
      }
    }
    return deflateSparse((bottom - top) * layout_.rowBytes(), nonzero);
  }

  TiffLayout layout_;
  OutputFile& file_;
  std::optional<TiffWriter> writer_;
};

class MapSeries final : public MapSink {
 public:
  MapSeries(NumberedOutput& files, FrameShape shape) : MapSink(shape.pixels() / 8), files_(files), shape_(shape) {}

  void begin(const QByteArray& record) override { record_ = record; }
  void finish() override { writeBatch(); }

 private:
  static constexpr std::uint8_t kWhite = 255;
  static constexpr std::uint8_t kSurround = 160;

  void write(std::span<const Map> maps) override {
    parallelFor(static_cast<int>(maps.size()), [&](int i) { files_.write(maps[i].frame, encode(maps[i].points())); });
  }

  [[nodiscard]] QByteArray encode(const Points& points) const {
    // A viewer shrinks a large picture to fit the screen, and single pixels would fade. They get a grey surround.
    if (const int reach = std::max(shape_.width, shape_.height) / 1000; reach > 0) {
      return encodePng(drawWithSurround(points, reach), record_);
    }
    std::vector<NonzeroByte> white;
    for (const FoundPoint point : points) {
      white.push_back({static_cast<std::uint32_t>(GreyPicture::offsetOf(shape_.width, point.x, point.y)), kWhite});
    }
    return encodePng(shape_.width, shape_.height, deflateSparse(shape_.pixels() + shape_.height, white), record_);
  }

  [[nodiscard]] GreyPicture drawWithSurround(const Points& points, int reach) const {
    GreyPicture picture{shape_.width, shape_.height};
    for (const FoundPoint point : points) {
      const int left = std::max(point.x - reach, 0);
      const int right = std::min(point.x + reach + 1, shape_.width);
      for (int y = std::max(point.y - reach, 0); y < std::min(point.y + reach + 1, shape_.height); ++y) {
        std::fill(picture.row(y) + left, picture.row(y) + right, kSurround);
      }
    }
    for (const FoundPoint point : points) picture.row(point.y)[point.x] = kWhite;
    return picture;
  }

  NumberedOutput& files_;
  FrameShape shape_;
  QByteArray record_;
};

}  // namespace

std::unique_ptr<FileSink> mapStack(OutputFile& file, const TiffLayout& layout) {
  return std::make_unique<MapStack>(file, layout);
}

std::unique_ptr<FileSink> mapSeries(NumberedOutput& files, FrameShape shape) {
  return std::make_unique<MapSeries>(files, shape);
}

}  // namespace framepeak
