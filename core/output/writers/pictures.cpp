#include "core/output/writers/pictures.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/output/writers/png_writer.h"
#include "core/output/writers/stored_samples.h"
#include "core/output/writers/tiff_writer.h"

namespace framepeak {
namespace {

class StackSink : public FileSink {
 public:
  StackSink(OutputFile& file, TiffLayout layout) : layout_(std::move(layout)), file_(file) {}

  void begin(const QByteArray& record) final { writer_ = std::make_unique<TiffWriter>(file_, layout_, record); }
  void finish() final { writer_->finish(); }

 protected:
  TiffLayout layout_;
  std::unique_ptr<TiffWriter> writer_;

 private:
  OutputFile& file_;
};

class MapStack final : public StackSink {
 public:
  using StackSink::StackSink;

  void take(const FrameResult& result) override {
    float* const page = writer_->nextFloatPage();
    for (const Maximum& maximum : result.maxima) {
      page[std::size_t{maximum.y} * layout_.width + maximum.x] = static_cast<float>(result.value(maximum.sum));
    }
  }
};

class ResponseStack final : public StackSink {
 public:
  using StackSink::StackSink;

  [[nodiscard]] Extras needs() const override { return {.response = true}; }
  void take(const FrameResult& result) override {
    if (sample_ == 0) page_ = writer_->nextPage();
    storeSamples(result, layout_, sample_, page_);
    sample_ = (sample_ + 1) % layout_.samplesPerPixel;
  }

 private:
  std::span<std::byte> page_;
  int sample_ = 0;
};

GreyPicture drawMaxima(std::span<const Maximum> maxima, FrameShape shape) {
  // A viewer shrinks a large picture to fit the screen, and single pixels would fade. They get a grey surround.
  const int reach = std::max(shape.width, shape.height) / 1000;
  constexpr std::uint8_t kSurround = 160;
  GreyPicture picture{shape.width, shape.height};
  for (const Maximum& maximum : maxima) {
    const int left = std::max(maximum.x - reach, 0);
    const int right = std::min(maximum.x + reach + 1, shape.width);
    for (int y = std::max(maximum.y - reach, 0); y < std::min(maximum.y + reach + 1, shape.height); ++y) {
      std::fill(picture.row(y) + left, picture.row(y) + right, kSurround);
    }
  }
  for (const Maximum& maximum : maxima) picture.row(maximum.y)[maximum.x] = 255;
  return picture;
}

class MapSeries final : public FileSink {
 public:
  MapSeries(NumberedOutput& files, FrameShape shape) : files_(files), shape_(shape) {}

  void begin(const QByteArray& record) override { record_ = record; }
  void take(const FrameResult& result) override {
    batch_.push_back({result.frame, {result.maxima.begin(), result.maxima.end()}});
    batchBytes_ += shape_.pixels() + result.maxima.size_bytes();
    if (batchBytes_ >= kBatchBytes || std::ssize(batch_) >= 16 * coreCount()) writeBatch();
  }
  void finish() override { writeBatch(); }

 private:
  static constexpr std::size_t kBatchBytes = 48 << 20;

  struct Map {
    int frame;
    std::vector<Maximum> maxima;
  };

  void writeBatch() {
    parallelFor(static_cast<int>(batch_.size()), [this](int i) {
      files_.write(batch_[i].frame, encodePng(drawMaxima(batch_[i].maxima, shape_), record_));
    });
    batch_.clear();
    batchBytes_ = 0;
  }

  NumberedOutput& files_;
  FrameShape shape_;
  QByteArray record_;
  std::vector<Map> batch_;
  std::size_t batchBytes_ = 0;
};

}  // namespace

TiffLayout stackLayout(const SinkOrder& order) {
  return {.width = order.shape.width,
          .height = order.shape.height,
          .frames = order.frames.count,
          .pixelSizeNm = order.pixelSizeNm,
          .pixelHeightNm = order.pixelHeightNm,
          .frameIntervalSeconds = order.frameIntervalSeconds};
}

std::unique_ptr<FileSink> mapStack(OutputFile& file, const TiffLayout& layout) {
  return std::make_unique<MapStack>(file, layout);
}

std::unique_ptr<FileSink> responseStack(OutputFile& file, const TiffLayout& layout) {
  return std::make_unique<ResponseStack>(file, layout);
}

std::unique_ptr<FileSink> mapSeries(NumberedOutput& files, FrameShape shape) {
  return std::make_unique<MapSeries>(files, shape);
}

}  // namespace framepeak
