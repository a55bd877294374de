#include "core/engine/trace.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace framepeak {
namespace {

/// Values that are not finite are left out.
double meanOf(const std::byte* frame, FrameShape shape, Region area) {
  return visitSampleType(shape.type, [&](auto sample) {
    double sum = 0;
    double count = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        std::memcpy(&sample, frame + (static_cast<std::size_t>(y) * shape.width + x) * sizeof sample, sizeof sample);
        if (!std::isfinite(static_cast<double>(sample))) continue;
        sum += sample;
        ++count;
      }
    }
    return count > 0 ? sum / count : NAN;
  });
}

}  // namespace

std::vector<double> traceOf(const FrameSource& movie, Region area, const RunControl& control) {
  constexpr int kFramesBetweenReports = 256;
  const FrameShape shape = movie.shape();
  const int frames = movie.frameCount();
  const std::span<const std::byte> inMemory = movie.inMemory();
  std::vector<double> means(frames);
  std::vector<Frame> rooms(inMemory.empty() ? coreCount() : 0, Frame(shape));
  for (int first = 0; first < frames; first += kFramesBetweenReports) {
    const FrameRange batch{first, std::min(kFramesBetweenReports, frames - first)};
    parallelFor(coreCount(), [&](int share) {
      const FrameRange mine = batch.share(share, coreCount());
      for (int i = mine.first; i < mine.end(); ++i) {
        throwIfCancelled(control.stop);
        if (inMemory.empty()) movie.read(i, rooms[share].bytes);
        means[i] = meanOf(inMemory.empty() ? rooms[share].bytes.data() : &inMemory[i * shape.bytes()], shape, area);
      }
    });
    if (control.progress) control.progress(batch.end(), frames);
  }
  return means;
}

}  // namespace framepeak
