#pragma once

#include <cstddef>

namespace framepeak {

[[nodiscard]] constexpr std::size_t divideUp(std::size_t count, std::size_t each) {
  return (count + each - 1) / each;
}

[[nodiscard]] constexpr std::size_t roundUp(std::size_t count, std::size_t multiple) {
  return divideUp(count, multiple) * multiple;
}

}  // namespace framepeak
