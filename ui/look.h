#pragma once

#include <QColor>
#include <QString>

class QCheckBox;
class QComboBox;
class QFont;
class QIcon;
class QLabel;
class QPalette;
class QPushButton;
class QSize;
class QToolButton;
class QWidget;

namespace framepeak {
enum class Theme { System, Light, Dark };
}  // namespace framepeak

/// The colours, number formats and small widgets that all parts of the window share.
namespace framepeak::look {

// From Okabe and Ito's palette, which stays distinct with each kind of colour blindness.
inline constexpr QColor kBlue{0x3d, 0x9b, 0xdc};
inline constexpr QColor kOrange{0xe6, 0x9f, 0x00};
inline constexpr QColor kGreen{0x00, 0x9e, 0x73};
inline constexpr QColor kRed{0xd5, 0x5e, 0x00};
inline constexpr QColor kPink{0xcc, 0x79, 0xa7};

void applyTheme(Theme theme);
[[nodiscard]] QPalette darkPalette();
[[nodiscard]] QColor blend(const QColor& from, const QColor& to, double share);
[[nodiscard]] QFont bold(QFont font);
[[nodiscard]] QFont scaled(QFont font, double factor);

enum class Glyph { Previous, Next, Play, Pause, Close, Up, Down };
/// An icon that is sharp at any scale and follows the theme.
[[nodiscard]] QIcon icon(Glyph glyph);

/// With the locale's digit groups.
[[nodiscard]] QString count(std::uint64_t number);
/// A sample or a response: whole numbers in full, others to about `digits` digits.
[[nodiscard]] QString value(double number, int digits = 4);
[[nodiscard]] QString duration(double milliseconds);

/// Names a control for screen readers and tests, and gives it its tooltip.
void describe(QWidget* widget, const QString& name, const QString& tip = {});
/// Lets a control shrink to `least` on a small screen, and grow no further than `most`.
void setWidthInDigits(QWidget* widget, int least, int most);
/// Resizes `window` to `wanted`, or to what its screen has room for.
void resizeWithinScreen(QWidget* window, QSize wanted);

/// A label that never takes its text, such as a file name, for markup.
[[nodiscard]] QLabel* label(const QString& text = {});
[[nodiscard]] QLabel* dimLabel(const QString& text = {});
/// Controls that leave the keyboard with the pictures when they are clicked.
[[nodiscard]] QPushButton* button(const QString& text, const QString& tip);
[[nodiscard]] QComboBox* choice(const QStringList& items, const QString& name, const QString& tip);
[[nodiscard]] QCheckBox* tickBox(const QString& text, const QString& tip);
[[nodiscard]] QToolButton* iconButton(Glyph glyph, const QString& name);

}  // namespace framepeak::look
