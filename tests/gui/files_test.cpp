// Opening, exporting, and what is remembered between starts.
#include <QClipboard>
#include <QListWidget>
#include <QSettings>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "tests/support/tiff_builder.h"

using namespace framepeak;
using namespace framepeak::testing;

class FilesTest : public QObject {
  Q_OBJECT

  std::optional<Driver> user_;

  void exportAs(const QString& kind, const QString& frames, const QString& name) {
    user_->press(Qt::Key_E, Qt::ControlModifier);
    auto* kinds = user_->find<QListWidget>("What to export");
    Driver::click(kinds->viewport(), kinds->visualItemRect(kinds->findItems(kind, Qt::MatchStartsWith).at(0)).center());
    if (!frames.isEmpty()) user_->choose("Frames", frames);
    if (kind == "Localizations") user_->enter("Pixel size", "100");
    user_->withFile(name, [&] { user_->press(Qt::Key_Return); });
    user_->settle();
  }
  QByteArray contents(const QString& name) {
    QFile file(user_->path(name));
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
  }
  void openSpots() {
    user_->dropSpots(11);
    user_->settle();
  }

 private slots:
  void init() { user_.emplace(wireBackends(false)); }
  void cleanup() { user_.reset(); }

  void fromOpeningToExport() {
    writeStack(user_->path("5 µm <b>细胞.tif"), spotMovie(11));
    user_->withFile("5 µm <b>细胞.tif", [&] { user_->press(Qt::Key_O, Qt::ControlModifier); });
    user_->settle();
    QCOMPARE(user_->window().windowTitle(), "5 µm <b>细胞.tif — Framepeak");
    QCOMPARE(user_->label("timedDevice"), user_->session().devices.backends().builtInCpu.name);
    QVERIFY(user_->label("Wall time").endsWith("s"));

    exportAs("List of maxima", {}, "all.csv");
    const QList<QByteArray> rows = contents("all.csv").trimmed().split('\n');
    QCOMPARE(rows.size(), 11);
    for (int frame = 0; frame < 10; ++frame) {
      const QString start = QString("%1,%2,%3,").arg(frame + 1).arg(spotIn(frame).x()).arg(spotIn(frame).y());
      QCOMPARE(rows[frame + 1].left(start.size()), start);
    }
    user_->press(Qt::Key_Right);
    exportAs("List of maxima", "This frame", "one.csv");
    QCOMPARE(contents("one.csv"), rows[0] + '\n' + rows[2] + '\n');
  }

  void everyKindOfExportIsWritten() {
    openSpots();
    exportAs("Maxima maps (TIFF", {}, "maps.tif");
    QVERIFY(openMovie({user_->path("maps.tif")})->frame(9).at(spotIn(9).x(), spotIn(9).y()) > 200);
    exportAs("Difference", {}, "difference.tif");
    QVERIFY(openMovie({user_->path("difference.tif")})->frame(0).at(spotIn(1).x(), spotIn(1).y()) < -200);
    exportAs("Summed map (TIFF", {}, "sum.tif");
    QCOMPARE(openMovie({user_->path("sum.tif")})->shape().width, 4 * 64);
    exportAs("Summed map (PNG", {}, "sum");
    QCOMPARE(QImage(user_->path("sum.png")).height(), 4 * 48);
    exportAs("Numbers", {}, "stats.csv");
    QVERIFY(contents("stats.csv").startsWith("frame,maxima,rms\n1,1,"));
    exportAs("Localizations", {}, "places.csv");
    QCOMPARE(qRound(contents("places.csv").split('\n').at(1).split(',').at(2).toDouble() / 50), 17);
    exportAs("The movie under", {}, "filtered.tif");
    QCOMPARE(openMovie({user_->path("filtered.tif")})->frameCount(), 11);
    user_->press(Qt::Key_End);
    exportAs("Maxima maps (PNG", "This frame", "map.png");
    QCOMPARE(QDir(user_->path("")).entryList({"map_*"}), QStringList{"map_0010.png"});
    QCOMPARE(QImage(user_->path("map_0010.png")).pixelColor(spotIn(9)), QColor(Qt::white));
  }

  void aFailedExportSaysWhy() {
    openSpots();
    exportAs("Maxima maps (TIFF", {}, "maps.doc");
    QVERIFY(user_->banner("Error").contains("maps.doc"));
    QVERIFY(!QFile::exists(user_->path("maps.doc")));
  }

  void theFigureIsSavedAndCopied() {
    openSpots();
    user_->withFile("figure.png", [&] { user_->press(Qt::Key_S, Qt::ControlModifier); });
    Driver::waitFor([&] { return QFile::exists(user_->path("figure.png")); });
    const QImage saved(user_->path("figure.png"));
    QVERIFY(saved.width() > 2 * saved.height());
    QVERIFY(saved.text("Framepeak").contains("spots.tif"));
    user_->press(Qt::Key_C, Qt::ControlModifier);
    QCOMPARE(QGuiApplication::clipboard()->image().size(), saved.size());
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
    QVERIFY(user_->banner("Notes").contains("lag 0"));
    user_->click("Open them all as one movie");
    user_->settle();
    QCOMPARE(user_->session().movie.get()->frameCount(), 12);
    QCOMPARE(user_->session().wholeRun.view()->maxima, 11U);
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

  void channelsCanBeDeclaredInterleaved() {
    user_->dropSpots(12);
    user_->settle();
    Driver::withDialog([&] { user_->menu('A', 'I'); },
                       [&] {
                         user_->type("3");
                         user_->press(Qt::Key_Return);
                       });
    user_->settle();
    QCOMPARE(user_->session().movie.get()->frameCount(), 4);
    QVERIFY(user_->shows("Channel"));
  }

  void settingsAndRecentFilesAreRememberedUntilReset() {
    openSpots();
    user_->choose("Mask", "laplace");
    user_->restart();
    QCOMPARE(user_->session().analysis.settings().mask.text(), "laplace");
    user_->menu('F', 'R');
    user_->press(Qt::Key_Return);
    user_->settle();
    QVERIFY(user_->window().windowTitle().startsWith("spots.tif"));
    user_->menu('V', 'V');
    user_->restart();
    QVERIFY(user_->session().analysis.settings() == Settings());
    QVERIFY(Preferences::load().recent.isEmpty());
  }

  /// The keys and values stand for users' files, so they never change with the format.
  void settingsStoredByVersion1AreRead() {
    user_->quit();
    const QVariantMap stored{
        {"version", 1},
        {"analysis", R"({"direction":"both","lag":2,"mask":"gauss5","neighbourhood":"cross","radius":3,)"
                     R"("region":null,"sigma":4.5,"threshold":12})"},
        {"device/id", "opencl:0.1"},
        {"device/name", "A card"},
        {"recent/0", QStringList{"1.tif", "2.tif"}},
        {"recent/1", "movie.tif"},
        {"folders/open", "movies"},
        {"folders/save", "results"},
        {"view/theme", "dark"},
        {"view/rings", false},
        {"view/summed", true},
        {"view/rate", 25},
        {"layout/geometry", QByteArray("geometry")},
        {"layout/rows", QByteArray("rows")},
        {"layout/columns", QByteArray("columns")},
    };
    QSettings store;
    store.clear();
    for (const QString& key : stored.keys()) store.setValue(key, stored[key]);

    const Preferences read = Preferences::load();
    const Settings analysis{.lag = 2,
                            .mask = Mask::parse("gauss5"),
                            .direction = Direction::Both,
                            .neighbourhood = Neighbourhood::Cross,
                            .radius = 3,
                            .threshold = 12,
                            .sigma = 4.5};
    QVERIFY(read.settings == analysis);
    QCOMPARE(read.recent, QList<QStringList>({{"1.tif", "2.tif"}, {"movie.tif"}}));
    QCOMPARE(QStringList({read.deviceId, read.deviceName, read.openFolder, read.saveFolder}),
             QStringList({"opencl:0.1", "A card", "movies", "results"}));
    QVERIFY(read.theme == Theme::Dark && !read.rings && read.summed && read.framesPerSecond == 25);
    QCOMPARE(read.geometry + ' ' + read.rows + ' ' + read.columns, "geometry rows columns");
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
    QCOMPARE(user_->session().wholeRun.view()->maxima, 10U);
  }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
