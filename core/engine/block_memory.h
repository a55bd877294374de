#pragma once

#include <QString>

#include <map>
#include <mutex>

#include "core/method/molecules/block_stream.h"

namespace framepeak {

/// The blocks of events that were found under one calibration, so that a new threshold only has to pick among them.
/// When it is full it takes no more, since a run that goes round again meets the oldest first. Any thread may use it.
class BlockMemory {
 public:
  /// All devices find the same, but whoever picks one wants to see it work.
  struct Key {
    QString device;
    Region tiles;
    int block;

    bool operator==(const Key&) const = default;
  };

  [[nodiscard]] std::shared_ptr<const Block> find(const Key& key) const {
    const std::scoped_lock lock(mutex_);
    const auto [first, end] = kept_.equal_range(key.block);
    for (auto entry = first; entry != end; ++entry) {
      if (entry->second.first == key) return entry->second.second;
    }
    return key == newest_.first ? newest_.second : nullptr;
  }

  void keep(const Key& key, const std::shared_ptr<const Block>& block, std::uint64_t budget) {
    const std::scoped_lock lock(mutex_);
    newest_ = {key, block};
    const std::uint64_t bytes = sizeof(Block) + sizeof(Event) * block->events.capacity();
    if (bytes_ + bytes > budget) return;
    bytes_ += bytes;
    kept_.emplace(key.block, newest_);
  }

 private:
  using Entry = std::pair<Key, std::shared_ptr<const Block>>;

  mutable std::mutex mutex_;
  std::multimap<int, Entry> kept_;
  Entry newest_;  ///< Even when it is full, stepping through the frames must not find a block again and again.
  std::uint64_t bytes_ = 0;
};

}  // namespace framepeak
