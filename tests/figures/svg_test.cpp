#include <QPainter>
#include <QPainterPath>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include "ui/figures/drawing.h"
#include "ui/figures/lettering.h"

namespace framepeak {
namespace {

using Paint = void (*)(QPainter&);

constexpr int kWidth = 1000;

QImage shownByLibrsvg(const QByteArray& svg) {
  QProcess viewer;
  viewer.start("rsvg-convert", {"--width", QString::number(kWidth)});
  viewer.write(svg);
  viewer.closeWriteChannel();
  viewer.waitForFinished();
  return QImage::fromData(viewer.readAllStandardOutput());
}

/// The pixels that differ by more than smoothed edges do, as a share of those that are painted in `expected`.
double shareUnlike(const QImage& expected, const QImage& actual) {
  int painted = 0;
  int unlike = 0;
  for (int y = 0; y < expected.height(); ++y) {
    for (int x = 0; x < expected.width(); ++x) {
      painted += qGray(expected.pixel(x, y)) < 255 ? 1 : 0;
      unlike += std::abs(qGray(expected.pixel(x, y)) - qGray(actual.pixel(x, y))) > 80 ? 1 : 0;
    }
  }
  return static_cast<double>(unlike) / painted;
}

}  // namespace

class SvgTest : public QObject {
  Q_OBJECT

 private slots:
  void anotherProgramShowsWhatQtPaints_data() {
    QTest::addColumn<Paint>("paint");
    QTest::newRow("a frame") << +[](QPainter& painter) {
      painter.setPen(QPen(Qt::blue, 12));
      painter.drawRect(QRectF(20, 20, 30, 15));
    };
    QTest::newRow("a dashed line") << +[](QPainter& painter) {
      painter.setPen(QPen(Qt::black, 3, Qt::DashLine, Qt::FlatCap));
      painter.drawLine(QLineF(5, 5, 95, 50));
    };
    QTest::newRow("an open line is not filled") << +[](QPainter& painter) {
      painter.setPen(QPen(Qt::red, 8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      painter.setBrush(Qt::black);
      painter.drawPolyline(QPolygonF({{10, 10}, {50, 50}, {90, 10}}));
    };
    QTest::newRow("marks") << +[](QPainter& painter) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(Qt::darkGreen);
      painter.drawEllipse(QPointF(25, 30), 20, 15);
      painter.drawPolygon(QPolygonF({{60, 50}, {75, 10}, {90, 50}}));
    };
    QTest::newRow("a shade with a hole") << +[](QPainter& painter) {
      QPainterPath shade;
      shade.addRect(10, 10, 80, 40);
      shade.addRect(20, 20, 40, 20);
      painter.fillPath(shade, QColor(0, 0, 0, 128));
    };
    QTest::newRow("a stretched picture") << +[](QPainter& painter) {
      QImage picture(3, 2, QImage::Format_RGB32);
      picture.fill(Qt::black);
      picture.setPixelColor(1, 0, Qt::yellow);
      painter.drawImage(QRectF(5, 10, 90, 40), picture.scaled(300, 300));
    };
    QTest::newRow("a bold, upright label") << +[](QPainter& painter) {
      painter.setFont(lettering::bold(painter.font()));
      painter.translate(40, 30);
      painter.rotate(-90);
      lettering::write(painter, {0, 0}, Qt::AlignTop, "5  σ <b>");
    };
  }

  void anotherProgramShowsWhatQtPaints() {
    if (QStandardPaths::findExecutable("rsvg-convert").isEmpty()) QSKIP("needs rsvg-convert");
    QFETCH(const Paint, paint);
    const Drawing drawing{.size = {100, 60}, .paint = [paint](QPainter& painter, double) { paint(painter); }};
    const QImage expected = drawing.toImage(kWidth);
    const QByteArray svg = drawing.encode(FigureFormat::Svg, kWidth);
    const QImage shown = shownByLibrsvg(svg);
    QVERIFY(shown.rect().contains(expected.rect()));
    const double unlike = shareUnlike(expected, shown);
    const double allowed = svg.contains("<text") ? 0.1 : 0.015;  // The two programs space letters differently.
    QVERIFY2(unlike < allowed, qPrintable(QString::number(unlike)));
  }
};

}  // namespace framepeak

QTEST_MAIN(framepeak::SvgTest)
#include "svg_test.moc"
