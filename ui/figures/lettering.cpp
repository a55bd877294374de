#include "ui/figures/lettering.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>

#include "ui/figures/svg_page.h"

namespace framepeak::lettering {
namespace {

/// Scripts such as Arabic and Hebrew need shaping, which joins their letters and runs them from the right.
QFont shapedFor(const QString& text, QFont font) {
  if (std::ranges::any_of(text, [](QChar each) { return each.script() > QChar::Script_Cyrillic; })) {
    font.setStyleStrategy(static_cast<QFont::StyleStrategy>(font.styleStrategy() & ~QFont::PreferNoShaping));
  }
  return font;
}

}  // namespace

QFont paperFont() {
  // Nearly every computer that will open an SVG file has Arial, or a font of the same widths.
  QFont font(QStringList{"Arial", "Liberation Sans", "Helvetica", "Nimbus Sans", "DejaVu Sans"});
  // Shaping would join "ff" into one letter, which a search in the PDF file does not find.
  font.setStyleHint(QFont::SansSerif,
                    static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
  font.setPixelSize(11);
  font.setHintingPreference(QFont::PreferNoHinting);  // Hinted widths would hold at one magnification only.
  return font;
}

QFont bold(QFont font) {
  font.setBold(true);
  return font;
}

double widthOf(const QFont& font, const QString& text) {
  return QFontMetricsF(shapedFor(text, font)).horizontalAdvance(printable(text));
}

double lineHeight(const QFont& font) {
  return std::ceil(QFontMetricsF(font).capHeight() * 1.75);
}

QString elided(const QFont& font, const QString& text, double width) {
  return QFontMetricsF(shapedFor(text, font)).elidedText(printable(text), Qt::ElideMiddle, width + 1);
}

QStringList wrapped(const QFont& font, const QString& text, double width) {
  if (text.isEmpty()) return {};
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  QTextLayout layout(printable(text), shapedFor(text, font));
  layout.setTextOption(option);
  layout.beginLayout();
  QStringList lines;
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(width);
    lines << layout.text().mid(line.textStart(), line.textLength()).trimmed();
  }
  layout.endLayout();
  return lines;
}

QString printable(QString text) {
  for (QChar& each : text) {
    if (each.category() == QChar::Other_Control || each.isNonCharacter()) each = QChar::ReplacementCharacter;
  }
  return text;
}

void write(QPainter& painter, QPointF anchor, Qt::Alignment side, const QString& text) {
  const auto share = [side](Qt::AlignmentFlag none, Qt::AlignmentFlag all) {
    return side.testFlag(none) ? 0 : side.testFlag(all) ? 1 : 0.5;
  };
  const QFont& font = painter.font();
  const double height = lineHeight(font);
  const QPointF corner = anchor - QPointF(widthOf(font, text) * share(Qt::AlignLeft, Qt::AlignRight),
                                          height * share(Qt::AlignTop, Qt::AlignBottom));
  const QPointF baseline = corner + QPointF(0, (height + QFontMetricsF(font).capHeight()) / 2);
  if (auto* svg = dynamic_cast<SvgPage*>(painter.device())) {
    svg->writeLabel(baseline, printable(text));
  } else {
    painter.save();
    painter.setFont(shapedFor(text, font));
    painter.setLayoutDirection(Qt::LeftToRight);  // The sentence is English, even if it starts with such a name.
    painter.drawText(baseline, printable(text));
    painter.restore();
  }
}

void writeLines(QPainter& painter, QPointF topLeft, const QStringList& lines) {
  for (const QString& line : lines) {
    write(painter, topLeft, Qt::AlignLeft | Qt::AlignTop, line);
    topLeft.ry() += lineHeight(painter.font());
  }
}

QString number(double value, int digits) {
  const double size = std::abs(value);
  const bool inFull = size < 1e7 && (size == std::round(size) || size >= std::pow(10, digits - 1));
  const QString text = inFull ? QString::number(size, 'f', 0) : QString::number(size, 'g', digits);
  return value < 0 ? u'−' + text : text;
}

double roundStep(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

std::vector<double> multiples(double step, double low, double high) {
  constexpr double kSlack = 1e-9;  // Keeps an end that rounding has moved a hair outside.
  constexpr int kMost = 1000;
  const double first = std::ceil(low / step - kSlack);
  std::vector<double> values;
  for (int i = 0; i < kMost && first + i <= high / step + kSlack; ++i) values.push_back((first + i) * step);
  return values;
}

}  // namespace framepeak::lettering
