#pragma once

#include "core/backends/host_backend.h"

namespace framepeak {

/// The method as a plain one-thread loop. Every other backend is tested against it, and raced against it.
class ReferenceBackend final : public HostBackend {
 public:
  ReferenceBackend();

  void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                  Timing& timing) override;
  [[nodiscard]] std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) override;
  void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) override;
};

}  // namespace framepeak
