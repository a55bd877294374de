#pragma once

#include <QString>

namespace framepeak {

/// Gives messages from outside any QObject a translation context: `Text::tr("...")`.
struct Text {
  [[nodiscard]] static QString tr(const char* text, const char* disambiguation = nullptr, int n = -1);
};

/// The shortest text that reads back as exactly `number`, with a decimal point in every locale.
[[nodiscard]] QString exactText(double number);

}  // namespace framepeak
