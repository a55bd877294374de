// What is kept for each movie, the calibration, and what a movie first shows.
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "tests/support/tiff_builder.h"
#include "ui/views/panes.h"

using namespace framepeak;
using namespace framepeak::testing;

class WorkTest : public QObject {
  Q_OBJECT

  std::optional<Driver> user_;

  Analysis& analysis() { return user_->session().analysis; }
  Viewport& viewport() { return user_->window().findChild<Panes*>()->viewport(); }

  void open(const QString& name) {
    user_->drop(user_->path(name));
    user_->settle();
  }

  /// Puts `work` in the place of what is stored for the one movie that was open, and opens that again.
  void reopenWith(const QJsonObject& work) {
    user_->quit();
    {
      QSettings store(QSettings::IniFormat, QSettings::UserScope, "framepeak", "work");
      store.setValue(store.allKeys().at(0), QString::fromUtf8(QJsonDocument(work).toJson()));
    }
    user_->restart();
    open("a.tif");
  }

  static QJsonObject storedWork() {
    QFile file(QFINDTESTDATA("data/work_version_1.json"));
    return file.open(QFile::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
  }

 private slots:
  void init() {
    user_.emplace(wireBackends(false));
    writeStack(user_->path("a.tif"), spotMovie(41));
    writeStack(user_->path("b.tif"), spotMovie(21));
    open("a.tif");
  }

  void cleanup() { user_.reset(); }

  void aMovieComesBackAsItWasLeft() {
    user_->enter("Pixel size", "107,5");
    user_->enter("Frame interval", "50");
    user_->enter("Gain", "2");
    user_->enter("Threshold", "7");
    Driver::drag(user_->find("Original"), user_->inPane({4, 2}), user_->inPane({17, 44}), Qt::ShiftModifier);
    user_->choose("Tool", "Drag to measure");
    user_->settle();
    Driver::drag(user_->find("Original"), user_->inPane({5, 5}), user_->inPane({30, 20}));
    user_->enter("Line thickness", "3");
    const QLineF line = user_->session().ruler.line();
    QVERIFY(line.length() > 25);
    user_->press(Qt::Key_Plus);
    const EventFilter filter = EventFilter::parse({"sigma=100:170.5"});
    analysis().setFilter(filter);

    open("b.tif");
    QVERIFY(viewport().isFitted() && !analysis().settings().region && analysis().units() == Units());
    QVERIFY(user_->session().ruler.line().isNull());
    user_->enter("Threshold", "9");

    for (const bool restarts : {false, true}) {
      if (restarts) user_->restart();
      open("a.tif");
      QCOMPARE(user_->label("summary"), "10 maxima in the region");
      QCOMPARE(analysis().settings().sigma, 7.0);
      QVERIFY(analysis().calibration() == (UserCalibration{107.5, 0.05, 2}));
      QCOMPARE(user_->session().ruler.line(), line);
      QCOMPARE(user_->session().ruler.thickness(), 3);
      QVERIFY(analysis().filter() == filter);
    }
    QCOMPARE(QDir(user_->path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
             QStringList({"a.tif", "b.tif", "settings"}));
  }

  void theNextMovieOfThatSizeIsOfferedTheCalibration() {
    user_->enter("Pixel size", "160");
    writeStack(user_->path("small.tif"), std::vector(3, Frame({16, 16})));
    open("small.tif");
    QVERIFY(!user_->shows("Use that here"));
    open("b.tif");
    QVERIFY(user_->banner("Question on the calibration").contains("160 nm") && !analysis().units().pixelSizeNm);
    user_->click("Use that here");
    QCOMPARE(analysis().units().pixelSizeNm.value_or(0), 160.0);
  }

  /// The file stands for users' files, so it never changes with the format.
  void workOfVersion1IsRead() {
    reopenWith(storedWork());
    const Settings settings{.direction = Direction::Both,
                            .sigma = 6.5,
                            .region = Region{4, 2, 14, 43},
                            .maxima = {.lag = 2, .mask = Mask::parse("box3")}};
    QVERIFY(analysis().settings() == settings);
    QVERIFY(analysis().units() == (Units{107.5, {}, 0.05, 20}));
    QCOMPARE(user_->session().ruler.line(), QLineF(3, 4, 20.5, 30));
    QVERIFY(analysis().filter() == EventFilter::parse({"intensity=600:"}));
    QVERIFY(user_->session().ruler.over() == Ruler::Over::Difference);
  }

  void damagedWorkIsLeftOutWithANote() {
    QJsonObject work = storedWork();
    work["settings"] = QJsonObject{{"region", QJsonValue::fromVariant(QVariantList{60, 0, 30, 30})}};
    reopenWith(work);
    QCOMPARE(user_->label("summary"), "40 maxima in the whole movie");
    QVERIFY(user_->find("Notes")->accessibleDescription().contains("damaged"));
  }

  void aDataSheetGivesTheGain() {
    Driver::withDialog([&] { user_->click("Work out the gain"); },
                       [&] {
                         user_->enter("Electrons per count", "4");
                         user_->enter("EM gain", "100");
                         user_->press(Qt::Key_Return);
                       });
    QCOMPARE(analysis().units().gain.value_or(0), 25.0);
    user_->enter("Gain", "3");
    QVERIFY(analysis().calibration() == UserCalibration{.gain = 3});
  }

  void aMovieOpensWhereSomethingHappens() {
    std::vector<Frame> movie = spotMovie(41);
    for (int frame = 0; frame < 41; ++frame) {
      auto* pixels = reinterpret_cast<std::uint16_t*>(movie[frame].bytes.data());
      if (const QPoint spot = spotIn(frame); frame != 29) pixels[spot.y() * 64 + spot.x()] = 103 + 2 * spot.x();
    }
    writeStack(user_->path("late.tif"), movie);
    open("late.tif");
    QCOMPARE(analysis().frame(), 29);
    QCOMPARE(user_->session().preview.view()->contrast.original.high, 1000.0);
  }
};

QTEST_MAIN(WorkTest)
#include "work_test.moc"
