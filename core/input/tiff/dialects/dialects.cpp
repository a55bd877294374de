#include "core/input/tiff/dialects/dialects.h"

#include <tiff.h>

#include <QRegularExpression>

#include <cmath>

namespace framepeak::tiff {
namespace {

constexpr std::uint64_t kNdTiffMark = 483729;

/// Rounds off the error of TIFF's fractions, so that 107 nm does not show as 107.0000045.
std::optional<double> ifMeaningful(double value) {
  if (value <= 0 || !std::isfinite(value)) return {};
  return QString::number(value, 'g', 7).toDouble();
}

/// `µsec` and `microseconds` both become `us`.
QString symbolOf(const QString& unit) {
  // Case folding turns the micro sign into the Greek letter.
  static const std::vector<std::pair<QRegularExpression, QString>> spellings{
      {QRegularExpression("^microns?$"), "um"},  {QRegularExpression("^(micro|μ)"), "u"},
      {QRegularExpression("^nano"), "n"},        {QRegularExpression("^milli"), "m"},
      {QRegularExpression("^centi"), "c"},       {QRegularExpression("met(er|re)s?$"), "m"},
      {QRegularExpression("sec(ond)?s?$"), "s"}, {QRegularExpression("^min(ute)?s?$"), "min"},
      {QRegularExpression("^h(ou)?rs?$"), "h"}};
  QString symbol = unit.toCaseFolded();
  if (symbol.size() <= 2 && !symbol.startsWith(u'μ') && symbol != u"hr") return symbol;  // A folder has many files.
  for (const auto& [spelling, letters] : spellings) symbol.replace(spelling, letters);
  return symbol;
}

}  // namespace

void readUnlabelled(OpenedFile& file, FileSet& set) {
  const Entry* description = file.first.find(TIFFTAG_IMAGEDESCRIPTION);
  const bool lostLabels = description && !file.tags.holds(description->offset, description->count);
  const std::uint64_t mark = file.tags.numberAt(8);
  const bool foreignLabels = file.first.find(kFluoViewTag) || mark == kNdTiffMark || mark == kMicroManagerMark;
  if ((lostLabels || foreignLabels) && file.index.pages.size() > 1) {
    set.info.notes << Text::tr(
                          "The labels of the pages of %1 cannot be read, so every page is taken for a time "
                          "point. If channels alternate, set the interleave (--interleave).")
                          .arg(file.name());
  }
  const bool isOnePlanarPage = file.index.pages.size() == 1 && set.info.isColour &&
                               file.tags.number(file.first, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  // A camera's colour picture is rarely both planar and deeper than 8 bits.
  if (isOnePlanarPage && file.index.format.type.bits > 8) set.info.notes << colourPageNote(file);
  set.fill(file, {});
}

QString colourPageNote(const OpenedFile& file) {
  return Text::tr(
             "%1 is one colour page of %2 planes, so it is one frame. If the planes are grey frames, save them as "
             "pages: in tifffile, with photometric=\"minisblack\".")
      .arg(file.name(), QString::number(file.index.format.samples));
}

QByteArray descriptionOf(OpenedFile& file, std::uint64_t limit) {
  return file.tags.text(file.first, TIFFTAG_IMAGEDESCRIPTION, limit);
}

bool descriptionStartsWith(OpenedFile& file, QByteArrayView prefix) {
  return descriptionOf(file, prefix.size()).startsWith(prefix);
}

QMap<QByteArray, QByteArray> keysAndValues(const QByteArray& text) {
  QMap<QByteArray, QByteArray> values;
  for (const QByteArray& line : QByteArray(text).replace('\r', '\n').split('\n')) {
    const qsizetype equals = line.indexOf('=');
    if (equals > 0) values.insert(line.left(equals).trimmed(), line.mid(equals + 1).trimmed());
  }
  return values;
}

int axisSize(double claimed) {
  return claimed >= 1 ? static_cast<int>(std::min(claimed, kMaxFrames + 1.0)) : 1;
}

double unitsPerPixel(OpenedFile& file, std::uint16_t tag) {
  const Entry* resolution = file.first.find(tag);
  const double pixelsPerUnit = resolution ? file.tags.ratioAt(resolution->offset) : 0;
  return pixelsPerUnit > 0 ? 1 / pixelsPerUnit : 0;
}

void setPixelSize(MovieInfo& info, std::optional<double> widthNm, std::optional<double> heightNm) {
  constexpr double kRounding = 1e-5;
  if (!widthNm) return;
  info.pixelSizeNm = widthNm;
  info.pixelHeightNm = heightNm && std::abs(*heightNm / *widthNm - 1) > kRounding ? heightNm : std::nullopt;
}

QString unitFrom(const QByteArray& text) {
  static const QRegularExpression escape(R"(\\+u([[:xdigit:]]{4}))");
  const QByteArray bytes(text.constData());
  QString unit = bytes.isValidUtf8() ? QString::fromUtf8(bytes) : QString::fromLatin1(bytes);
  if (const auto match = escape.match(unit); match.hasMatch()) {
    unit.replace(match.captured(), QChar(match.captured(1).toUShort(nullptr, 16)));
  }
  return unit.trimmed();
}

std::optional<double> nanometres(double length, const QString& unit) {
  static const QMap<QString, double> factors{{"pm", 1e-3}, {"å", 0.1},  {"angstrom", 0.1}, {"nm", 1}, {"um", 1e3},
                                             {"mm", 1e6},  {"cm", 1e7}, {"in", 2.54e7},    {"m", 1e9}};
  return ifMeaningful(length * factors.value(symbolOf(unit)));
}

std::optional<double> seconds(double duration, const QString& unit) {
  static const QMap<QString, double> factors{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3},
                                             {"s", 1},     {"min", 60},  {"h", 3600}};
  return ifMeaningful(duration * factors.value(symbolOf(unit)));
}

}  // namespace framepeak::tiff
