#include "core/model/mask.h"

#include <array>
#include <cstdlib>
#include <numeric>

#include "core/base/error.h"

namespace framepeak {
namespace {

struct NamedMask {
  const char* name;
  Mask mask;
};

const auto& namedMasks() {
  static const std::array<NamedMask, 5> masks{{
      {"none", {{1}, 1}},
      {"box3", {{1, 1, 1, 1, 1, 1, 1, 1, 1}, 9}},
      {"gauss3", {{1, 2, 1, 2, 4, 2, 1, 2, 1}, 16}},
      {"gauss5", {{1, 4, 6, 4, 1, 4, 16, 24, 16, 4, 6, 24, 36, 24, 6, 4, 16, 24, 16, 4, 1, 4, 6, 4, 1}, 256}},
      {"laplace", {{-1, -1, -1, -1, 8, -1, -1, -1, -1}, 9}},
  }};
  return masks;
}

}  // namespace

Mask Mask::parse(const QString& text) {
  for (const NamedMask& named : namedMasks()) {
    if (text == named.name) return named.mask;
  }
  const auto refuse = [&](const QString& reason) {
    return Error(Text::tr("The mask \"%1\" is not valid: %2.").arg(text, reason), Error::Kind::Usage);
  };

  const QStringList parts = text.split('/');
  const QStringList numbers = parts.front().split(',');
  if (parts.size() > 2 || (numbers.size() != 9 && numbers.size() != 25)) {
    throw refuse(Text::tr("use %1, or 9 or 25 integers as w,w,.../divisor").arg(names().join(", ")));
  }
  Mask mask{{}, parts.size() == 2 ? parts.back().toInt() : 1};
  if (mask.divisor <= 0) throw refuse(Text::tr("its divisor must be a positive integer"));

  long long total = 0;
  for (const QString& number : numbers) {
    bool isInteger = false;
    mask.weights.push_back(number.toInt(&isInteger));
    if (!isInteger) throw refuse(Text::tr("the weight \"%1\" is no integer").arg(number));
    total += std::llabs(mask.weights.back());
  }
  if (total > kMaxTotalWeight) throw refuse(Text::tr("its weights, without signs, may add up to 32,767 at most"));
  return mask;
}

QStringList Mask::names() {
  QStringList result;
  for (const NamedMask& named : namedMasks()) result << named.name;
  return result;
}

QString Mask::text() const {
  for (const NamedMask& named : namedMasks()) {
    if (*this == named.mask) return named.name;
  }
  QStringList numbers;
  for (const int value : weights) numbers << QString::number(value);
  return numbers.join(',') + '/' + QString::number(divisor);
}

int Mask::weightSum() const {
  return std::accumulate(weights.begin(), weights.end(), 0);
}

}  // namespace framepeak
