#pragma once

#include "core/backends/backend.h"

namespace framepeak {

/// What the backends that compute in host memory have in common.
class HostBackend : public Backend {
 public:
  /// Without `explainer`, it finds molecules with plain loops on one thread.
  explicit HostBackend(DeviceInfo device);
  HostBackend(DeviceInfo device, std::unique_ptr<Explainer> explainer);
  ~HostBackend() override;

  [[nodiscard]] const DeviceInfo& device() const override { return device_; }
  [[nodiscard]] MemoryLimits limits() const override;
  [[nodiscard]] bool worksInPlace(const FrameSource& source) const override { return !source.inMemory().empty(); }
  void prepare(FrameShape /*shape*/, Timing& /*timing*/) override {}
  [[nodiscard]] std::unique_ptr<FrameStore> allocate(FrameShape shape, int frames) override;
  [[nodiscard]] Explainer& explainer() override { return *explainer_; }
  [[nodiscard]] double measureBandwidth() override;

 private:
  DeviceInfo device_;
  std::unique_ptr<Explainer> explainer_;
};

/// The two frames of one pair in a HostBackend's store.
struct HostPair {
  FrameShape shape;
  const std::byte* earlier;
  const std::byte* later;  ///< Null with lag 0.

  HostPair(const Pairs& pairs, int slot);
};

/// The computer's physical memory, in bytes.
[[nodiscard]] std::uint64_t hostMemoryBytes();

}  // namespace framepeak
