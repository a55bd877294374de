#pragma once

#include <array>
#include <functional>
#include <memory>
#include <mutex>

#include "core/input/tiff/file_index.h"

namespace framepeak::tiff {

/// Which samples of each pixel make a frame: one, or the rounded mean of three.
struct SampleChoice {
  int first = 0;
  int count = 1;
};

/// The last decoded pages whose pixels hold many samples together. Without it, reading each channel of such a page
/// in turn would decode all channels every time.
class RecentPages {
 public:
  using Rows = std::shared_ptr<const std::byte[]>;

  /// Calls `decode` unless the page is at hand. Threads that want the same page wait for the one that decodes it.
  [[nodiscard]] Rows rowsOf(const FileIndex& index, Page page, const std::function<Rows()>& decode);

 private:
  struct Slot {
    std::mutex mutex;
    Rows rows;
    const FileIndex* index = nullptr;
    std::uint64_t offset = 0;
  };

  std::mutex mutex_;
  std::array<std::shared_ptr<Slot>, 2> slots_;  ///< The newest first.
};

/// Fills `frame`, which has `index.format.frameShape()`, from a page of `index`, whose file is `file`. A plain page
/// of grey pixels takes one read and nothing else. Safe on any number of threads. Throws Error.
void readPage(const File& file, const FileIndex& index, Page page, SampleChoice choice, RecentPages& recent,
              std::span<std::byte> frame);

}  // namespace framepeak::tiff
