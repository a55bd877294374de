// The dialogs for how files are read and for batches, worked with keys and the mouse.

#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QScopeGuard>
#include <QTreeView>

#include <atomic>

#include "app/backends.h"
#include "core/output/output_table.h"
#include "tests/gui/driver.h"
#include "tests/input/fixture.h"
#include "ui/batch/batch_table.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

/// The cells of a row, with `|` between them.
QString rowOf(const QTreeView* table, int row) {
  QStringList cells;
  for (int column = 0; column < table->model()->columnCount(); ++column) {
    if (!table->isColumnHidden(column)) cells << table->model()->index(row, column).data().toString();
  }
  return cells.join('|');
}

QPoint placeOf(const QAbstractItemView* view, int row) {
  const QRect cell = view->visualRect(view->model()->index(row, 0));
  return {cell.left() + 10, cell.center().y()};
}

void typeInto(Driver& driver, const QString& name, const QString& text) {
  QWidget* field = driver.find<QLineEdit>(name);
  Driver::click(field, {8, 8});
  QTest::keyClick(field->window()->windowHandle(), Qt::Key_A, Qt::ControlModifier);
  driver.type(text);
}

void tick(Driver& driver, const QString& fileName) {
  const auto kind = std::ranges::find(outputKinds(), fileName, &OutputKind::fileName);
  auto* list = driver.find<QListWidget>("What to save");
  Driver::click(list->viewport(), placeOf(list, static_cast<int>(kind - outputKinds().begin())));
}

void waitForLabel(Driver& driver, const QString& name, const QString& start) {
  Driver::waitFor([&] { return driver.label(name).startsWith(start); });
}

}  // namespace

class DialogsTest : public QObject {
  Q_OBJECT

 private slots:
  void anotherReadingIsShownBeforeItIsApplied() {
    Driver driver(wireBackends(false));
    const Folder folder;
    const std::vector<Frame> frames = spotMovie(8);
    writeStack(folder.path("samplec1.tif"), {frames.begin(), frames.begin() + 4});
    writeStack(folder.path("samplec2.tif"), {frames.begin() + 4, frames.end()});
    writeStack(folder.path("<b>other.tif"), spotMovie(3));
    driver.drop(folder.path());
    driver.settle();
    driver.click("Join them as one movie");
    driver.settle();
    const auto openDialog = [&](const QString& reading) {
      driver.press(Qt::Key_I, Qt::ControlModifier);
      waitForLabel(driver, "Reading", reading);
    };
    openDialog("8 frames from 2 files; 1 left out");
    auto* table = driver.find<QTreeView>("Files");
    QCOMPARE(driver.find<QLineEdit>("File names")->text(), "samplec{t}.tif");
    QCOMPARE(rowOf(table, 1), "samplec2.tif|5 to 8");
    QCOMPARE(rowOf(table, 2), "<b>other.tif|left out");

    typeInto(driver, "File names", "nothing{t}");
    waitForLabel(driver, "Reading", "The files cannot");
    VERIFY_CONTAINS(driver.find<QPlainTextEdit>("Notes on the reading")->toPlainText(), "No file fits");
    QVERIFY(!driver.find("Apply")->isEnabled());
    driver.click("Guess");
    waitForLabel(driver, "Reading", "8 frames");
    driver.enter("Channels that alternate", "4");
    waitForLabel(driver, "Reading", "2 frames, 4 channels");
    driver.press(Qt::Key_Escape);
    QCOMPARE(driver.session().movie.get()->frameCount(), 8);

    openDialog("8 frames");
    typeInto(driver, "File names", "samplec{c}.tif");
    waitForLabel(driver, "Reading", "4 frames, 2 channels");
    QCOMPARE(rowOf(table, 1), "samplec2.tif|1 to 4|2");
    QCOMPARE(driver.session().movie.get()->frameCount(), 8);
    driver.press(Qt::Key_Return);
    driver.settle();
    QCOMPARE(driver.session().movie.get()->info().channels, 2);

    openDialog("4 frames, 2 channels");
    QTest::mouseDClick(table->window()->windowHandle(), Qt::LeftButton, {},
                       table->viewport()->mapTo(table->window(), placeOf(table, 2)));
    waitForLabel(driver, "Reading", "3 frames from 1 file");
    driver.click("Look at the whole folder");
    waitForLabel(driver, "Reading", "8 frames");
    driver.click("Apply");
    driver.settle();
    QCOMPARE(driver.session().movie.get()->frameCount(), 8);
  }

  void aFolderIsDoneWithTheWindowsSettings() {
    Driver driver(wireBackends(false));
    const Folder folder;
    folder.add("sub/broken.tif", "damaged");
    writeStack(folder.path("a.tif"), spotMovie(6));
    writeStack(folder.path("sub/a.tif"), spotMovie(9));
    driver.drop(folder.path("a.tif"));
    driver.settle();
    driver.session().analysis.set({.maxima = {.threshold = 100}});
    driver.press(Qt::Key_B, Qt::ControlModifier);
    waitForLabel(driver, "State of the batch", "Movies: 3");
    VERIFY_CONTAINS(driver.label("Settings of the batch"), "100");

    for (const char* output : {"map.png", "maps.tif", "stats.csv"}) tick(driver, output);
    driver.choose("Figure", "Summed map (SVG)");
    driver.click("Start");
    waitForLabel(driver, "State of the batch", "2 done, 0 up to date, 1 failed");
    auto* table = driver.find<QTreeView>("Movies of the batch");
    QCOMPARE(rowOf(table, 0), "a.tif|5|5|Done.");
    VERIFY_CONTAINS(rowOf(table, 2), "Failed. broken.tif is not a TIFF file");
    const auto* bar = driver.find<QProgressBar>("All movies");
    QCOMPARE(bar->value(), bar->maximum());
    QCOMPARE(QDir(folder.path("results/sub/a")).entryList({"[a-z]*"}, QDir::Files),
             (QStringList{"figure.svg", "maps.tif", "maxima.csv", "stats.csv"}));
    QVERIFY(QFile::exists(folder.path("results/summary.csv")));

    Driver::click(table->viewport(), placeOf(table, 1));
    Driver::waitFor([&] { return driver.session().movie.get()->frameCount() == 9; });
    driver.click("Start");
    waitForLabel(driver, "State of the batch", "0 done, 2 up to date, 1 failed");
    driver.session().analysis.set({.job = Job::Molecules});
    driver.click("Start");
    waitForLabel(driver, "State of the batch", "2 done, 0 up to date, 1 failed");
    QVERIFY(QFile::exists(folder.path("results/a/events.csv")));
    QVERIFY(table->isColumnHidden(BatchTable::Maxima) && !table->isColumnHidden(BatchTable::Events));
    typeInto(driver, "Movies", folder.path("results"));
    waitForLabel(driver, "State of the batch", "There is no TIFF movie");
    driver.click("Close");
    QVERIFY(!driver.shows("State of the batch"));
  }

  void aFolderOfExperimentsOffersTheBatch() {
    Driver driver(wireBackends(false));
    const Folder folder;
    for (const char* name : {"ctrl_1.tif", "ctrl_2.tif", "ctrl_3.tif"}) writeStack(folder.path(name), spotMovie(4));
    folder.add("treated.nd2", "pixels");
    driver.drop(folder.path());
    driver.settle();
    QCOMPARE(driver.session().movie.get()->frameCount(), 4);
    driver.click("Set up a batch…");
    Driver::waitFor([&] { return driver.shows("State of the batch"); });
    waitForLabel(driver, "State of the batch", "Movies: 3");
    VERIFY_CONTAINS(rowOf(driver.find<QTreeView>("Movies of the batch"), 3), "Passed over. treated.nd2 is in the ND2");
    // What is left of 1366 by 768 pixels at 150%, beside a title and a task bar.
    const QSize least = driver.find("Start")->window()->minimumSizeHint();
    QVERIFY(least.width() <= 900 && least.height() <= 440);
  }

  void aBatchCanBeCancelledAndTakenUpAgain() {
    // The batch's device is not ready until the test says so.
    std::atomic<bool> isHeld = false;
    Backends backends = wireBackends(false);
    backends.create = [&isHeld, create = backends.create](const DeviceInfo& device, const BackendOptions& options) {
      isHeld.wait(true);
      return create(device, options);
    };
    Driver driver(backends);
    const auto release = qScopeGuard([&] {
      isHeld = false;
      isHeld.notify_all();
    });
    const Folder folder;
    for (const char* name : {"a.tif", "b.tif"}) writeStack(folder.path(name), spotMovie(4));
    driver.press(Qt::Key_B, Qt::ControlModifier);
    QVERIFY(!driver.find("Start")->isEnabled());
    typeInto(driver, "Movies", folder.path());
    isHeld = true;
    driver.click("Start");
    waitForLabel(driver, "State of the batch", "Movie 1 of 2");
    QVERIFY(!driver.find("Movies")->isEnabled());
    driver.click("Cancel");
    VERIFY_CONTAINS(driver.label("State of the batch"), "Cancelled");
    isHeld = false;
    isHeld.notify_all();
    driver.click("Start");
    waitForLabel(driver, "State of the batch", "2 done, 0 up to date, 0 failed");
  }
};

QTEST_MAIN(DialogsTest)
#include "dialogs_test.moc"
