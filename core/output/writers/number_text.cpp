#include "core/output/writers/number_text.h"

#include <cmath>

namespace framepeak {

char* putNumber(char* out, double number) {
  const double size = std::abs(number);
  const bool isPlain = size == 0 || (size >= 1e-4 && size < 1e16);
  if (!isPlain) return std::to_chars(out, out + kLongestNumber, number, std::chars_format::scientific).ptr;

  const auto whole = static_cast<std::int64_t>(size);
  const double in256ths = (size - static_cast<double>(whole)) * 256;
  auto fraction = static_cast<unsigned>(in256ths);
  // The usual masks divide by 1, 16 or 256. Up to 15 digits, the exact decimals of such a value are also the
  // shortest, and several times quicker to find.
  if (fraction != in256ths || (fraction != 0 && size >= 1e7)) {
    return std::to_chars(out, out + kLongestNumber, number, std::chars_format::fixed).ptr;
  }
  if (std::signbit(number)) *out++ = '-';
  out = putNumber(out, whole);
  *out++ = '.';
  do {
    fraction *= 10;
    *out++ = static_cast<char>('0' + fraction / 256);
    fraction %= 256;
  } while (fraction != 0);
  return out;
}

}  // namespace framepeak
