#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <typeindex>

#include "core/backends/backend.h"

namespace framepeak {

/// All that is worth keeping about one open movie: its decoded frames, what was fitted to it, and a device's copy of
/// it. Engines that open the same cache share that work, so a preview, a trace and an export do none of it twice. Any
/// number of threads may use it at once.
class MovieCache final : public FrameSource {
 public:
  /// Keeps all frames if they fit `frameBudget` bytes, and else those read last. With 0 it keeps none.
  explicit MovieCache(std::shared_ptr<const FrameSource> source, std::uint64_t frameBudget = 0);

  /// What a window may spend on the frames of its movie: a quarter of the computer's memory.
  [[nodiscard]] static std::uint64_t interactiveBudget();

  [[nodiscard]] const std::shared_ptr<const FrameSource>& source() const { return source_; }
  /// Whether the same frames will be asked for again, so that it pays to keep them.
  [[nodiscard]] bool keepsFrames() const { return frameBudget_ > 0; }
  /// Whether its budget would hold a second copy of the movie, as a device that shares the computer's memory needs.
  [[nodiscard]] bool hasRoomForACopy() const { return 2 * shape().bytes() * frameCount() <= frameBudget_; }

  [[nodiscard]] FrameShape shape() const override { return source_->shape(); }
  [[nodiscard]] int frameCount() const override { return source_->frameCount(); }
  void read(int index, std::span<std::byte> destination) const override;
  [[nodiscard]] std::span<const std::byte> inMemory() const override;

  /// The `Value` that `step` gives, which is computed now if it is not among the last few. `compute` is given the very
  /// settings that the value is kept under, so it cannot depend on one that the key lacks.
  template <class Value, class Compute>
  [[nodiscard]] std::shared_ptr<const Value> remember(const Settings& settings, MethodStep step, Compute&& compute) {
    const Settings key = settings.upTo(step);
    if (const auto known = find(typeid(Value), key)) return std::static_pointer_cast<const Value>(known);
    // No lock is held meanwhile: background work pauses for previews, which must not be waiting for it.
    auto value = std::make_shared<const Value>(compute(key));
    keep({typeid(Value), key, value});
    return value;
  }

  /// The whole movie on the device of `backend`, if an engine has put it there; otherwise null.
  [[nodiscard]] std::shared_ptr<FrameStore> deviceCopyFor(const Backend& backend) const;
  /// `store` holds every frame and is not written again. Null drops the copy.
  void setDeviceCopy(std::shared_ptr<FrameStore> store);

 private:
  /// Frame `i` can only be in slot `i % slots`, so a movie that fits lies in order, ready to be used in place.
  struct Slot {
    std::mutex mutex;
    int frame = -1;
  };
  struct Memory {
    std::type_index type;
    Settings key;
    std::shared_ptr<const void> value;
  };

  [[nodiscard]] std::shared_ptr<const void> find(std::type_index type, const Settings& key) const;
  void keep(Memory memory);

  std::shared_ptr<const FrameSource> source_;
  std::uint64_t frameBudget_;
  mutable std::vector<Slot> slots_;
  PageMemory frames_;
  mutable std::atomic<int> slotsFilled_ = 0;

  mutable std::mutex mutex_;  // Guards the next two.
  std::deque<Memory> memories_;
  std::shared_ptr<FrameStore> deviceCopy_;
};

}  // namespace framepeak
