// Opening, exporting, and what is remembered between starts.
#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QSettings>
#include <QSplitter>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "tests/support/tiff_builder.h"
#include "ui/figure_dialog/figure_dialog.h"
#include "ui/inputs/reading_dialog.h"
#include "ui/views/panes.h"

using namespace framepeak;
using namespace framepeak::testing;

class FilesTest : public QObject {
  Q_OBJECT

  std::optional<Driver> user_;

  QString pixelSize_;

  /// Such as "Table/Numbers": one of the four entries, and how its format's name starts.
  void pickKind(const QString& kind) {
    auto* kinds = user_->find<QListWidget>("What to export");
    QCOMPARE(kinds->count(), 4);
    const QListWidgetItem* entry = kinds->findItems(kind.section('/', 0, 0), Qt::MatchExactly).at(0);
    Driver::click(kinds->viewport(), kinds->visualItemRect(entry).center());
    if (kind.contains('/')) user_->choose("Format", kind.section('/', 1));
  }

  void exportAs(const QString& kind, const QString& frames, const QString& name) {
    if (kind == "Table/Localizations") user_->enter("Pixel size", pixelSize_);
    user_->press(Qt::Key_E, Qt::ControlModifier);
    pickKind(kind);
    if (!frames.isEmpty()) user_->choose("Frames", frames);
    user_->withFile(name, [&] { user_->press(Qt::Key_Return); });
    user_->settle();
  }
  void openSpots() {
    user_->dropSpots(11);
    user_->settle();
  }

 private slots:
  void init() {
    user_.emplace(wireBackends(false));
    pixelSize_ = "100";
  }
  void cleanup() { user_.reset(); }

  void fromOpeningToExport() {
    writeStack(user_->path("5 µm <b>细胞.tif"), spotMovie(11));
    user_->withFile("5 µm <b>细胞.tif", [&] { user_->press(Qt::Key_O, Qt::ControlModifier); });
    user_->settle();
    QCOMPARE(user_->window().windowTitle(), "5 µm <b>细胞.tif — Framepeak");
    QCOMPARE(user_->label("timedDevice"), user_->session().devices.backends().builtInCpu.name);

    exportAs("Table/List of maxima", {}, "all.csv");
    const QList<QByteArray> rows = user_->contents("all.csv").trimmed().split('\n');
    QCOMPARE(rows.size(), 11);
    for (int frame = 0; frame < 10; ++frame) {
      const QString start = QString("%1,%2,%3,").arg(frame + 1).arg(spotIn(frame).x()).arg(spotIn(frame).y());
      QCOMPARE(rows[frame + 1].left(start.size()), start);
    }
    user_->press(Qt::Key_Right);
    exportAs("Table/List of maxima", "This frame", "one.csv");
    QCOMPARE(user_->contents("one.csv"), rows[0] + '\n' + rows[2] + '\n');
  }

  void theFirstExportIsOfferedBesideTheMovie() {
    openSpots();
    user_->press(Qt::Key_E, Qt::ControlModifier);
    Driver::withDialog([&] { user_->press(Qt::Key_Return); }, [&] { user_->press(Qt::Key_Return); });
    user_->settle();
    QVERIFY(user_->contents("spots_maxima.csv").startsWith("frame,x,y,value\n"));
  }

  void everyKindOfExportIsWritten() {
    openSpots();
    exportAs("Maps/Plain maps of maxima (TIFF", {}, "maps.tif");
    QVERIFY(openMovie({user_->path("maps.tif")})->frame(9).at(spotIn(9).x(), spotIn(9).y()) > 200);
    exportAs("Maps/Difference", {}, "difference.tif");
    QVERIFY(openMovie({user_->path("difference.tif")})->frame(0).at(spotIn(1).x(), spotIn(1).y()) < -200);
    exportAs("Sum/Summed map (TIFF", {}, "sum.tif");
    QCOMPARE(openMovie({user_->path("sum.tif")})->shape().width, 4 * 64);
    exportAs("Sum/Summed map (PNG", {}, "sum");
    QCOMPARE(QImage(user_->path("sum.png")).height(), 4 * 48);
    exportAs("Table/Numbers", {}, "stats.csv");
    QVERIFY(user_->contents("stats.csv").startsWith("frame,maxima,rms\n1,1,"));
    exportAs("Table/Localizations", {}, "places.csv");
    QCOMPARE(qRound(user_->contents("places.csv").split('\n').at(1).split(',').at(2).toDouble() / 50), 17);
    exportAs("Maps/The movie under", {}, "filtered.tif");
    QCOMPARE(openMovie({user_->path("filtered.tif")})->frameCount(), 11);
    user_->press(Qt::Key_End);
    exportAs("Maps/Plain maps of maxima (PNG", "This frame", "map.png");
    QCOMPARE(QDir(user_->path("map")).entryList({"map_*"}), QStringList{"map_0010.png"});
    QCOMPARE(QImage(user_->path("map/map_0010.png")).pixelColor(spotIn(9)), QColor(Qt::white));
  }

  void mapsAreWhatThePaneShowsInAFolderOfTheirOwn() {
    user_->dropSpots(4);
    user_->settle();
    user_->press(Qt::Key_E, Qt::ControlModifier);
    pickKind("Maps");
    Driver::withDialog(
        [&] {
          user_->press(Qt::Key_Return);
          QCoreApplication::processEvents();
        },
        [&] {
          Driver::waitFor([&] { return user_->label("Outcome").startsWith("3 numbered files"); });
          user_->withFile("maps", [&] { user_->click("Save"); });
        });
    user_->settle();
    QCOMPARE(QDir(user_->path("maps")).entryList(QDir::Files),
             QStringList({"maps_0001.png", "maps_0002.png", "maps_0003.png"}));
    const QImage picture(user_->path("maps/maps_0002.png"));
    QVERIFY(picture.width() >= 1000 && !picture.allGray());
  }

  void aFailedExportSaysWhy() {
    openSpots();
    exportAs("Maps/Plain maps of maxima (TIFF", {}, "maps.doc");
    QVERIFY(user_->banner("Error").contains("maps.doc"));
    QVERIFY(!QFile::exists(user_->path("maps.doc")));
  }

  void aDecimalCommaReachesTheExport() {
    openSpots();
    pixelSize_ = "107,5";
    exportAs("Table/Localizations", {}, "places.csv");
    QVERIFY(std::abs(user_->contents("places.csv").split('\n').at(1).split(',').at(2).toDouble() / 107.5 - 8.5) < 0.2);
  }

  void aForeignFileIsReplacedOnlyWhenTheUserSaysSo() {
    openSpots();
    writeStack(user_->path("raw.tif"), spotMovie(3));
    const QByteArray raw = user_->contents("raw.tif");
    user_->press(Qt::Key_E, Qt::ControlModifier);
    pickKind("Maps/Plain maps of maxima (TIFF");
    Driver::withDialog([&] { user_->press(Qt::Key_Return); },
                       [&] {
                         user_->typePath("raw.tif");
                         Driver::withDialog([&] { user_->press(Qt::Key_Return); }, [&] { Driver::answer("Yes"); });
                       });
    user_->settle();
    QVERIFY(user_->banner("Error").contains("raw.tif"));
    QCOMPARE(user_->contents("raw.tif"), raw);
    user_->click("Replace it anyway");
    user_->settle();
    QCOMPARE(openMovie({user_->path("raw.tif")})->frameCount(), 10);
  }

  void savesWaitInAQueueAndOutliveTheWindow() {
    for (int i = 0; i < 20; ++i) user_->session().saver.save(user_->path(QString("%1.csv").arg(i)), "a,b\n");
    user_->quit();
    QCOMPARE(QDir(user_->path("")).entryList({"*.csv"}).size(), 20);
  }

  void aFigureIsWhatThePanesShow() {
    openSpots();
    for (int i = 0; i < 4; ++i) user_->press(Qt::Key_Plus);
    user_->press(Qt::Key_BracketRight);
    user_->press(Qt::Key_BracketRight);
    user_->menu('V', 'P');
    user_->press(Qt::Key_W);
    const FigureOptions shown = user_->window().findChild<Panes*>()->shown().options;
    QVERIFY(shown.colours == ColourScheme::Light);
    QVERIFY(shown.crop.value_or(Region()).contains(32, 24) && shown.crop.value_or(Region()).width <= 20);
    QCOMPARE(shown.contrast.value_or(PaneContrast()).response, user_->session().preview.view()->contrast.response / 2);

    QGuiApplication::clipboard()->clear();
    user_->press(Qt::Key_C, Qt::ControlModifier);
    Driver::waitFor([] { return !QGuiApplication::clipboard()->image().isNull(); });
    QVERIFY(QGuiApplication::clipboard()->image().width() >= 1000);

    user_->press(Qt::Key_E, Qt::ControlModifier);
    pickKind("Figure");
    Driver::withDialog(
        [&] {
          user_->press(Qt::Key_Return);
          QCoreApplication::processEvents();
        },
        [&] { user_->withFile("figure.png", [&] { user_->click("Save"); }); });
    user_->settle();
    QCOMPARE(QImage(user_->path("figure.png")).size(), QGuiApplication::clipboard()->image().size());
  }

  void anEmptyWindowOffersTheSamples() {
    user_->click("Blinking molecules");
    Driver::waitFor([&] { return user_->session().preview.view() != nullptr; });
    QCOMPARE(user_->session().movie.get()->info().inputs, QStringList{"sample:blinking"});
    QVERIFY(!user_->shows("Blinking molecules"));
  }

  void aBadFileLeavesTheMovieOpen() {
    openSpots();
    writeFile(user_->path("notes.tif"), "This is no picture.");
    user_->drop(user_->path("notes.tif"));
    user_->settle();
    QVERIFY(user_->banner("Error").contains("notes.tif"));
    QVERIFY(user_->window().windowTitle().startsWith("spots.tif"));
    user_->click("Dismiss");
    QVERIFY(!user_->shows("Error"));
  }

  void oneNumberedFileOffersItsSequence() {
    const std::vector<Frame> frames = spotMovie(12);
    for (int i = 0; i < 12; ++i) writeStack(user_->path(QString("%1.tif").arg(i + 1)), {frames[i]});
    user_->drop(user_->path("3.tif"));
    user_->settle();
    QVERIFY(user_->find("Notes")->accessibleDescription().contains("lag 0"));
    user_->click("Open them all as one movie");
    user_->settle();
    QCOMPARE(user_->session().movie.get()->frameCount(), 12);
    QCOMPARE(user_->session().wholeRun.view()->found, 11U);
  }

  void axesAreOfferedOnlyWhereTheyExist() {
    openSpots();
    QVERIFY(!user_->shows("Channel") && !user_->shows("Slice") && !user_->shows("Position"));
    writeStack(user_->path("hyper.tif"), spotMovie(24), "ImageJ=1.53\nimages=24\nchannels=2\nslices=3\nframes=4\n");
    user_->drop(user_->path("hyper.tif"));
    user_->settle();
    QVERIFY(!user_->shows("Position"));
    user_->enter("Channel", "2");
    user_->settle();
    user_->enter("Slice", "3");
    user_->settle();
    QCOMPARE(user_->session().preview.view()->preview.maxima.at(0).x, spotIn(5).x());
  }

  void aDoubtfulReadingOffersItsDialog() {
    QVERIFY(QDir().mkdir(user_->path("parts")));
    for (const char* name : {"parts/a1.tif", "parts/a2.tif", "parts/a3.tif"})
      writeStack(user_->path(name), spotMovie(2));
    user_->drop(user_->path("parts"));
    user_->settle();
    user_->click("Join them as one movie");
    user_->settle();
    QVERIFY(user_->banner("Question on the files").contains("with a pattern"));
    QVERIFY(!user_->find("Notes")->accessibleDescription().contains("--"));
    user_->click("How the files are read…");
    QVERIFY(qobject_cast<ReadingDialog*>(QApplication::activeModalWidget()));
  }

  void settingsAndRecentFilesAreRememberedUntilReset() {
    openSpots();
    user_->click("Settings");
    user_->choose("Mask", "laplace");
    user_->restart();
    QCOMPARE(user_->session().analysis.settings().maxima.mask.text(), "laplace");
    user_->menu('F', 'R');
    user_->press(Qt::Key_Return);
    user_->settle();
    QVERIFY(user_->window().windowTitle().startsWith("spots.tif"));
    user_->menu('V', 'V');
    user_->restart();
    QVERIFY(user_->session().analysis.settings() == Settings());
    QVERIFY(Preferences::load().recent.isEmpty());
  }

  /// Release 1.0.0 wrote this file. It stands for users' files, so it never changes with the format.
  void settingsStoredByRelease1AreRead() {
    user_->quit();
    const QString stored = QSettings().fileName();
    QVERIFY(QFile::remove(stored) && QFile::copy(QFINDTESTDATA("data/settings-1.0.0.ini"), stored));

    const Preferences read = Preferences::load();
    const Settings analysis{.direction = Direction::Both,
                            .sigma = 4.5,
                            .maxima = {.lag = 2,
                                       .mask = Mask::parse("gauss5"),
                                       .neighbourhood = Neighbourhood::Cross,
                                       .radius = 3,
                                       .threshold = 12}};
    QVERIFY(read.settings == analysis);
    QCOMPARE(read.recent, QList<QStringList>({{"/data/1.tif", "/data/2.tif"}, {"/data/5 µm.tif"}}));
    QCOMPARE(QStringList({read.deviceId, read.deviceName, read.openFolder, read.saveFolder}),
             QStringList({"opencl:0.1", "A card", "/data", "/results"}));
    QVERIFY(read.theme == Theme::Dark && !read.rings && read.summed && read.framesPerSecond == 30);
    QVERIFY(QSplitter().restoreState(read.rows) && QWidget().restoreGeometry(read.geometry));

    user_->restart();
    openSpots();
    QVERIFY(user_->session().wholeRun.view()->settings == analysis);
    QCOMPARE(user_->label("settingsCaption"), "6 changed");
    QVERIFY(user_->shows("Timing"));
  }

  void damagedSettingsGiveTheDefaults_data() {
    QTest::addColumn<QString>("analysis");
    for (const char* text : {"{\"lag\": 2, ", R"({"radius": 99})", R"({"mask": "1,2"})", R"({"sigma": -1})"}) {
      QTest::newRow(text) << text;
    }
  }
  void damagedSettingsGiveTheDefaults() {
    QFETCH(QString, analysis);
    user_->quit();
    QSettings store;
    for (const QString& key : store.allKeys()) store.setValue(key, key == "version" ? store.value(key) : "\x01?");
    store.setValue("analysis", analysis);
    user_->restart();
    openSpots();
    QVERIFY(user_->session().analysis.settings() == Settings());
    QCOMPARE(user_->session().wholeRun.view()->found, 10U);
  }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
