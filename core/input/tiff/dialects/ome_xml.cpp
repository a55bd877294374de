#include "core/input/tiff/dialects/ome_xml.h"

#include <QXmlStreamReader>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

/// The attributes of the element that the reader is at.
class Attributes {
 public:
  explicit Attributes(const QXmlStreamReader& xml) : all_(xml.attributes()) {}

  [[nodiscard]] bool has(const char* name) const { return all_.hasAttribute(QLatin1String(name)); }
  [[nodiscard]] QString text(const char* name, const char* fallback = "") const {
    return has(name) ? all_.value(QLatin1String(name)).toString() : QString(fallback);
  }
  [[nodiscard]] double number(const char* name) const { return all_.value(QLatin1String(name)).toDouble(); }
  [[nodiscard]] int index(const char* name) const { return axisSize(number(name) + 1) - 1; }

 private:
  QXmlStreamAttributes all_;
};

OmeTiffData readTiffData(QXmlStreamReader& xml) {
  const Attributes attributes(xml);
  OmeTiffData data;
  data.start[Axis::Channel] = attributes.index("FirstC");
  data.start[Axis::Slice] = attributes.index("FirstZ");
  data.start[Axis::Time] = attributes.index("FirstT");
  data.directory = attributes.index("IFD");
  if (attributes.has("IFD")) data.planes = 1;
  for (const char* name : {"NumPlanes", "PlaneCount"}) {
    if (attributes.has(name)) data.planes = attributes.index(name);
  }
  while (xml.readNextStartElement()) {
    if (xml.name() == u"UUID") {
      data.fileName = Attributes(xml).text("FileName");
      data.uuid = xml.readElementText().trimmed();
    } else {
      xml.skipCurrentElement();
    }
  }
  return data;
}

OmeImage readPixels(QXmlStreamReader& xml) {
  const Attributes pixels(xml);
  OmeImage image;
  image.grid.setOrder(pixels.text("DimensionOrder").toStdString());
  image.grid.sizes[Axis::Channel] = axisSize(pixels.number("SizeC"));
  image.grid.sizes[Axis::Slice] = axisSize(pixels.number("SizeZ"));
  image.grid.sizes[Axis::Time] = axisSize(pixels.number("SizeT"));
  image.pixelSizeNm = nanometres(pixels.number("PhysicalSizeX"), pixels.text("PhysicalSizeXUnit", "um"));
  image.pixelHeightNm = nanometres(pixels.number("PhysicalSizeY"), pixels.text("PhysicalSizeYUnit", "um"));

  while (xml.readNextStartElement()) {
    if (xml.name() == u"TiffData") {
      image.data.push_back(readTiffData(xml));
      continue;
    }
    const Attributes plane(xml);
    if (xml.name() == u"Plane" && plane.has("DeltaT") && plane.index("TheC") == 0 && plane.index("TheZ") == 0) {
      const double unit = seconds(1000, plane.text("DeltaTUnit", "s")).value_or(0);
      image.stamps.push_back({plane.index("TheT"), plane.number("DeltaT") * unit});
    }
    xml.skipCurrentElement();
  }
  image.frameIntervalSeconds = seconds(pixels.number("TimeIncrement"), pixels.text("TimeIncrementUnit", "s"));
  return image;
}

}  // namespace

std::optional<OmeXml> parseOmeXml(const QByteArray& text) {
  // Decoded first, since some programs put a Latin-1 micro sign into what they declare to be UTF-8.
  QXmlStreamReader xml(QString::fromUtf8(text).trimmed());
  while (!xml.atEnd() && !xml.isStartElement() && !xml.isDTD()) xml.readNext();
  if (!xml.isStartElement() || xml.name() != u"OME") return {};

  OmeXml ome{Attributes(xml).text("UUID")};
  while (!xml.atEnd()) {
    if (xml.readNext() != QXmlStreamReader::StartElement) continue;
    if (xml.name() == u"Pixels") {
      ome.images.push_back(readPixels(xml));
    } else if (xml.name() == u"BinaryOnly") {
      ome.metadataFile = Attributes(xml).text("MetadataFile");
    } else if (xml.name().startsWith(u"ModuloAlong")) {
      ome.hasFoldedAxes = true;
    }
  }
  ome.isDamaged = xml.hasError();
  return ome;
}

}  // namespace framepeak::tiff
