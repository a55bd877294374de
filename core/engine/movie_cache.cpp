#include "core/engine/movie_cache.h"

#include <algorithm>
#include <cstring>

#include "core/backends/host_backend.h"

namespace framepeak {
namespace {

std::size_t slotCountFor(const FrameSource& source, std::uint64_t budget) {
  // A movie that does not fit is read from end to end by every run, so keeping much of it would gain nothing.
  constexpr std::uint64_t kRecentBytes = 128 << 20;
  constexpr std::uint64_t kLeastSlotBytes = 1024;  // Tiny frames must not multiply the bookkeeping without end.
  if (!source.inMemory().empty()) return 0;
  const std::uint64_t slotBytes = std::max<std::uint64_t>(source.shape().bytes(), kLeastSlotBytes);
  if (slotBytes * source.frameCount() <= budget) return source.frameCount();
  return std::min(budget, kRecentBytes) / slotBytes;
}

}  // namespace

MovieCache::MovieCache(std::shared_ptr<const FrameSource> source, std::uint64_t frameBudget)
    : source_(std::move(source)),
      frameBudget_(frameBudget),
      slots_(slotCountFor(*source_, frameBudget)),
      frames_(allocatePages(slots_.size() * source_->shape().bytes())) {
  if (!frames_) slots_.clear();
}

std::uint64_t MovieCache::interactiveBudget() {
  return hostMemoryBytes() / 4;
}

void MovieCache::read(int index, std::span<std::byte> destination) const {
  if (slots_.empty()) return source_->read(index, destination);
  const std::size_t place = index % slots_.size();
  std::byte* const kept = &frames_[place * destination.size()];
  Slot& slot = slots_[place];
  const std::scoped_lock lock(slot.mutex);
  if (slot.frame == index) {
    std::memcpy(destination.data(), kept, destination.size());
    return;
  }
  source_->read(index, destination);
  std::memcpy(kept, destination.data(), destination.size());
  if (slot.frame < 0) ++slotsFilled_;
  slot.frame = index;
}

std::span<const std::byte> MovieCache::inMemory() const {
  if (slotsFilled_ < frameCount()) return source_->inMemory();
  return {frames_.get(), shape().bytes() * frameCount()};
}

std::shared_ptr<FrameStore> MovieCache::deviceCopyFor(const Backend& backend) const {
  const std::scoped_lock lock(mutex_);
  return deviceCopy_ && backend.canRead(*deviceCopy_) ? deviceCopy_ : nullptr;
}

void MovieCache::setDeviceCopy(std::shared_ptr<FrameStore> store) {
  const std::scoped_lock lock(mutex_);
  deviceCopy_.swap(store);
}

std::shared_ptr<const void> MovieCache::find(std::type_index type, const Settings& key) const {
  const std::scoped_lock lock(mutex_);
  for (const Memory& memory : memories_) {
    if (memory.type == type && memory.key == key) return memory.value;
  }
  return nullptr;
}

void MovieCache::keep(Memory memory) {
  constexpr int kMostOfOneType = 3;
  const std::scoped_lock lock(mutex_);
  const auto isAlike = [type = memory.type](const Memory& other) { return other.type == type; };
  if (std::count_if(memories_.begin(), memories_.end(), isAlike) >= kMostOfOneType) {
    memories_.erase(std::find_if(memories_.begin(), memories_.end(), isAlike));
  }
  memories_.push_back(std::move(memory));
}

}  // namespace framepeak
