#pragma once

#include <QPaintDevice>
#include <QPointF>
#include <QSizeF>

#include <memory>

class QXmlStreamWriter;

namespace framepeak {

/// A page on which a QPainter paints SVG elements. Unlike QSvgGenerator, it keeps each label in one piece, names
/// fallback fonts, and lets the caller write the rest of the file, with its metadata.
/// It knows what figures use: plain colours, solid and dashed lines, pictures and labels. It does not clip.
class SvgPage : public QPaintDevice {
 public:
  SvgPage(QXmlStreamWriter& xml, QSizeF size, int unitsPerInch);
  ~SvgPage() override;

  /// Writes one `text` element in the painter's font and colour. QPainter would cut "5 σ" where its script changes.
  void writeLabel(QPointF baseline, const QString& text);

  [[nodiscard]] QPaintEngine* paintEngine() const override;

 protected:
  [[nodiscard]] int metric(PaintDeviceMetric wanted) const override;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
  QSizeF size_;
  int unitsPerInch_;
};

}  // namespace framepeak
