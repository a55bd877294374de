#pragma once

#include <span>

#include "core/model/points.h"

namespace framepeak {

/// The parts of a result that cost extra, and are computed only on request.
struct Extras {
  bool offsets = false;
  bool rms = false;
  bool response = false;
  bool drift = false;

  [[nodiscard]] Extras operator|(Extras other) const {
    return {offsets || other.offsets, rms || other.rms, response || other.response, drift || other.drift};
  }
};

/// One frame's result, with maxima or events as the job is. Its spans are valid only during the call that delivers it.
struct FrameResult {
  int frame = 0;
  ResponseScale value;              ///< `value(maximum.sum)` is R.
  std::span<const Maximum> maxima;  ///< In reading order.

  std::span<const SubPixelOffset> offsets;  ///< On request: one for each maximum.
  double rms = 0;                           ///< On request: of the difference, inside the region.
  std::span<const SumBits> response;        ///< On request: the sum at every pixel; `value` makes it R.

  std::span<const Event> events;  ///< In reading order, and no two in one pixel.
  Shift
      drift;  ///< With molecules, on request or if it is taken out: how far the sample has moved since the first frame.

  [[nodiscard]] Points points() const { return {maxima, offsets, value, events}; }
};

/// Receives every result frame of a run once, in order, on the thread that started the run. It may throw Error.
class Sink {
 public:
  virtual ~Sink() = default;

  [[nodiscard]] virtual Extras needs() const { return {}; }
  virtual void take(const FrameResult& result) = 0;
};

}  // namespace framepeak
