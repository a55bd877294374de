#include "tests/gui/stand_in.h"

#include <thread>

#include "app/backends.h"
#include "core/base/error.h"

namespace framepeak::testing {
namespace {

using namespace std::chrono_literals;

class StandInGpu final : public Backend {
 public:
  StandInGpu(StandInMachine& machine, DeviceInfo device, std::unique_ptr<Backend> cpu)
      : machine_(machine), device_(std::move(device)), cpu_(std::move(cpu)) {}

  [[nodiscard]] const DeviceInfo& device() const override { return device_; }
  [[nodiscard]] MemoryLimits limits() const override {
    MemoryLimits limits = cpu_->limits();
    limits.chunk = limits.launch = 32'768;  // A few frames, so that a run has many places to stop.
    return limits;
  }
  void prepare(FrameShape shape, Timing& timing) override { cpu_->prepare(shape, timing); }
  [[nodiscard]] std::unique_ptr<FrameStore> allocate(FrameShape shape, int frames) override {
    return cpu_->allocate(shape, frames);
  }
  void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                  Timing& timing) override {
    if (machine_.broken) throw Error(device_.name + " has failed.", Error::Kind::Device);
    // Ever slower, so that half of a long movie takes a quarter of an hour, however slowly the test itself runs.
    if (machine_.crawling) std::this_thread::sleep_for(pairs.range.count * (20ms + 2ms * machine_.framesDone.load()));
    machine_.framesDone += pairs.range.count;
    cpu_->findMaxima(pairs, detector, needs, receive, timing);
  }
  [[nodiscard]] std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) override {
    return cpu_->rms(pairs, region, timing);
  }
  void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) override {
    cpu_->response(pairs, mask, sums, timing);
  }
  [[nodiscard]] Explainer& explainer() override { return cpu_->explainer(); }
  [[nodiscard]] double measureBandwidth() override { return 1e10; }

 private:
  StandInMachine& machine_;
  DeviceInfo device_;
  std::unique_ptr<Backend> cpu_;
};

}  // namespace

Backends StandInMachine::backends() {
  const Backends real = wireBackends(false);
  Backends wired{.builtInCpu = real.builtInCpu};
  wired.variants = {{"plain", "The slow way.", "kernel void plain() {}"},
                    {BackendOptions::kTuned, "The fast way.", "kernel void tuned() {}"}};
  wired.discover = [this, real](const std::stop_token& stop) {
    while (listing && !stop.stop_requested()) std::this_thread::sleep_for(5ms);
    return DeviceList{{real.builtInCpu,
                       {"opencl:0.0", "Dead GPU", DeviceType::DiscreteGpu, "1", 0, {}, "Install its driver."},
                       {"opencl:1.0", kGpu, DeviceType::DiscreteGpu, "2", 0, {{"clock", "Clock", "999 <b>MHz"}}}}};
  };
  wired.create = [this, real](const DeviceInfo& device, const BackendOptions&) -> std::unique_ptr<Backend> {
    auto cpu = real.create(real.builtInCpu, {});
    return device.isOpenCl() ? std::make_unique<StandInGpu>(*this, device, std::move(cpu)) : std::move(cpu);
  };
  return wired;
}

}  // namespace framepeak::testing
