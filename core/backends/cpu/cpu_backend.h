#pragma once

#include "core/backends/host_backend.h"

namespace framepeak {

[[nodiscard]] DeviceInfo builtInCpuInfo();

/// The backend that needs no driver: vector code on all cores.
class CpuBackend final : public HostBackend {
 public:
  /// 0 threads means all cores.
  explicit CpuBackend(int threads = 0);

  void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                  Timing& timing) override;
  [[nodiscard]] std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) override;
  void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) override;

 private:
  /// What one band of one frame holds.
  struct BandMaxima {
    std::vector<Maximum> maxima;
    std::vector<PeakProfile> profiles;

    [[nodiscard]] std::size_t bytes() const;
  };

  /// Fills `bandMaxima_` and returns their size. It gives up once several frames pass the budget for results.
  std::size_t search(const Pairs& pairs, const std::vector<Region>& bands, const Detector& detector, Extras needs);
  void passOn(FrameRange batch, std::size_t bands, const MaximaReceiver& receive);

  int threads_;
  int framesAtOnce_ = 4096;             ///< Follows the density of maxima, so that their lists stay within the budget.
  std::vector<BandMaxima> bandMaxima_;  ///< [frame][band]; kept, as fresh memory costs more than the search.
  BandMaxima joined_;
};

}  // namespace framepeak
