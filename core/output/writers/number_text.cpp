#include "core/output/writers/number_text.h"

#include <algorithm>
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

char* putRounded(char* out, double number, int digits) {
  if (!(number >= 1 && number < 1000'000)) {
    char* const end = std::to_chars(out, out + kLongestNumber, number + 0.0, std::chars_format::general, digits).ptr;
    std::replace(out, end, 'e', 'E');  // ThunderSTORM reads 7.5e-06 as 7.5.
    return end;
  }
  // Ordinary sizes go by way of an integer, which is five times as quick.
  std::int64_t unit = 1;
  for (double limit = 10; limit <= number; limit *= 10) --digits;
  for (int i = 1; i < digits; ++i) unit *= 10;
  const std::int64_t units = std::llround(number * static_cast<double>(unit));
  char* const point = putNumber(out, units / unit);
  if (units % unit == 0) return point;
  char* const end =
      putNumber(point, unit + units % unit);  // Its leading 1 keeps the zeros, and gives way to the point.
  *point = '.';
  return end;
}

}  // namespace framepeak
