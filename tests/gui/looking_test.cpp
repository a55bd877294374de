// Stepping, zooming, pointing and changing the settings.
#include <QApplication>
#include <QTextBrowser>
#include <QToolTip>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "ui/panels/frame_bar.h"
#include "ui/views/panes.h"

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
    user_->click("Settings");
    QCoreApplication::processEvents();
    QWidget* radius = user_->find("Radius");
    Driver::click(radius, {radius->width() - 6, 5});
    user_->choose("Mask", "box3");
    user_->press(Qt::Key_Right);
    QCOMPARE(shown().report.settings.maxima.radius, 2);
    QCOMPARE(shown().report.settings.maxima.mask.text(), "box3");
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
    QVERIFY(!user_->window().findChild<FrameBar*>()->isPlaying());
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
    const PaneContrast first = user_->session().preview.view()->contrast;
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
    const double fitted = viewport().placement().scale;
    user_->press(Qt::Key_Plus);
    user_->press(Qt::Key_Plus);
    QCOMPARE(viewport().placement().scale, 2 * fitted);
    Driver::drag(user_->find("Difference"), {40, 60}, {340, 300});
    QCOMPARE(viewport().placement().pixelAt({1, 1}), QPoint(0, 0));
    QCOMPARE(colourAt("Original", spotIn(0)), QColor(Qt::white));
    QVERIFY(colourAt("Maxima", spotIn(0)).value() > 128);
    user_->press(Qt::Key_F);
    QCOMPARE(viewport().placement().scale, fitted);
  }

  void thePixelUnderTheMouseIsReadOut() {
    QWidget* pane = user_->find("Original");
    QTest::mouseMove(user_->window().windowHandle(), pane->mapTo(&user_->window(), user_->inPane(spotIn(0))));
    const int later = static_cast<int>(spotMovie(2)[1].at(8, 8));
    const QString expected =
        QString("x 8, y 8 · frame 1: 1000 · frame 2: %1 · difference: %2").arg(later).arg(1000 - later);
    QCOMPARE(user_->label("readout").simplified().left(expected.size()), expected);
  }

  void aDraggedRectangleLimitsTheAnalysis() {
    Driver::drag(user_->find("Original"), user_->inPane({4, 2}), user_->inPane({17, 44}));
    QVERIFY(!shown().report.settings.region);
    user_->choose("Tool", "Drag a region");
    Driver::drag(user_->find("Original"), user_->inPane({4, 2}), user_->inPane({17, 44}));
    QVERIFY(shown().report.settings.region == (Region{4, 2, 14, 43}));
    QCOMPARE(user_->session().wholeRun.view()->found, 10U);
    user_->click("Clear the region");
    user_->settle();
    QCOMPARE(user_->session().wholeRun.view()->found, 40U);
  }

  void theWholeMovieFollowsTheSettings() {
    const auto total = [&] {
      user_->settle();
      return user_->label("summary").section(' ', 0, 0).toInt();
    };
    QCOMPARE(total(), 40);
    user_->press(Qt::Key_S);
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
      return shown().report.settings.maxima.mask.text();
    };
    QCOMPARE(edit(Qt::Key_Escape), "gauss3");
    QCOMPARE(edit(Qt::Key_Return), "1,2,1,2,4,7,1,2,1/16");
  }

  void everyControlHasANameAndTakesTheKeyboard() {
    user_->click("Settings");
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

  void theFirstSightIsCalm() {
    for (const char* name : {"Device", "Find", "Threshold", "Pixel size", "Gain", "Tool", "Export…", "Original",
                             "Difference", "Maxima", "Timing"}) {
      QVERIFY2(user_->shows(name), name);
    }
    for (const char* name : {"Lag", "Mask", "Direction", "Radius", "Timeline", "Table", "Correct drift"}) {
      QVERIFY2(!user_->shows(name), name);
    }
  }

  void everythingFitsASmallScreen() {
    const auto requireFit = [](const QWidget* window) {
      QCoreApplication::processEvents();
      const QSize least = window->minimumSizeHint();
      QVERIFY2(least.boundedTo(kSmallScreen) == least,
               qPrintable(QString("%1: %2 x %3").arg(window->windowTitle()).arg(least.width()).arg(least.height())));
    };
    user_->click("Settings");
    for (const char* target : {"Maxima", "Molecules"}) {
      user_->choose("Find", target);
      user_->settle();
      requireFit(&user_->window());
    }
    const auto requireFitOfDialog = [&] {
      requireFit(QApplication::activeModalWidget());
      QApplication::activeModalWidget()->close();
    };
    for (const Qt::Key key : {Qt::Key_E, Qt::Key_I}) {
      user_->press(key, Qt::ControlModifier);
      requireFitOfDialog();
    }
    Driver::withDialog([&] { user_->press(Qt::Key_S, Qt::ControlModifier); }, requireFitOfDialog);
    Driver::withDialog([&] { user_->click("Work out the gain"); }, requireFitOfDialog);
    for (const char item : {'M', 'R'}) Driver::withDialog([&] { user_->menu('A', item); }, requireFitOfDialog);
  }

  void aNumberTakesACommaOrAPointInEveryLocale_data() {
    QTest::addColumn<QString>("locale");
    for (const char* name : {"en_US", "de_DE", "fr_FR", "de_CH", "ar_EG"}) QTest::newRow(name) << name;
  }
  void aNumberTakesACommaOrAPointInEveryLocale() {
    QFETCH(QString, locale);
    user_->window().setLocale(QLocale(locale));
    user_->click("Settings");
    const auto sizeAfter = [&](const QString& typed) {
      user_->enter("Pixel size", typed);
      return user_->session().analysis.units().pixelSizeNm.value_or(0);
    };
    QCOMPARE(sizeAfter("107,5"), 107.5);
    QCOMPARE(sizeAfter("64.125"), 64.125);
    QCOMPARE(sizeAfter("64,375"), 64.375);
    QWidget* field = user_->find("Pixel size");
    const QColor plain = field->palette().base().color();
    for (const char* nonsense : {"1,000.5", "1.2.3", "12x", "1 0", "-4", "nan"}) {
      QCOMPARE(sizeAfter(nonsense), 64.375);
      QVERIFY2(field->palette().base().color() != plain && QToolTip::text().startsWith("Type a number"), nonsense);
    }
    user_->enter("Lag", "1,5");
    QCOMPARE(field->palette().base().color(), plain);
    QCOMPARE(user_->session().analysis.settings().maxima.lag, 1);
    QVERIFY(QToolTip::text().startsWith("Type a whole number"));
  }

  void helpHasTheManualAndItsLinks() {
    user_->menu('H', 'M');
    auto* help = user_->find<QTextBrowser>("Help");
    QVERIFY(help->toPlainText().contains("The three panes"));
    help->setSource(QUrl("lab.md"));
    QVERIFY(help->toPlainText().contains("kernel") && !help->toPlainText().contains("The three panes"));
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
