#include "core/engine/preview.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace framepeak {
namespace {

class PreviewSink final : public Sink {
 public:
  PreviewSink(Preview& preview, bool molecules) : preview_(preview), molecules_(molecules) {}

  [[nodiscard]] Extras needs() const override { return {.offsets = molecules_, .response = true}; }
  void take(const FrameResult& result) override {
    preview_.maxima.assign(result.maxima.begin(), result.maxima.end());
    preview_.offsets.assign(result.offsets.begin(), result.offsets.end());
    preview_.events.assign(result.events.begin(), result.events.end());
    preview_.value = result.value;
    preview_.response.resize(result.response.size());
    result.value.convert(result.response, preview_.response);
  }

 private:
  Preview& preview_;
  bool molecules_;
};

}  // namespace

Preview makePreview(Engine& engine, const Settings& settings, int frame, Preview spare, const std::stop_token& stop) {
  const FrameSource& source = engine.source();
  const int lag = settings.fittedTo(source.shape(), source.frameCount()).lag;
  Preview preview = std::move(spare);
  preview.frame = std::clamp(frame, 0, source.frameCount() - lag - 1);
  if (lag == 0) preview.partner = {};
  parallelFor(lag == 0 ? 1 : 2, [&](int i) {
    Frame& picture = i == 0 ? preview.original : preview.partner;
    if (picture.shape != source.shape()) picture = Frame(source.shape());
    source.read(preview.frame + i * lag, picture.bytes);
  });
  Settings inPlace = settings;
  inPlace.drift = false;  // Marks belong where the spots are seen.
  PreviewSink sink(preview, settings.molecules);
  preview.report = engine.run(inPlace, FrameRange{preview.frame, 1}, {&sink}, {stop});
  preview.report.settings.drift = settings.drift;
  return preview;
}

}  // namespace framepeak
