#include "ui/look.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QProxyStyle>
#include <QPushButton>
#include <QScreen>
#include <QStyleOption>
#include <QToolButton>
#include <QToolTip>

#include <cmath>

#include "core/base/text.h"

namespace framepeak::look {
namespace {

QPalette makePalette(const QColor& window, const QColor& base, const QColor& buttonFace, const QColor& text) {
  QPalette palette(buttonFace, window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, blend(text, window, 0.58));
  }
  palette.setColor(QPalette::Base, base);
  palette.setColor(QPalette::ToolTipBase, base);
  palette.setColor(QPalette::AlternateBase, blend(base, text, 0.04));
  palette.setColor(QPalette::PlaceholderText, blend(text, window, 0.33));
  palette.setColor(QPalette::Mid, blend(window, text, 0.17));
  palette.setColor(QPalette::Highlight, QColor(0x1f, 0x77, 0xbd));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, kBlue);
  return palette;
}

/// Fusion is the one style that follows a palette on every system.
class Style final : public QProxyStyle {
 public:
  Style() : QProxyStyle("Fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup) return 0;
    if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;  // A click on a slider goes there.
    return QProxyStyle::styleHint(hint, option, widget, data);
  }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (element != PE_IndicatorCheckBox) return;
    // Fusion's own outline vanishes on a dark ground.
    painter->save();
    painter->setPen(option->state & State_HasFocus ? option->palette.highlight().color()
                                                   : option->palette.placeholderText().color());
    painter->setBrush(Qt::NoBrush);
    painter->drawRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5));
    painter->restore();
  }
};

class GlyphEngine final : public QIconEngine {
 public:
  explicit GlyphEngine(Glyph glyph) : glyph_(glyph) {}

  [[nodiscard]] QIconEngine* clone() const override { return new GlyphEngine(glyph_); }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap result(size);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    paint(&painter, result.rect(), mode, state);
    return result;
  }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QColor ink = QApplication::palette().color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                                     QPalette::ButtonText);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(rect.topLeft());
    painter->scale(rect.width() / 16.0, rect.height() / 16.0);
    painter->setPen(QPen(ink, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->setBrush(ink);
    switch (glyph_) {
      case Glyph::Previous:
        painter->drawPolyline(QPolygon({{10, 3}, {5, 8}, {10, 13}}));
        break;
      case Glyph::Next:
        painter->drawPolyline(QPolygon({{6, 3}, {11, 8}, {6, 13}}));
        break;
      case Glyph::Up:
        painter->drawPolyline(QPolygon({{3, 10}, {8, 5}, {13, 10}}));
        break;
      case Glyph::Down:
        painter->drawPolyline(QPolygon({{3, 6}, {8, 11}, {13, 6}}));
        break;
      case Glyph::Play:
        painter->drawPolygon(QPolygon({{5, 3}, {13, 8}, {5, 13}}));
        break;
      case Glyph::Pause:
        painter->drawRects(QList{QRect(4, 3, 2, 10), QRect(10, 3, 2, 10)});
        break;
      case Glyph::Close:
        painter->drawLines(QList{QLine(4, 4, 12, 12), QLine(4, 12, 12, 4)});
        break;
    }
    painter->restore();
  }

 private:
  Glyph glyph_;
};

}  // namespace

QPalette darkPalette() {
  return makePalette(0x2a2d33, 0x1d1f24, 0x383c44, 0xe4e6ea);
}

void applyTheme(Theme theme) {
  // Read before any palette of ours replaces the system's.
  static const bool systemIsDark = [] {
    const bool isDark = QApplication::palette().window().color().lightness() < 128;
    QApplication::setStyle(new Style);
    return isDark;
  }();
  const bool dark = theme == Theme::Dark || (theme == Theme::System && systemIsDark);
  QApplication::setPalette(dark ? darkPalette() : makePalette(0xf1f2f4, Qt::white, 0xf4f5f7, 0x1c2026));
  QToolTip::setPalette(QApplication::palette());
}

QColor blend(const QColor& from, const QColor& to, double share) {
  const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
  return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QFont bold(QFont font) {
  font.setBold(true);
  return font;
}

QFont scaled(QFont font, double factor) {
  if (font.pointSizeF() > 0) {
    font.setPointSizeF(font.pointSizeF() * factor);
  } else {
    font.setPixelSize(qRound(font.pixelSize() * factor));
  }
  return font;
}

QIcon icon(Glyph glyph) {
  return QIcon(new GlyphEngine(glyph));
}

QString count(std::uint64_t number) {
  return QLocale().toString(static_cast<qulonglong>(number));
}

QString value(double number, int digits) {
  QLocale locale;
  locale.setNumberOptions(QLocale::OmitGroupSeparator);
  const double size = std::abs(number);
  const bool inFull = size < 1e7 && (number == std::round(number) || size >= std::pow(10, digits - 1));
  return inFull ? locale.toString(number, 'f', 0) : locale.toString(number, 'g', digits);
}

QString duration(double milliseconds) {
  if (milliseconds >= 1000) return Text::tr("%1 s").arg(value(milliseconds / 1000, 3));
  return Text::tr("%1 ms").arg(value(std::round(milliseconds * 100) / 100, 3));
}

void describe(QWidget* widget, const QString& name, const QString& tip) {
  widget->setAccessibleName(name);
  widget->setToolTip(tip);
}

void setWidthInDigits(QWidget* widget, int least, int most) {
  const int digit = widget->fontMetrics().horizontalAdvance('0');
  widget->setMinimumWidth(least * digit);
  widget->setMaximumWidth(most * digit);
}

void resizeWithinScreen(QWidget* window, QSize wanted) {
  constexpr QSize kTitleBar(0, 30);
  window->resize(wanted.boundedTo(window->screen()->availableSize() - kTitleBar));
}

QLabel* label(const QString& text) {
  auto* result = new QLabel;
  result->setTextFormat(Qt::PlainText);
  result->setText(text);
  return result;
}

QLabel* dimLabel(const QString& text) {
  QLabel* result = label(text);
  result->setForegroundRole(QPalette::PlaceholderText);
  return result;
}

QPushButton* button(const QString& text, const QString& tip) {
  auto* result = new QPushButton(text);
  result->setFocusPolicy(Qt::TabFocus);
  describe(result, text, tip);
  return result;
}

QComboBox* choice(const QStringList& items, const QString& name, const QString& tip) {
  auto* result = new QComboBox;
  result->addItems(items);
  result->setFocusPolicy(Qt::TabFocus);
  describe(result, name, tip);
  return result;
}

QCheckBox* tickBox(const QString& text, const QString& tip) {
  auto* result = new QCheckBox(text);
  result->setFocusPolicy(Qt::TabFocus);
  describe(result, text, tip);
  return result;
}

QToolButton* iconButton(Glyph glyph, const QString& name) {
  auto* result = new QToolButton;
  result->setIcon(icon(glyph));
  result->setAutoRaise(true);
  result->setFocusPolicy(Qt::TabFocus);
  describe(result, name, name);
  return result;
}

}  // namespace framepeak::look
