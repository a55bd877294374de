#pragma once

#include <QFont>
#include <QPointF>
#include <QStringList>

#include <vector>

class QPainter;

/// Text and numbers as figures write them. Any text stays plain, so it may hold a file's name.
namespace framepeak::lettering {

/// The font of saved figures: about 8 points at their printed size.
[[nodiscard]] QFont paperFont();
[[nodiscard]] QFont bold(QFont font);

[[nodiscard]] double widthOf(const QFont& font, const QString& text);
[[nodiscard]] double lineHeight(const QFont& font);
[[nodiscard]] QString elided(const QFont& font, const QString& text, double width);
[[nodiscard]] QStringList wrapped(const QFont& font, const QString& text, double width);
/// With a replacement for each character that neither a font nor XML can hold.
[[nodiscard]] QString printable(QString text);

/// Writes one line. `side` says which of its edges lie at `anchor`; along an axis with none, its middle does.
void write(QPainter& painter, QPointF anchor, Qt::Alignment side, const QString& text);
void writeLines(QPainter& painter, QPointF topLeft, const QStringList& lines);

/// To `digits` digits, with a true minus sign, and an exponent only for very large and very small numbers.
[[nodiscard]] QString number(double value, int digits = 4);
/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
[[nodiscard]] double roundStep(double least);
/// The multiples of `step` from `low` to `high`.
[[nodiscard]] std::vector<double> multiples(double step, double low, double high);

}  // namespace framepeak::lettering
