#include "core/engine/preview.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace framepeak {
namespace {

class PreviewSink final : public Sink {
 public:
  explicit PreviewSink(Preview& preview) : preview_(preview) {}

  [[nodiscard]] Extras needs() const override { return {.response = true}; }
  void take(const FrameResult& result) override {
    preview_.maxima.assign(result.maxima.begin(), result.maxima.end());
    preview_.value = result.value;
    preview_.response.resize(result.response.size());
    result.value.convert(result.response, preview_.response);
  }

 private:
  Preview& preview_;
};

class EventSink final : public Sink {
 public:
  EventSink(Region around, std::vector<int>& events) : around_(around), events_(events) {}

  void take(const FrameResult& result) override {
    if (std::ranges::any_of(result.maxima, [this](Maximum found) { return around_.contains(found.x, found.y); })) {
      events_.push_back(result.frame);
    }
  }

 private:
  Region around_;
  std::vector<int>& events_;
};

}  // namespace

Preview makePreview(Engine& engine, const Settings& settings, int frame, Preview spare) {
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
  PreviewSink sink(preview);
  preview.report = engine.run(settings, FrameRange{preview.frame, 1}, {&sink});
  return preview;
}

PixelTrace tracePixel(Engine& engine, const Settings& settings, int x, int y, const RunControl& control) {
  const FrameSource& source = engine.source();
  PixelTrace trace{.brightness = std::vector<float>(source.frameCount())};
  EventSink sink({x - 1, y - 1, 3, 3}, trace.events);
  engine.run(settings, std::nullopt, {&sink}, control);

  const FrameRange all{0, source.frameCount()};
  parallelFor(coreCount(), [&](int share) {
    Frame frame(source.shape());
    const FrameRange frames = all.share(share, coreCount());
    for (int i = frames.first; i < frames.end(); ++i) {
      throwIfCancelled(control.stop);
      source.read(i, frame.bytes);
      trace.brightness[i] = static_cast<float>(frame.at(x, y));
    }
  });
  return trace;
}

}  // namespace framepeak
