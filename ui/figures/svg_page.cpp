#include "ui/figures/svg_page.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPainterPath>
#include <QXmlStreamWriter>

namespace framepeak {
namespace {

QString numbers(const QList<double>& values) {
  QStringList texts;
  for (const double each : values) texts << QString::number(each);
  return texts.join(' ');
}

QString outlineOf(const QPainterPath& path) {
  // By QPainterPath::ElementType: a move, a line, the first point of a curve, and its other two.
  const QString commands = "MLC ";
  QString outline;
  for (int i = 0; i < path.elementCount(); ++i) {
    const QPainterPath::Element point = path.elementAt(i);
    outline += commands[point.type] + numbers({point.x, point.y});
  }
  return path.currentPosition() == path.elementAt(0) ? outline + 'Z' : outline;  // Z joins the first corner.
}

}  // namespace

/// QPaintEngine turns lines, rectangles and ellipses into the paths and polygons that are written here.
class SvgPage::Engine : public QPaintEngine {
 public:
  explicit Engine(QXmlStreamWriter& xml) : QPaintEngine(AllFeatures), xml_(xml) {}

  [[nodiscard]] Type type() const override { return SVG; }
  bool begin(QPaintDevice* /*page*/) override { return true; }
  bool end() override { return true; }
  void updateState(const QPaintEngineState& /*state*/) override {}  // Each element asks the painter instead.

  void drawPath(const QPainterPath& path) override { writeShape(path, painter()->brush()); }

  void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
    QPainterPath path;
    path.addPolygon(QList<QPointF>(points, points + count));
    if (mode != PolylineMode) path.closeSubpath();
    if (mode == WindingMode) path.setFillRule(Qt::WindingFill);
    writeShape(path, mode == PolylineMode ? QBrush() : painter()->brush());
  }

  void drawPixmap(const QRectF& box, const QPixmap& picture, const QRectF& part) override {
    drawImage(box, picture.toImage(), part, Qt::AutoColor);
  }

  void drawImage(const QRectF& box, const QImage& picture, const QRectF& part,
                 Qt::ImageConversionFlags /*flags*/) override {
    QBuffer png;
    if (!picture.copy(part.toRect()).save(&png, "png")) throw std::bad_alloc();  // Nothing else can go wrong in memory.
    startElement("image");
    setPosition(box.topLeft());
    xml_.writeAttribute("width", numbers({box.width()}));
    xml_.writeAttribute("height", numbers({box.height()}));
    xml_.writeAttribute("preserveAspectRatio", "none");
    xml_.writeAttribute("image-rendering", "optimizeSpeed");  // Asks viewers not to smooth it.
    xml_.writeAttribute("xlink:href", "data:image/png;base64," + QString::fromLatin1(png.data().toBase64()));
    xml_.writeEndElement();
  }

  void writeLabel(QPointF baseline, const QString& text) {
    const QFont& font = painter()->font();
    startElement("text");
    setPosition(baseline);
    setColour("fill", painter()->pen().brush());
    xml_.writeAttribute("font-family", font.families().join(", ") + ", sans-serif");
    xml_.writeAttribute("font-size", QString::number(font.pixelSize()));
    if (font.bold()) xml_.writeAttribute("font-weight", "bold");
    xml_.writeAttribute("xml:space", "preserve");
    xml_.writeCharacters(text);
    xml_.writeEndElement();
  }

 private:
  void writeShape(const QPainterPath& path, const QBrush& filling) {
    if (path.isEmpty()) return;
    startElement("path");
    xml_.writeAttribute("d", outlineOf(path));
    setColour("fill", filling);
    if (filling != Qt::NoBrush && path.fillRule() == Qt::OddEvenFill) xml_.writeAttribute("fill-rule", "evenodd");
    if (const QPen& pen = painter()->pen(); pen.style() != Qt::NoPen) setStroke(pen);
    xml_.writeEndElement();
  }

  void startElement(const QString& name) {
    xml_.writeStartElement(name);
    const QTransform& to = painter()->transform();
    if (to.isIdentity()) return;
    xml_.writeAttribute("transform",
                        "matrix(" + numbers({to.m11(), to.m12(), to.m21(), to.m22(), to.dx(), to.dy()}) + ')');
  }

  void setPosition(QPointF point) {
    xml_.writeAttribute("x", numbers({point.x()}));
    xml_.writeAttribute("y", numbers({point.y()}));
  }

  void setColour(const QString& part, const QBrush& brush) {
    const QColor& colour = brush.color();
    xml_.writeAttribute(part, brush == Qt::NoBrush ? "none" : colour.name());
    if (colour.alpha() < 255) xml_.writeAttribute(part + "-opacity", numbers({colour.alphaF()}));
  }

  void setStroke(const QPen& pen) {
    setColour("stroke", pen.brush());
    xml_.writeAttribute("stroke-width", numbers({pen.widthF()}));
    const Qt::PenCapStyle cap = pen.capStyle();
    xml_.writeAttribute("stroke-linecap", cap == Qt::FlatCap ? "butt" : cap == Qt::RoundCap ? "round" : "square");
    const Qt::PenJoinStyle join = pen.joinStyle();
    xml_.writeAttribute("stroke-linejoin", join == Qt::BevelJoin ? "bevel" : join == Qt::RoundJoin ? "round" : "miter");
    QList<double> dashes = pen.dashPattern();
    for (double& length : dashes) length *= pen.widthF();  // Qt measures them in pen widths.
    if (!dashes.isEmpty()) xml_.writeAttribute("stroke-dasharray", numbers(dashes));
  }

  QXmlStreamWriter& xml_;
};

SvgPage::SvgPage(QXmlStreamWriter& xml, QSizeF size, int unitsPerInch)
    : engine_(std::make_unique<Engine>(xml)), size_(size), unitsPerInch_(unitsPerInch) {}

SvgPage::~SvgPage() = default;

void SvgPage::writeLabel(QPointF baseline, const QString& text) {
  engine_->writeLabel(baseline, text);
}

QPaintEngine* SvgPage::paintEngine() const {
  return engine_.get();
}

int SvgPage::metric(PaintDeviceMetric wanted) const {
  switch (wanted) {
    case PdmWidth:
      return size_.toSize().width();
    case PdmHeight:
      return size_.toSize().height();
    case PdmDpiX:
    case PdmDpiY:
      return unitsPerInch_;
    case PdmDevicePixelRatio:
      return 1;
    default:
      return QPaintDevice::metric(wanted);
  }
}

}  // namespace framepeak
