#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace framepeak {

/// A GPU that is built into the processor reads the program's own memory without a copy, if that begins at a page.
inline constexpr std::size_t kPageBytes = 4096;

struct FreePages {
  void operator()(std::byte* bytes) const { ::operator delete[](bytes, std::align_val_t{kPageBytes}); }
};
using PageMemory = std::unique_ptr<std::byte[], FreePages>;

/// Null if there is no room. The system hands the memory out only as it is written to.
[[nodiscard]] inline PageMemory allocatePages(std::size_t bytes) {
  return PageMemory(static_cast<std::byte*>(::operator new[](bytes, std::align_val_t{kPageBytes}, std::nothrow)));
}

}  // namespace framepeak
