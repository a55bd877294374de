// The race and the kernel lab in the real window.
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSaveFile>
#include <QTextBlock>

#include <algorithm>

#include "app/backends.h"
#include "core/diagnostics/text_file.h"
#include "core/engine/device_words.h"
#include "tests/gui/driver.h"
#include "tests/gui/stand_in.h"
#include "ui/figure_dialog/plot_view.h"
#include "ui/lab/kernel_editor.h"
#include "ui/lab/race_view.h"

using namespace framepeak;
using namespace framepeak::testing;

class LabWindowTest final : public QObject {
  Q_OBJECT

  std::unique_ptr<QTemporaryDir> data_;
  StandInMachine machine_;
  std::unique_ptr<Driver> user_;

  KernelEditor& editor() { return *user_->find<KernelEditor>("Kernel editor"); }
  const Race& race() { return user_->find<RaceView>("Race results")->race(); }
  const Plot& plot() { return user_->find<PlotView>("Race chart")->plot(); }

  void openLab() {
    user_->press(Qt::Key_K, Qt::ControlModifier);
    Driver::waitFor([&] { return user_->shows("Kernel editor") && editor().hasFocus(); });
  }

  /// As most editors do, by putting a new file in the old one's place.
  void saveElsewhere(const QString& text) {
    QSaveFile file(user_->path("mine.cl"));
    QVERIFY(file.open(QFile::WriteOnly) && file.write(text.toUtf8()) > 0 && file.commit());
  }

  QString verdictOn(const QString& text) {
    editor().replaceText(text);
    user_->click("Run (F5)");
    // A compiler on a busy machine can take longer than the driver waits.
    const auto isDone = [&] { return !user_->session().quiet.isOn(); };
    return QTest::qWaitFor(isDone, 250'000) ? user_->label("Verdict") : QString();
  }

 private slots:
  void init() {
    data_ = std::make_unique<QTemporaryDir>();
    qputenv("XDG_DATA_HOME", QFile::encodeName(data_->path()));
    user_ = std::make_unique<Driver>(machine_.backends());
  }

  void cleanup() { user_.reset(); }

  void aRaceIsChartedSavedAndJoinedByOthers() {
    user_->dropSpots(11);
    user_->settle();
    user_->press(Qt::Key_T, Qt::ControlModifier);
    Driver::waitFor([&] { return user_->shows("Race results") && race().rows.size() == 2; });
    QVERIFY(race().rows[0].matches && race().rows[1].matches);
    QCOMPARE(plot().series.at(0).high.at(1), race().rows[1].withTransfer.slowest);
    user_->choose("What is timed", "Kernels alone");
    QCOMPARE(plot().series.at(0).x.at(1), race().rows[1].kernels.median.total);

    user_->withFile("ada.csv", [&] { user_->click("Save results…"); });
    user_->withFile("race.png", [&] {
      user_->click("Save the plot");
      user_->press(Qt::Key_F);
    });
    Driver::waitFor([&] { return QFile::exists(user_->path("race.png")); });
    QVERIFY(!QImage(user_->path("race.png")).allGray());
    QFile::copy(FRAMEPEAK_STORED "version_1.json", user_->path("ben.json"));
    for (const char* name : {"ada.csv", "ben.json", "race.png"})
      user_->withFile(name, [&] { user_->click("Add result files…"); });
    QCOMPARE(plot().rows.size(), 6);
    QVERIFY(plot().rows[2].startsWith("ada: ") && plot().rows[2].endsWith("[A]") && plot().rows[5].endsWith("[B]"));
    QVERIFY(user_->label("Race notes").contains("race.png"));

    user_->choose("What to race", "Numbers of frames");
    Driver::waitFor([&] { return race().rows.size() == 6; });
    QCOMPARE(plot().series.size(), 2U);
    QCOMPARE(plot().series[1].x, std::vector<double>({64 * 48 / 1e6, 4 * 64 * 48 / 1e6, 10 * 64 * 48 / 1e6}));
  }

  void unsavedWorkOutlivesTheWindow() {
    openLab();
    QTest::keyClicks(&editor(), "// my idea ");
    user_->restart();
    openLab();
    QCOMPARE(editor().toPlainText(), "// my idea " + lessons().front().text);

    // The draft is on disk soon after a change, without any closing, and goes once the work is saved.
    const QDir drafts(data_->filePath("framepeak/drafts"), "*.json");
    QTest::keyClicks(&editor(), "// more ");
    Driver::waitFor([&] { return readTextFile(drafts.entryInfoList().at(0).filePath()).contains("// more "); });
    user_->withFile("mine.cl", [&] { user_->click("Save"); });
    QCOMPARE(readTextFile(user_->path("mine.cl")), editor().toPlainText());
    QVERIFY(drafts.entryList({"*.json"}, QDir::Files).isEmpty());
  }

  void aStoredDraftOpensAndIsNotDroppedUnasked() {
    QDir(data_->path()).mkpath("framepeak/drafts");
    QFile::copy(FRAMEPEAK_STORED "draft_version_1.json", data_->filePath("framepeak/drafts/a.json"));
    openLab();
    QAction* lesson = user_->find<QPushButton>("Lessons")->menu()->actions().at(1);
    for (const auto button : {QMessageBox::Cancel, QMessageBox::Discard}) {
      QCOMPARE(editor().toPlainText(), "// Half a thought\n");
      Driver::withDialog(
          [&] { lesson->trigger(); },
          [&] { qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(button)->click(); });
    }
    QCOMPARE(editor().toPlainText(), lessons().at(1).text);
  }

  /// The file stands for users' files, so it never changes with the format.
  void aStoredDraftBringsItsResults() {
    QDir(data_->path()).mkpath("framepeak/drafts");
    QFile::copy(FRAMEPEAK_STORED "draft_version_2.json", data_->filePath("framepeak/drafts/a.json"));
    openLab();
    QCOMPARE(user_->label("Kernel file"), "mine.cl (not saved)");
    QCOMPARE(race().rows.at(0).contestant.options.variant, "mine.cl (try 1)");
    QVERIFY(race().rows.at(0).contestant.kernel && !race().rows.at(0).mistakes.at(0).inFrame.empty());
  }

  void aKernelIsStartedNamedAndSearched() {
    openLab();
    const QSize least = editor().window()->minimumSizeHint();
    QVERIFY2(least.boundedTo(kSmallScreen) == least,
             qPrintable(QString("%1 x %2").arg(least.width()).arg(least.height())));
    QCOMPARE(user_->label("Kernel file"), "1_two_passes.cl");
    QTest::keyClicks(&editor(), " ");
    QCOMPARE(user_->label("Kernel file"), "my_two_passes.cl (not saved)");
    Driver::withDialog([&] { user_->click("New kernel"); }, [] { Driver::answer("Discard"); });
    QCOMPARE(user_->label("Kernel file"), "mine.cl");

    QWindow* lab = editor().window()->windowHandle();
    Driver::click(editor().viewport(), {1, 1});
    QTest::keyClick(lab, Qt::Key_F, Qt::ControlModifier);
    user_->type("GET_GLOBAL");
    QCOMPARE(user_->label("Matches"), "3 found");
    for (const char* axis : {"int x", "int y", "int t", "int x"}) {
      QVERIFY2(editor().textCursor().block().text().contains(axis), axis);
      QTest::keyClick(lab, Qt::Key_Return);
    }
    QTest::keyClick(lab, Qt::Key_Return, Qt::ShiftModifier);
    QVERIFY(editor().textCursor().block().text().contains("int x"));
    QTest::keyClick(lab, Qt::Key_Escape);
    QVERIFY(editor().hasFocus() && !user_->shows("Matches") && editor().toPlainText() == newKernel().text);
  }

  void aFileSavedElsewhereIsPickedUpButOverwritesNoEdit() {
    user_ = std::make_unique<Driver>(wireBackends(false));
    openLab();
    user_->withFile("mine.cl", [&] { user_->click("Save"); });
    for (const char* text : {"// first", "// second"}) {
      saveElsewhere(text);
      Driver::waitFor([&] { return editor().toPlainText() == text; });
    }
    Driver::waitFor([&] { return user_->label("Verdict").contains("needs an OpenCL device"); });
    QTest::keyClicks(&editor(), "// here ");
    saveElsewhere("// third");
    Driver::waitFor([&] { return user_->banner("Editor note").contains("Another program changed mine.cl"); });
    QCOMPARE(editor().toPlainText(), "// here // second");
  }

  void aKernelIsBuiltCheckedAndRaced() {
    user_ = std::make_unique<Driver>(wireBackends(true));
    user_->dropSpots(11);
    QVERIFY(QTest::qWaitFor([&] { return !user_->session().devices.isDiscovering(); }, 200'000));
    const auto& devices = user_->session().devices.list().devices;
    const auto processor = std::ranges::find(devices, DeviceType::OpenClCpu, &DeviceInfo::type);
    if (processor == devices.end() || !processor->usable()) QSKIP("There is no OpenCL device that is a processor.");
    user_->settle();
    const auto movie = user_->session().movie.get();
    openLab();
    user_->choose("OpenCL device", deviceLabels({{*processor}}).front().chopped(1));
    const QString name = user_->find<QComboBox>("OpenCL device")->currentText();
    const auto lessonWith = [](const char* from, const char* to) {
      return QString(lessons().at(4).text).replace(from, to);
    };

    QVERIFY(verdictOn(lessonWith("return wins;", "return wins")).contains("does not compile"));
    QCOMPARE(editor().textCursor().block().text(), "  return wins");
    QVERIFY(verdictOn(lessonWith("+ x] = 1", "+ x + ((long)threshold << 40)] = 1")).contains("crashed"));

    QVERIFY(verdictOn(lessonWith("centre >= neighbour", "centre > neighbour")).contains("\"ties\""));
    const KernelMistake mistake = race().rows.at(0).mistakes.at(0);
    QPoint shown;
    const auto watching =
        connect(&user_->session().analysis, &Analysis::pixelWanted, this, [&](QPoint pixel) { shown = pixel; });
    user_->click("Show the wrong marks");
    disconnect(watching);
    QCOMPARE(shown, QPoint(mistake.x, mistake.y));
    QCOMPARE(user_->session().movie.get()->info().name, "Kernel check: ties");
    QCOMPARE(user_->session().analysis.settings(), labSettings());
    user_->settle();
    const QImage pane = user_->find("Maxima")->grab().toImage();
    int red = 0;
    for (int dx = 0; dx < 24; ++dx) red += pane.pixelColor(user_->inPane(shown) + QPoint(dx, 0)) == QColor(0xff5a4d);
    QVERIFY(mistake.isMissing && red > 0);

    QVERIFY(verdictOn(lessons().at(4).text).contains("Right on the movie"));
    QCOMPARE(race().rows.size(), 4U);  // Two tries, the tuned kernel and the CPU.
    QCOMPARE(race().rows.at(0).work.movie, "spots.tif");
    user_->click("Restore the panes");
    QCOMPARE(user_->session().movie.get(), movie);
    QCOMPARE(user_->session().analysis.settings(), Settings());
    QVERIFY(user_->session().kernelMarks.in(mistake.frame).empty());

    // The next start has the bars, and a new try joins the earlier ones.
    const QStringList bars = plot().rows;
    user_->restart();
    user_->drop(user_->path("spots.tif"));
    user_->settle();
    openLab();
    QCOMPARE(plot().rows, bars);
    user_->choose("OpenCL device", name);
    QVERIFY(verdictOn(newKernel().text).contains("extra"));
    QCOMPARE(race().rows.at(0).contestant.options.variant, "my_two_passes.cl (try 3)");
    QCOMPARE(race().rows.at(2).contestant.options.variant, "my_two_passes.cl (try 5)");
    user_->click("Show the wrong marks");
    user_->restart();
    QCOMPARE(user_->session().analysis.settings(), Settings());
  }
};

QTEST_MAIN(LabWindowTest)
#include "window_test.moc"
