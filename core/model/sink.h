#pragma once

#include <span>

#include "core/model/event.h"
#include "core/model/maximum.h"

namespace framepeak {

/// The parts of a result that cost extra, and are computed only on request.
struct Extras {
  bool offsets = false;
  bool rms = false;
  bool response = false;
  bool events = false;
  bool drift = false;

  [[nodiscard]] Extras operator|(Extras other) const {
    return {offsets || other.offsets, rms || other.rms, response || other.response, events || other.events,
            drift || other.drift};
  }
};

/// One frame's result. Its spans are valid only during the call that delivers it.
struct FrameResult {
  int frame = 0;
  ResponseScale value;              ///< `value(maximum.sum)` is R.
  std::span<const Maximum> maxima;  ///< In reading order.

  std::span<const SubPixelOffset> offsets;  ///< On request: one for each maximum.
  double rms = 0;                           ///< On request: of the difference, inside the region.
  std::span<const SumBits> response;        ///< On request: the sum at every pixel; `value` makes it R.

  /// On request, in reading order, and no two in one pixel. With Settings::molecules they always come, and `maxima` and
  /// `offsets` stand for them: each one's pixel and peak, and its position less `correction`.
  std::span<const Event> events;
  bool areMaximaEvents = false;
  Shift drift;       ///< On request, or with Settings::drift: how far the sample has moved since the first frame.
  Shift correction;  ///< What to take from an event's position: the drift with Settings::drift, and else 0.
};

/// Receives every result frame of a run once, in order, on the thread that started the run. It may throw Error.
class Sink {
 public:
  virtual ~Sink() = default;

  [[nodiscard]] virtual Extras needs() const { return {}; }
  virtual void take(const FrameResult& result) = 0;
};

}  // namespace framepeak
