#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

#include <cmath>

#include "app/backends.h"
#include "ui/figure_dialog/figure_dialog.h"
#include "ui/figure_dialog/plot_view.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

using Style = PlotSeries::Style;

constexpr int kPatience = 120'000;

template <class Widget>
Widget* named(const QWidget& parent, const QString& name) {
  for (Widget* each : parent.findChildren<Widget*>()) {
    if (each->accessibleName() == name) return each;
  }
  throw Error("There is no " + name);
}

QStringList labelsOf(const Plot& plot) {
  QXmlStreamReader xml(drawingOf(plot).encode(FigureFormat::Svg, 1000));
  QStringList labels;
  while (!xml.atEnd()) {
    if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") labels << xml.readElementText();
  }
  return xml.hasError() ? QStringList() : labels;
}

QImage nextPreview(FigureDialog& dialog) {
  QSignalSpy previews(&dialog, &FigureDialog::previewed);
  return previews.wait(kPatience) ? previews.last().first().value<QImage>() : QImage();
}

bool havePixelsAlike(QImage first, const QImage& second) {
  first.convertTo(second.format());
  return !first.isNull() && first == second;
}

}  // namespace

class FiguresTest : public QObject {
  Q_OBJECT

 private slots:
  void tablesHoldEveryValue() {
    Plot plot{.x = {"frame"}, .y = {"light", "ADU"}};
    plot.series = {{"=a", Style::Line, {1, 1000000}, {0.1, NAN}}, {"b \"2\"", Style::Points, {1, 1000000}, {-3, 4}}};
    QCOMPARE(plotCsv(plot), "\"frame\",\"'=a [ADU]\",\"b \"\"2\"\" [ADU]\"\n1,0.1,-3\n1000000,,4\n");

    plot.series = {{"a", Style::Line, {1}, {2}}, {"b", Style::Line, {3}, {4}, {3.5}, {5}}};
    QCOMPARE(plotCsv(plot),
             "\"series\",\"frame\",\"light [ADU]\",\"low light [ADU]\",\"high light "
             "[ADU]\"\n\"a\",1,2,,\n\"b\",3,4,3.5,5\n");

    const Plot bars{.x = {"time", "ms"}, .series = {{{}, Style::Bars, {2, 3}}}, .rows = {"a, b", "c"}};
    QCOMPARE(plotCsv(bars), "\"name\",\"time [ms]\"\n\"a, b\",2\n\"c\",3\n");
  }

  void histogramsCountEveryValueOnce() {
    const Plot plot{.x = {"n"}, .y = {"count"}, .series = {histogramOf({3, 1, 3, NAN, 4})}};
    QCOMPARE(plotCsv(plot), "\"from n\",\"to n\",\"count\"\n1,2,1\n2,3,0\n3,4,2\n4,5,1\n");
    QCOMPARE(histogramOf({0.25, 0.25}).y, std::vector<double>{2});
    QVERIFY(histogramOf({}).y.empty());
  }

  void axesHaveRoundTicksAndNamesStayText() {
    const Plot plot{.title = "<b>&",
                    .x = {"size", "px", true},
                    .y = {"time"},
                    .series = {{"one", Style::Line, {1, 1e5}, {-10, 20}}, {"two", Style::Points, {0}, {0}}}};
    const QStringList labels = labelsOf(plot);
    for (const char* label : {"<b>&", "size [px]", "time", "one", "two", "1", "100", "−10", "20"}) {
      QVERIFY2(labels.contains(label), label);
    }
  }

  void aSpikeAmongAMillionValuesShows() {
    PlotSeries series{.y = std::vector<double>(1'000'000)};
    for (std::size_t i = 0; i < series.y.size(); ++i) series.x.push_back(static_cast<double>(i));
    series.y[345'678] = 1;
    const Plot plot{.series = {series}};
    QImage image(400, 200, QImage::Format_RGB32);
    QPainter painter(&image);
    const PlotArea area = paintPlot(painter, image.rect(), plot, PlotTheme::paper());
    const auto blueAt = [&](double frame) {
      const QColor colour = image.pixelColor(static_cast<int>(area.x.placeOf(frame)), qRound(area.y.placeOf(0.8)));
      return colour.blue() - colour.red();
    };
    QVERIFY(blueAt(345'678) > 40);
    QCOMPARE(blueAt(700'000), 0);
    QVERIFY(drawingOf(plot).encode(FigureFormat::Svg, 1000).size() < 100'000);
  }

  void anyValuesCanBePlotted() {
    const std::vector<std::vector<double>> lists{
        {}, {5}, {7, 7}, {NAN, INFINITY}, {-1e300, 1e300}, {1e15, 1e15 + 1}, {0, 1e-300}};
    for (const auto& values : lists) {
      for (const Style style : {Style::LineAndPoints, Style::Histogram, Style::Bars}) {
        for (const bool isLog : {false, true}) {
          Plot plot{
              .x = {"x", {}, isLog}, .y = {"y", {}, isLog}, .series = {{{}, style, values, values, values, values}}};
          if (style == Style::Bars) plot.rows = QStringList{"a", "b"};
          QVERIFY(labelsOf(plot).contains("x"));
          QVERIFY(!drawingOf(plot).encode(FigureFormat::Svg, 1000).contains("nan"));
        }
      }
    }
  }

  void aPlotViewTellsClicksAndCopies() {
    Session session(wireBackends(false));
    PlotView view(session);
    view.setPlot({.series = {{{}, Style::Line, {0, 100}, {0, 1}}}});
    view.show();
    QVERIFY(QTest::qWaitForWindowExposed(&view));
    QSignalSpy clicks(&view, &PlotView::clicked);
    QTest::mouseClick(&view, Qt::LeftButton, {}, {qRound(view.positionOf(40)), 50});
    QCOMPARE(qRound(clicks.at(0).at(0).toDouble()), 40);
    view.findChild<QMenu*>()->actions().back()->trigger();
    QCOMPARE(QApplication::clipboard()->image().width(), 1500);
  }

  void whatIsPreviewedIsSavedAndCopied() {
    Session session(wireBackends(false));
    session.movie.show(openMovie({"sample:blinking"}));
    session.analysis.setFrame(6);
    const ShownPanes shown{
        {.show = FigureKind::Overlay, .crop = Region{20, 30, 100, 50}, .colours = ColourScheme::Light, .boost = 2}};
    FigureDialog dialog(session, shown, nullptr);
    dialog.show();
    QVERIFY(named<QPushButton>(dialog, "Save")->isDefault());
    const QImage whole = nextPreview(dialog);
    copyFigure(session, shown);
    QTRY_VERIFY_WITH_TIMEOUT(havePixelsAlike(QApplication::clipboard()->image(), whole), kPatience);

    named<QCheckBox>(dialog, "Caption")->click();
    const QImage plain = nextPreview(dialog);
    QVERIFY(plain.height() < whole.height());
    const QTemporaryDir folder;
    QSignalSpy saves(&session.saver, &Saver::saved);
    dialog.saveTo(folder.filePath("a.png"));
    QVERIFY(saves.wait(kPatience));
    const QImage saved(folder.filePath("a.png"));
    QVERIFY(havePixelsAlike(saved, plain));
    QVERIFY(saved.text("Framepeak").contains("\"frame\":7"));
    QVERIFY(saved.text("Framepeak").contains("\"crop\":[20,30,100,50]"));
  }

  void anAnimationStartsWithAllFrames() {
    Session session(wireBackends(false));
    session.movie.show(openMovie({"sample:blinking"}));
    FigureDialog dialog(session, {}, nullptr);
    named<QComboBox>(dialog, "Format")->setCurrentText("GIF animation");
    QVERIFY(!nextPreview(dialog).isNull());
    QVERIFY(named<QLabel>(dialog, "Outcome")->text().contains(QLocale().toString(1999) + " frames"));
  }
};

}  // namespace framepeak

QTEST_MAIN(framepeak::FiguresTest)

#include "window_test.moc"
