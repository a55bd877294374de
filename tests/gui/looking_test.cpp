// Stepping, zooming, pointing and changing the settings.
#include <QHeaderView>
#include <QTableView>
#include <QTextBrowser>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "ui/views/panes.h"
#include "ui/views/timeline.h"

using namespace framepeak;
using namespace framepeak::testing;

class LookingTest : public QObject {
  Q_OBJECT

  std::optional<Driver> user_;

  const Preview& shown() {
    user_->settle();
    return user_->session().preview.view()->preview;
  }
  Viewport& viewport() { return user_->window().findChild<Panes*>()->viewport(); }
  QColor colourAt(const QString& pane, QPoint pixel) {
    user_->settle();
    return user_->find(pane)->grab().toImage().pixelColor(user_->inPane(pixel));
  }

 private slots:
  void init() {
    user_.emplace(wireBackends(false));
    user_->dropSpots(41);
    user_->settle();
  }
  void cleanup() { user_.reset(); }

  void keysStepWithoutAFirstClick() {
    const QList<std::pair<Qt::Key, int>> steps{{Qt::Key_Left, 0},   {Qt::Key_Right, 1},     {Qt::Key_Period, 2},
                                               {Qt::Key_Comma, 1},  {Qt::Key_PageDown, 11}, {Qt::Key_End, 39},
                                               {Qt::Key_Right, 39}, {Qt::Key_PageUp, 29},   {Qt::Key_Home, 0}};
    for (const auto& [key, frame] : steps) {
      user_->press(key);
      QCOMPARE(shown().frame, frame);
      QCOMPARE(shown().maxima.size(), 1U);
      QCOMPARE(QPoint(shown().maxima[0].x, shown().maxima[0].y), spotIn(frame));
    }
    user_->press(Qt::Key_G, Qt::ControlModifier);
    user_->type("17");
    user_->press(Qt::Key_Return);
    user_->press(Qt::Key_Right);
    QCOMPARE(shown().frame, 17);
  }

  void keysStillStepAfterAClickOnASetting() {
    QWidget* radius = user_->find("Radius");
    Driver::click(radius, {radius->width() - 6, 5});
    user_->choose("Mask", "box3");
    user_->press(Qt::Key_Right);
    QCOMPARE(shown().report.settings.radius, 2);
    QCOMPARE(shown().report.settings.mask.text(), "box3");
    QCOMPARE(shown().frame, 1);
  }

  void fastScrubbingKeepsThePanesTogetherAndEndsOnTheLastFrame() {
    int mismatches = 0;
    const QObject scope;
    connect(&user_->session().preview, &Previewer::changed, &scope, [&] {
      const Preview& preview = user_->session().preview.view()->preview;
      const QPoint spot = spotIn(preview.frame);
      mismatches += preview.original.at(spot.x(), spot.y()) != 1000 || preview.maxima.at(0).x != spot.x();
    });
    for (int i = 0; i < 300; ++i) user_->press(i % 60 < 30 ? Qt::Key_Right : Qt::Key_Left);
    QCOMPARE(shown().frame, 0);
    QWidget* slider = user_->find("Frame slider");
    Driver::drag(slider, {5, slider->height() / 2}, {slider->width() + 50, slider->height() / 2});
    QCOMPARE(shown().frame, 39);
    QCOMPARE(mismatches, 0);
  }

  void spacePlaysAndPauses() {
    user_->choose("Playback rate", "60");
    user_->press(Qt::Key_Space);
    Driver::waitFor([&] { return user_->session().analysis.frame() > 3; });
    user_->press(Qt::Key_Space);
    const int paused = shown().frame;
    QTest::qWait(100);
    QCOMPARE(shown().frame, paused);
  }

  void eachPaneShowsTheSpotInItsPlace() {
    user_->press(Qt::Key_R);  // No rings.
    QCOMPARE(colourAt("Original", spotIn(0)), QColor(Qt::white));
    const QColor fell = colourAt("Difference", spotIn(0));
    const QColor rose = colourAt("Difference", spotIn(1));
    QVERIFY(fell.red() > fell.blue() && rose.blue() > rose.red());
    QVERIFY(colourAt("Maxima", spotIn(0)).value() > 128);
    QCOMPARE(colourAt("Maxima", spotIn(1)), QColor(Qt::black));
  }

  void theThirdPaneSwitchesToTheSummedMap() {
    const auto litAround = [&](QPoint pixel) {
      const QImage near = user_->find("Maxima")->grab({user_->inPane(pixel) - QPoint(4, 4), QSize(9, 9)}).toImage();
      return !near.allGray();
    };
    QVERIFY(!litAround(spotIn(20)));
    user_->click("Whole movie");
    QVERIFY(litAround(spotIn(20)));
    user_->press(Qt::Key_M);
    QVERIFY(!litAround(spotIn(20)));
  }

  void contrastHoldsFromFrameToFrame() {
    const Contrast first = user_->session().preview.view()->contrast;
    user_->press(Qt::Key_PageDown);
    QCOMPARE(shown().frame, 10);
    QCOMPARE(user_->session().preview.view()->contrast.response, first.response);
    QCOMPARE(user_->session().preview.view()->contrast.original.high, first.original.high);
  }

  void draggingAColourBarChangesThatPaneAlone() {
    constexpr QPoint kMidGrey(20, 3);
    const QColor original = colourAt("Original", kMidGrey);
    const QColor difference = colourAt("Difference", kMidGrey);
    auto* pane = user_->find<Pane>("Original");
    Driver::drag(pane, pane->colourBar().center(), pane->colourBar().center() - QPoint(70, 0));
    QVERIFY(colourAt("Original", kMidGrey).value() > 1.5 * original.value());
    QCOMPARE(colourAt("Difference", kMidGrey), difference);
  }

  void zoomAndPanMoveAllPanes() {
    const double fitted = viewport().mapping().scale;
    user_->press(Qt::Key_Plus);
    user_->press(Qt::Key_Plus);
    QCOMPARE(viewport().mapping().scale, 2 * fitted);
    Driver::drag(user_->find("Difference"), {40, 60}, {340, 300});
    QCOMPARE(viewport().mapping().pixelAt({1, 1}), QPoint(0, 0));
    QCOMPARE(colourAt("Original", spotIn(0)), QColor(Qt::white));
    QVERIFY(colourAt("Maxima", spotIn(0)).value() > 128);
    user_->press(Qt::Key_F);
    QCOMPARE(viewport().mapping().scale, fitted);
  }

  void aClickedPixelIsReadOutAndPlotted() {
    QWidget* pane = user_->find("Original");
    QTest::mouseMove(user_->window().windowHandle(), pane->mapTo(&user_->window(), user_->inPane(spotIn(0))));
    const int later = static_cast<int>(spotMovie(2)[1].at(8, 8));
    const QString expected =
        QString("x 8, y 8 · frame 1: 1000 · frame 2: %1 · difference: %2").arg(later).arg(1000 - later);
    QCOMPARE(user_->label("readout").simplified().left(expected.size()), expected);

    Driver::click(pane, user_->inPane(spotIn(7)));
    user_->settle();
    const PixelTrace& trace = user_->session().tracer.view()->trace;
    QCOMPARE(trace.brightness.at(7), 1000.0F);
    QCOMPARE(trace.events, std::vector{7});
  }

  void aClickOnTheTimelineGoesThere() {
    auto* timeline = user_->find<Timeline>("Timeline");
    Driver::click(timeline, {qRound(timeline->positionOf(23)), 10});
    QCOMPARE(shown().frame, 23);
  }

  void theTableSortsAndCentres() {
    user_->menu('A', 'P');  // The plain job, which has many maxima.
    auto* table = user_->find<QTableView>("Maxima of this frame");
    const auto cell = [table](int row, int column) { return table->model()->index(row, column).data().toInt(); };
    QVERIFY(shown().maxima.size() > 100);
    QCOMPARE(QPoint(cell(0, 0), cell(0, 1)), spotIn(0));

    const QHeaderView* header = table->horizontalHeader();
    Driver::click(header->viewport(), {header->sectionPosition(0) + 12, 5});
    for (int row = 1; row < table->model()->rowCount(); ++row) QVERIFY(cell(row - 1, 0) <= cell(row, 0));
    Driver::click(table->viewport(), {10, table->rowViewportPosition(1) + 3});
    QCOMPARE(viewport().crosshair().value_or(QPoint(-1, -1)), QPoint(cell(1, 0), cell(1, 1)));
    QVERIFY(user_->find<Pane>("Original")->canvas().contains(user_->inPane({cell(1, 0), cell(1, 1)})));
    QVERIFY(!viewport().isFitted());
  }

  void aDraggedRectangleLimitsTheAnalysis() {
    Driver::drag(user_->find("Original"), user_->inPane({4, 2}), user_->inPane({17, 44}));
    QVERIFY(shown().report.settings.region == (Region{4, 2, 14, 43}));
    QCOMPARE(user_->session().wholeRun.view()->maxima, 10U);
    user_->click("Clear the region");
    user_->settle();
    QCOMPARE(user_->session().wholeRun.view()->maxima, 40U);
  }

  void theWholeMovieFollowsTheSettings() {
    const auto total = [&] {
      user_->settle();
      return user_->label("summary").section(' ', 0, 0).toInt();
    };
    QCOMPARE(total(), 40);
    user_->choose("Direction", "Both");
    QCOMPARE(total(), 80);
    user_->enter("Lag", "5");
    QCOMPARE(total(), 72);
    user_->choose("Threshold kind", "Fixed");
    QCOMPARE(total(), 72);
    QWidget* slider = user_->find("Threshold slider");
    Driver::drag(slider, {5, slider->height() / 2}, {slider->width() + 50, slider->height() / 2});
    QCOMPARE(total(), 0);
    user_->enter("Threshold", "150.5");
    QCOMPARE(total(), 72);
  }

  void theMaskEditorAppliesOrUndoes() {
    const auto edit = [&](Qt::Key leave) {
      Driver::withDialog([&] { user_->menu('A', 'M'); },
                         [&] {
                           user_->enter("Weight at 1, 0", "7");
                           user_->press(leave);
                         });
      return shown().report.settings.mask.text();
    };
    QCOMPARE(edit(Qt::Key_Escape), "gauss3");
    QCOMPARE(edit(Qt::Key_Return), "1,2,1,2,4,7,1,2,1/16");
  }

  void everyControlHasANameAndTakesTheKeyboard() {
    int controls = 0;
    for (const QWidget* each : user_->window().findChildren<QWidget*>()) {
      const bool isControl = each->inherits("QAbstractButton") || each->inherits("QAbstractSpinBox") ||
                             each->inherits("QComboBox") || each->inherits("QSlider") || each->inherits("QTableView");
      if (!isControl || !each->isVisible()) continue;
      QVERIFY2(!each->accessibleName().isEmpty(), each->metaObject()->className());
      QVERIFY2(!each->toolTip().isEmpty() && (each->focusPolicy() & Qt::TabFocus), qPrintable(each->accessibleName()));
      ++controls;
    }
    QVERIFY(controls >= 20);
  }

  void helpListsTheKeys() {
    user_->press(Qt::Key_F1);
    const QString help = user_->find<QTextBrowser>("Keys and mouse")->toPlainText();
    for (const char* key : {"Right or .", "PgDown", "Home", "Space", "Ctrl+G", "Ctrl+O", "Ctrl+E"}) {
      QVERIFY2(help.contains(key), key);
    }
  }
};

QTEST_MAIN(LookingTest)
#include "looking_test.moc"
