#pragma once

#include <functional>
#include <memory>

#include "core/base/timing.h"
#include "core/model/device_info.h"
#include "core/model/frame_source.h"
#include "core/model/settings.h"
#include "core/model/sink.h"

namespace framepeak {

class Explainer;
struct Detector;

/// Room for frames where a backend computes, in numbered slots. It may outlive its backend.
class FrameStore {
 public:
  virtual ~FrameStore() = default;

  /// Puts `frames` into the slots from `firstSlot` on. It may run while the backend computes on another store.
  virtual void load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) = 0;
};

/// The differences `store[slot] - store[slot + partner]` for a range of slots. Partner 0 subtracts nothing.
struct Pairs {
  const FrameStore& store;
  FrameShape shape;
  FrameRange range;
  int partner = 1;
};

struct MemoryLimits {
  std::uint64_t total = 0;
  std::uint64_t largestBuffer = 0;
  std::uint64_t chunk = 0;   ///< The size at which streaming is fastest.
  std::uint64_t launch = 0;  ///< The most frame bytes for one call, which keeps it short enough to cancel.
};

/// Receives one pair's maxima in reading order, and their profiles if those were asked for.
using MaximaReceiver = std::function<void(int slot, std::span<const Maximum>, std::span<const PeakProfile>)>;

/// Both jobs on one device. All backends give the same bits as ReferenceBackend.
/// One thread at a time may call it. Every call may throw Error.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual const DeviceInfo& device() const = 0;

  /// Whether it computes on the frames of `source` where they lie, so that loading them costs nothing.
  [[nodiscard]] virtual bool worksInPlace(const FrameSource& /*source*/) const { return false; }

  /// Whether it can compute on a full `store` that another backend loaded, on any number of threads at once.
  [[nodiscard]] virtual bool canRead(const FrameStore& /*store*/) const { return false; }

  /// Gets ready for frames of `shape`, compiling if it must; the calls below need it first. Throws a usage Error if a
  /// teaching variant cannot do such frames.
  virtual void prepare(FrameShape shape, Timing& timing) = 0;
  [[nodiscard]] virtual MemoryLimits limits() const = 0;
  [[nodiscard]] virtual std::unique_ptr<FrameStore> allocate(FrameShape shape, int frames) = 0;
  /// A store with a slot for each frame of `movie`, which must outlive it.
  [[nodiscard]] virtual std::unique_ptr<FrameStore> allocateFor(const FrameSource& movie) {
    return allocate(movie.shape(), movie.frameCount());
  }

  /// Calls `receive` once for each pair, in order, with profiles if the sinks need offsets.
  /// The receiver may call response().
  virtual void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                          Timing& timing) = 0;
  /// The root mean square of each difference inside `region`, leaving out values that are not finite.
  [[nodiscard]] virtual std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) = 0;
  /// The weighted sum at every pixel, one pair after another. Every NaN comes back as kQuietNan.
  virtual void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) = 0;

  /// For the job of molecules. It needs no prepare() of the backend.
  [[nodiscard]] virtual Explainer& explainer() = 0;

  /// Times a plain copy in the device's memory. Returns the bytes read and written in a second.
  [[nodiscard]] virtual double measureBandwidth() = 0;
};

}  // namespace framepeak
