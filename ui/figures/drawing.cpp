#include "ui/figures/drawing.h"

#include <QBuffer>
#include <QJsonDocument>
#include <QPainter>
#include <QPdfWriter>
#include <QXmlStreamWriter>

#include <algorithm>
#include <cmath>

#include "ui/figures/lettering.h"
#include "ui/figures/svg_page.h"

namespace framepeak {
namespace {

constexpr const char* kCreator = "Framepeak " FRAMEPEAK_VERSION;

QByteArray oneLineOf(const QJsonObject& record) {
  return QJsonDocument(record).toJson(QJsonDocument::Compact);
}

void paintOn(QPaintDevice& device, const Drawing& drawing, double scale, int width) {
  QPainter painter(&device);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::LosslessImageRendering);
  painter.scale(scale, scale);
  painter.fillRect(QRectF({0, 0}, drawing.size), Qt::white);
  painter.setFont(lettering::paperFont());
  drawing.paint(painter, width / drawing.size.width());
}

/// The record in Dublin Core's terms, which both SVG and PDF use for metadata.
void writeRdf(QXmlStreamWriter& xml, const Drawing& drawing) {
  xml.writeStartElement("rdf:RDF");
  xml.writeAttribute("xmlns:rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#");
  xml.writeAttribute("xmlns:dc", "http://purl.org/dc/elements/1.1/");
  xml.writeAttribute("xmlns:xmp", "http://ns.adobe.com/xap/1.0/");
  xml.writeStartElement("rdf:Description");
  xml.writeAttribute("rdf:about", "");
  xml.writeTextElement("xmp:CreatorTool", kCreator);
  xml.writeTextElement("dc:source", lettering::printable(QString::fromUtf8(oneLineOf(drawing.record))));
  xml.writeEndElement();
  xml.writeEndElement();
}

void writePng(QBuffer& file, const Drawing& drawing, int width) {
  constexpr int kQuickCompression = 70;
  QImage image = drawing.toImage(width);
  image.setText("Software", kCreator);
  image.setText("Framepeak", QString::fromUtf8(oneLineOf(drawing.record)));
  if (!image.save(&file, "png", kQuickCompression)) throw std::bad_alloc();  // Nothing else can go wrong in memory.
}

void writeSvg(QBuffer& file, const Drawing& drawing, int width) {
  const QSizeF millimetres = drawing.size * 25.4 / Drawing::kUnitsPerInch;
  QXmlStreamWriter xml(&file);
  xml.setAutoFormatting(true);
  xml.setAutoFormattingIndent(0);
  xml.writeStartDocument();
  xml.writeStartElement("svg");
  xml.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
  xml.writeAttribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
  xml.writeAttribute("width", QString("%1mm").arg(millimetres.width()));
  xml.writeAttribute("height", QString("%1mm").arg(millimetres.height()));
  xml.writeAttribute("viewBox", QString("0 0 %1 %2").arg(drawing.size.width()).arg(drawing.size.height()));
  xml.writeStartElement("metadata");
  writeRdf(xml, drawing);
  xml.writeEndElement();
  xml.writeTextElement("title", lettering::printable(drawing.title));
  SvgPage page(xml, drawing.size, static_cast<int>(Drawing::kUnitsPerInch));
  paintOn(page, drawing, 1, width);
  xml.writeEndDocument();
}

void writePdf(QBuffer& file, const Drawing& drawing, int width) {
  constexpr double kPointsPerUnit = 72 / Drawing::kUnitsPerInch;
  QByteArray rdf;
  QXmlStreamWriter xml(&rdf);
  writeRdf(xml, drawing);
  QPdfWriter pdf(&file);
  pdf.setCreator(kCreator);
  pdf.setTitle(lettering::printable(drawing.title));
  pdf.setDocumentXmpMetadata(R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">)" + rdf + "</x:xmpmeta>");
  pdf.setPageSize(QPageSize(drawing.size * kPointsPerUnit, QPageSize::Point, {}, QPageSize::ExactMatch));
  pdf.setPageMargins({});
  paintOn(pdf, drawing, pdf.resolution() / Drawing::kUnitsPerInch, width);
}

}  // namespace

QSize Drawing::pixelSize(int width) const {
  return {width, std::max(1, static_cast<int>(std::lround(size.height() * width / size.width())))};
}

QImage Drawing::toImage(int width) const {
  constexpr double kMetresPerUnit = 0.0254 / kUnitsPerInch;
  QImage image(pixelSize(width), QImage::Format_RGB32);
  if (image.isNull()) throw Error(Text::tr("There is not enough memory for a figure this large; make it narrower."));
  image.fill(Qt::white);
  const double scale = width / size.width();
  paintOn(image, *this, scale, width);
  image.setDotsPerMeterX(qRound(scale / kMetresPerUnit));
  image.setDotsPerMeterY(qRound(scale / kMetresPerUnit));
  return image;
}

QByteArray Drawing::encode(FigureFormat format, int width) const {
  if (format == FigureFormat::Gif) throw Error(Text::tr("Only frames can be saved as GIF."), Error::Kind::Usage);
  QBuffer file;
  file.open(QIODevice::WriteOnly);
  const auto write = format == FigureFormat::Png ? writePng : format == FigureFormat::Svg ? writeSvg : writePdf;
  write(file, *this, width);
  return file.data();
}

QByteArray Drawing::signedRecord() const {
  return "Framepeak " + oneLineOf(record);
}

}  // namespace framepeak
