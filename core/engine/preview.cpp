#include "core/engine/preview.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace framepeak {
namespace {

class PreviewSink final : public Sink {
 public:
  explicit PreviewSink(Preview& preview) : preview_(preview) {}

  [[nodiscard]] Extras needs() const override { return {.response = true}; }
  void take(const FrameResult& result) override {
    preview_.maxima.assign(result.maxima.begin(), result.maxima.end());
    preview_.events.assign(result.events.begin(), result.events.end());
    preview_.value = result.value;
    preview_.response.resize(result.response.size());
    result.value.convert(result.response, preview_.response);
  }

 private:
  Preview& preview_;
};

}  // namespace

Preview makePreview(Engine& engine, const Settings& settings, int frame, Preview spare, const std::stop_token& stop) {
  const FrameSource& source = engine.source();
  const int lag = settings.fittedTo(source.shape(), source.frameCount()).maxima.lag;
  Preview preview = std::move(spare);
  preview.frame = std::clamp(frame, 0, source.frameCount() - lag - 1);
  if (lag == 0) preview.partner = {};
  parallelFor(lag == 0 ? 1 : 2, [&](int i) {
    Frame& picture = i == 0 ? preview.original : preview.partner;
    if (picture.shape != source.shape()) picture = Frame(source.shape());
    source.read(preview.frame + i * lag, picture.bytes);
  });
  Settings inPlace = settings;
  inPlace.molecules.drift = false;  // Marks belong where the spots are seen.
  PreviewSink sink(preview);
  preview.report = engine.run(inPlace, FrameRange{preview.frame, 1}, {&sink}, {stop});
  preview.report.settings.molecules.drift = settings.findsMolecules() && settings.molecules.drift;
  return preview;
}

}  // namespace framepeak
