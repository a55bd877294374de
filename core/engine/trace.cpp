#include "core/engine/trace.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace framepeak {
namespace {

/// One frame's samples, which it does not own.
struct Samples {
  const std::byte* bytes;
  FrameShape shape;

  /// Calls `visit(x, y, value)` for each one in `area` that is finite.
  void forEachIn(Region area, const auto& visit) const {
    visitSampleType(shape.type, [&](auto sample) {
      for (int y = std::max(area.y, 0); y < std::min(area.bottom(), shape.height); ++y) {
        for (int x = std::max(area.x, 0); x < std::min(area.right(), shape.width); ++x) {
          std::memcpy(&sample, bytes + (static_cast<std::size_t>(y) * shape.width + x) * sizeof sample, sizeof sample);
          if (std::isfinite(static_cast<double>(sample))) visit(x, y, static_cast<double>(sample));
        }
      }
    });
  }
};

/// Reads a few frames at a time on all cores, and calls `take(first, frames)` with them.
void forEachBatch(const FrameSource& movie, FrameRange frames, const RunControl& control,
                  const std::function<void(int, std::span<const Samples>)>& take) {
  constexpr std::size_t kBatchBytes = 16 << 20;
  const FrameShape shape = movie.shape();
  const auto most = static_cast<int>(std::clamp<std::size_t>(kBatchBytes / shape.bytes(), 1, 256));
  std::vector<std::byte> room(movie.inMemory().empty() ? most * shape.bytes() : 0);
  for (int first = frames.first; first < frames.end(); first += most) {
    throwIfCancelled(control.stop);
    const FrameRange batch{first, std::min(most, frames.end() - first)};
    if (!room.empty()) readFrames(movie, batch, room.data());
    const std::byte* start = room.empty() ? &movie.inMemory()[first * shape.bytes()] : room.data();
    std::vector<Samples> all(batch.count);
    for (int i = 0; i < batch.count; ++i) all[i] = {start + i * shape.bytes(), shape};
    take(first, all);
    if (control.progress) control.progress(batch.end() - frames.first, frames.count);
  }
}

std::vector<double> measureEachFrame(const FrameSource& movie, const RunControl& control,
                                     const std::function<double(int, const Samples&)>& measure) {
  std::vector<double> values(movie.frameCount());
  forEachBatch(movie, {0, movie.frameCount()}, control, [&](int first, std::span<const Samples> batch) {
    parallelFor(static_cast<int>(batch.size()), [&](int i) { values[first + i] = measure(first + i, batch[i]); });
  });
  return values;
}

/// The share of a spot's light in each of `count` pixels from `first` on, along one axis.
std::vector<double> sharesAlong(int first, int count, double centre, double width) {
  const auto before = [=](int edge) { return std::erf((edge - centre) / width / std::numbers::sqrt2) / 2; };
  std::vector<double> shares(count);
  for (int i = 0; i < count; ++i) shares[i] = before(first + i + 1) - before(first + i);
  return shares;
}

}  // namespace

std::vector<double> traceOf(const FrameSource& movie, Region area, const RunControl& control) {
  return measureEachFrame(movie, control, [area](int /*frame*/, const Samples& samples) {
    double sum = 0;
    double count = 0;
    samples.forEachIn(area, [&](int /*x*/, int /*y*/, double value) {
      sum += value;
      ++count;
    });
    return count > 0 ? sum / count : NAN;
  });
}

std::vector<double> traceOf(const FrameSource& movie, const Event& event, std::span<const Shift> drift,
                            const RunControl& control) {
  const int reach = static_cast<int>(std::ceil(2.5 * event.width));
  return measureEachFrame(movie, control, [&](int frame, const Samples& samples) {
    const Shift moved = drift.empty() ? event.correction : drift[std::min<std::size_t>(frame, drift.size() - 1)];
    const double centreX = event.correctedX() + moved.x;
    const double centreY = event.correctedY() + moved.y;
    const Region area{static_cast<int>(centreX) - reach, static_cast<int>(centreY) - reach, 2 * reach + 1,
                      2 * reach + 1};
    const std::vector<double> alongX = sharesAlong(area.x, area.width, centreX, event.width);
    const std::vector<double> alongY = sharesAlong(area.y, area.height, centreY, event.width);
    // The light is the slope of the straight line through the pixels' values over their shares of the spot.
    double count = 0;
    double shares = 0;
    double values = 0;
    double squares = 0;
    double products = 0;
    samples.forEachIn(area, [&](int x, int y, double value) {
      const double share = alongX[x - area.x] * alongY[y - area.y];
      ++count;
      shares += share;
      values += value;
      squares += share * share;
      products += share * value;
    });
    return count > 1 ? (count * products - shares * values) / (count * squares - shares * shares) : NAN;
  });
}

Frame widefieldOf(const FrameSource& movie, FrameRange frames, const RunControl& control) {
  const FrameShape shape = movie.shape();
  std::vector<double> sums(shape.pixels());
  std::vector<int> counts(shape.pixels());
  forEachBatch(movie, frames, control, [&](int /*first*/, std::span<const Samples> batch) {
    // Each core takes a band of rows, so that the sums do not depend on how many there are.
    parallelFor(coreCount(), [&](int band) {
      const FrameRange rows = FrameRange{0, shape.height}.share(band, coreCount());
      for (const Samples& samples : batch) {
        samples.forEachIn({0, rows.first, shape.width, rows.count}, [&](int x, int y, double value) {
          const std::size_t pixel = static_cast<std::size_t>(y) * shape.width + x;
          sums[pixel] += value;
          ++counts[pixel];
        });
      }
    });
  });
  Frame mean({shape.width, shape.height, SampleType::Float32});
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const float value = counts[i] > 0 ? static_cast<float>(sums[i] / counts[i]) : NAN;
    std::memcpy(&mean.bytes[i * sizeof value], &value, sizeof value);
  }
  return mean;
}

}  // namespace framepeak
