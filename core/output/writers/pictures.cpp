#include "core/output/writers/pictures.h"

#include "core/output/writers/stored_samples.h"
#include "core/output/writers/tiff_writer.h"

namespace framepeak {
namespace {

class ResponseStack final : public FileSink {
 public:
  ResponseStack(OutputFile& file, TiffLayout layout) : layout_(std::move(layout)), file_(file) {}

  [[nodiscard]] Extras needs() const override { return {.response = true}; }
  void begin(const QByteArray& record) override { writer_.emplace(file_, layout_, record); }
  void take(const FrameResult& result) override {
    if (sample_ == 0) page_ = writer_->nextPage();
    storeSamples(result, layout_, sample_, page_);
    sample_ = (sample_ + 1) % layout_.samplesPerPixel;
  }
  void finish() override { writer_->finish(); }

 private:
  TiffLayout layout_;
  OutputFile& file_;
  std::optional<TiffWriter> writer_;
  std::span<std::byte> page_;
  int sample_ = 0;
};

}  // namespace

TiffLayout stackLayout(const SinkOrder& order) {
  return {.width = order.shape.width,
          .height = order.shape.height,
          .frames = order.frames.count,
          .pixelSizeNm = order.units.pixelSizeNm,
          .pixelHeightNm = order.units.pixelHeightNm,
          .frameIntervalSeconds = order.units.frameIntervalSeconds};
}

std::unique_ptr<FileSink> responseStack(OutputFile& file, const TiffLayout& layout) {
  return std::make_unique<ResponseStack>(file, layout);
}

}  // namespace framepeak
