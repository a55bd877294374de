#pragma once

#include "core/backends/cpu/cpu_backend.h"
#include "core/backends/host_backend.h"
#include "core/base/error.h"

namespace framepeak::test {

/// The built-in CPU under the name of an OpenCL device, so that chunks load while others are computed.
class StandInDevice final : public HostBackend {
 public:
  struct Faults {
    int mostFrames = kMaxFrames;  ///< Larger stores do not fit.
    int failingCall = 0;          ///< This search, counted from 1, runs out of memory.
    bool isWrong = false;         ///< It drops a maximum of each frame.
  };

  StandInDevice(DeviceInfo device, Faults faults) : HostBackend(std::move(device)), faults_(faults) {}

  [[nodiscard]] bool worksInPlace(const FrameSource& /*source*/) const override { return false; }
  [[nodiscard]] std::unique_ptr<FrameStore> allocate(FrameShape shape, int frames) override {
    if (frames > faults_.mostFrames) throw Error("It is full.", Error::Kind::OutOfMemory);
    return HostBackend::allocate(shape, frames);
  }
  void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                  Timing& timing) override {
    if (++calls_ == faults_.failingCall) throw Error("It is full.", Error::Kind::OutOfMemory);
    const auto pass = [&](int slot, std::span<const Maximum> maxima, std::span<const PeakProfile> profiles) {
      receive(slot, maxima.subspan(faults_.isWrong ? 1 : 0), profiles);
    };
    cpu_.findMaxima(pairs, detector, needs, pass, timing);
  }
  [[nodiscard]] std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) override {
    return cpu_.rms(pairs, region, timing);
  }
  void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) override {
    cpu_.response(pairs, mask, sums, timing);
  }
  [[nodiscard]] double measureBandwidth() override { return 1e10; }

 private:
  Faults faults_;
  int calls_ = 0;
  CpuBackend cpu_;
};

}  // namespace framepeak::test
