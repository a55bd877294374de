#pragma once

#include <cstddef>
#include <span>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace framepeak {

/// Asks for pages of 2 MB, where the system has them. With small ones, a read far from the last must first look its
/// page up. `memory` begins at a page.
inline void expectScatteredReads([[maybe_unused]] std::span<std::byte> memory) {
#ifdef __linux__
  madvise(memory.data(), memory.size(), MADV_HUGEPAGE);
#endif
}

}  // namespace framepeak
