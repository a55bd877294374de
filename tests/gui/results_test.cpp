// The tabs under the pictures, the advice on empty frames, and molecules.
#include <QHeaderView>
#include <QRegularExpression>
#include <QTableView>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "app/backends.h"
#include "tests/gui/driver.h"
#include "tests/support/tiff_builder.h"
#include "ui/figure_dialog/plot_view.h"
#include "ui/results/time_account.h"
#include "ui/views/panes.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

constexpr int kMolecules = 12;
constexpr double kWidth = 1.4;
constexpr double kPeak = 400;

QPoint placeOf(int molecule) {
  return {10 + molecule % 4 * 14, 10 + molecule / 4 * 14};
}

/// The molecule is lit up to this frame, and so this is its result frame.
int lastLitFrame(int molecule) {
  return 12 + 3 * molecule;
}

/// Round spots that go dark one by one. Backwards, they light up.
std::vector<Frame> bleachingMovie(bool backwards = false) {
  constexpr FrameShape kShape{64, 48, SampleType::UInt16};
  std::mt19937 random(7);
  std::vector<Frame> movie;
  for (int frame = 0; frame < 60; ++frame) {
    auto* pixels = reinterpret_cast<std::uint16_t*>(movie.emplace_back(kShape).bytes.data());
    for (int i = 0; i < static_cast<int>(kShape.pixels()); ++i) {
      double light = 200;
      for (int molecule = 0; molecule < kMolecules; ++molecule) {
        const QPoint away = QPoint(i % kShape.width, i / kShape.width) - placeOf(molecule);
        if (frame <= lastLitFrame(molecule))
          light += kPeak * std::exp(-QPoint::dotProduct(away, away) / (2 * kWidth * kWidth));
      }
      double noise = -2;  // Four even numbers add up to a nearly normal one, alike with every standard library.
      for (int draw = 0; draw < 4; ++draw) noise += static_cast<double>(random()) / std::mt19937::max();
      pixels[i] = static_cast<std::uint16_t>(light + noise * std::sqrt(light) / 2);
    }
  }
  if (backwards) std::ranges::reverse(movie);
  return movie;
}

double numberAfter(const QString& words, const QString& text) {
  return QRegularExpression(words + "([0-9.]+)").match(text).captured(1).toDouble();
}

}  // namespace

class ResultsTest : public QObject {
  Q_OBJECT

  std::optional<Driver> user_;

  void open(const std::vector<Frame>& frames) {
    writeStack(user_->path("movie.tif"), frames);
    user_->drop(user_->path("movie.tif"));
    user_->settle();
  }
  void openMolecules() {
    open(bleachingMovie());
    user_->choose("Find", "Molecules");
    user_->settle();
  }
  const Plot& plot(const QString& name) {
    user_->settle();
    return user_->find<PlotView>(name)->plot();
  }
  Viewport& viewport() { return user_->window().findChild<Panes*>()->viewport(); }
  double cell(int row, int column) {
    return user_->find<QTableView>("Table")->model()->index(row, column).data().toDouble();
  }
  void clickRow(int row) {
    auto* table = user_->find<QTableView>("Table");
    Driver::click(table->viewport(), {10, table->rowViewportPosition(row) + 3});
    user_->settle();
  }
  void clickHeading(int column) {
    const QHeaderView* header = user_->find<QTableView>("Table")->horizontalHeader();
    Driver::click(header->viewport(), {header->sectionPosition(column) + 20, 5});
  }
  void clickWhenOffered(const QString& name) {
    Driver::waitFor([&] { return user_->shows("adviceFinding"); });
    user_->click(name);
    user_->settle();
  }

 private slots:
  void init() { user_.emplace(wireBackends(false)); }
  void cleanup() { user_.reset(); }

  void theTimesOnShowAddUpToTheWallTime() {
    open(spotMovie(41));
    const QString sum = user_->find("Timing")->accessibleDescription();
    double total = 0;
    for (const QString& term : sum.section(';', 0, 0).split(", ")) total += term.section(' ', -2, -2).toDouble();
    QVERIFY2(total > 0 && std::abs(total - numberAfter("wall time ", sum)) < 1e-6, qPrintable(sum));
    QVERIFY(!sum.contains("Upload") && !sum.contains("Kernel"));
    QVERIFY(user_->label("verdict").contains("limits this run"));
    user_->enter("Threshold", "6");
    user_->settle();
    QVERIFY2(user_->label("timingFacts").contains("frames already"), qPrintable(user_->label("timingFacts")));
  }

  void stagesThatOverlapAreTakenOffAgain() {
    RunReport run{.device = {.type = DeviceType::DiscreteGpu}};
    run.timing = {.total = 100, .noise = 10, .read = 80, .upload = 20.04, .kernel = 15.04, .paused = 5};
    const TimeAccount account = accountFor(run);
    QStringList terms;
    for (const auto& entry : account.entries) terms << entry.name + ' ' + account.text(entry.milliseconds);
    QCOMPARE(terms.join(", "),
             "Noise fit 10.0 ms, Read 80.0 ms, Upload 20.0 ms, Kernel 15.0 ms, Download 0.0 ms, Paused 5.0 ms, Overlap "
             "-30.0 ms");
    QVERIFY(account.verdict.startsWith("Reading the frames limits this run (80% of the wall time)"));
  }

  void aClickOnTheTimelineGoesThere() {
    open(spotMovie(41));
    user_->tab("Timeline");
    QCOMPARE(plot("Timeline").series.at(0).y, std::vector(40, 1.0));
    auto* timeline = user_->find<PlotView>("Timeline");
    timeline->repaint();
    Driver::click(timeline, {qRound(timeline->positionOf(24)), 30});
    QCOMPARE(user_->session().analysis.frame(), 23);
    user_->choose("Quantity", "Count so far");
    QCOMPARE(plot("Timeline").series.at(0).y.back(), 40.0);
  }

  void theTableSortsAndGoesToThePlaceAndFrame() {
    open(spotMovie(41));
    user_->tab("Table");
    QCOMPARE(user_->find<QTableView>("Table")->model()->rowCount(), 40);
    clickHeading(2);
    for (int row = 1; row < 40; ++row) QVERIFY(cell(row - 1, 2) <= cell(row, 2));
    clickRow(2);
    QCOMPARE(user_->session().preview.view()->preview.frame, 8);
    QCOMPARE(viewport().crosshair().value_or(QPoint()), spotIn(8));
    QVERIFY(!viewport().isFitted() && user_->find<Pane>("Original")->canvas().contains(user_->inPane(spotIn(8))));
    user_->click("This frame only");
    QCOMPARE(user_->find<QTableView>("Table")->model()->rowCount(), 1);
    QCOMPARE(cell(0, 0), 9.0);
  }

  void aPixelAndARegionAreTracedAndSaved() {
    const std::vector<Frame> movie = spotMovie(41);
    open(movie);
    Driver::click(user_->find("Original"), user_->inPane(spotIn(7)));
    QCOMPARE(plot("Trace").series.at(0).y.at(7), 1000.0);
    QCOMPARE(plot("Trace").markers.size(), 1U);
    QCOMPARE(plot("Trace").markers.at(0).x, 8.0);

    Driver::drag(user_->find("Original"), user_->inPane({14, 37}), user_->inPane({17, 39}));
    double sum = 0;
    for (int i = 0; i < 12; ++i) sum += movie[7].at(14 + i % 4, 37 + i / 4);
    QCOMPARE(plot("Trace").series.at(0).y.at(7), sum / 12);
    QVERIFY(!user_->session().analysis.settings().region);

    user_->withFile("trace.csv", [&] {
      user_->click("Save the plot");
      user_->press(Qt::Key_C);
    });
    user_->withFile("trace.png", [&] {
      user_->click("Save the plot");
      user_->press(Qt::Key_F);
    });
    user_->settle();
    const QList<QByteArray> rows = user_->contents("trace.csv").trimmed().split('\n');
    QCOMPARE(rows.size(), 42);
    QVERIFY(std::abs(rows[8].split(',').at(1).toDouble() - sum / 12) < 0.01);
    QVERIFY(QImage(user_->path("trace.png")).width() >= 1000);
  }

  void aLineGivesItsLengthAndTheWidthAtHalfHeight() {
    open(bleachingMovie());
    user_->click("Settings");
    user_->enter("Pixel size", "107,5");
    user_->tab("Profile");
    user_->settle();
    const QPoint spot = placeOf(5);
    Driver::drag(user_->find("Original"), user_->inPane(spot - QPoint(7, 0)), user_->inPane(spot + QPoint(7, 0)));
    const QString facts = user_->label("profileFacts");
    QVERIFY2(std::abs(numberAfter("Length: ", facts) / (14 * 107.5) - 1) < 0.02, qPrintable(facts));
    const double halfHeight = 2 * std::sqrt(2 * std::numbers::ln2) * kWidth * 107.5;
    QVERIFY2(std::abs(numberAfter("half height: ", facts) / halfHeight - 1) < 0.06, qPrintable(facts));

    Driver::drag(user_->find("Original"), user_->inPane(spot - QPoint(0, 7)), user_->inPane(spot));
    QVERIFY(!user_->label("profileFacts").contains("half height:"));
    user_->press(Qt::Key_Delete);
    QVERIFY(plot("Profile").series.empty());
  }

  void aLineCanBeLaidByKeyboard() {
    open(bleachingMovie());
    user_->press(Qt::Key_5);
    user_->press(Qt::Key_Right, Qt::ShiftModifier);  // The first press shows the crosshair.
    user_->press(Qt::Key_Return);
    for (int i = 0; i < 3; ++i) user_->press(Qt::Key_Right, Qt::ShiftModifier);
    for (int i = 0; i < 4; ++i) user_->press(Qt::Key_Down, Qt::ShiftModifier);
    user_->press(Qt::Key_Return);
    QVERIFY(user_->label("profileFacts").startsWith("Length: 5 px"));
  }

  void anEmptyFrameOffersTheNextWithMaxima() {
    open(bleachingMovie());
    user_->press(Qt::Key_Home);
    user_->settle();
    QCOMPARE(user_->label("adviceHeadline"), "No maxima in this frame");
    clickWhenOffered("Go to frame 13");
    QCOMPARE(user_->session().preview.view()->preview.maxima.size(), 1U);
    QVERIFY(!user_->shows("Advice"));
    QVERIFY(user_->session().analysis.settings() == Settings());
  }

  void anEmptyMovieOffersWhatFindsSome() {
    open(bleachingMovie(true));
    QCOMPARE(user_->label("adviceHeadline"), "No maxima in the whole movie");
    Driver::waitFor([&] { return user_->shows("adviceFinding"); });
    QVERIFY(user_->label("adviceFinding").contains("strongest peak"));
    QVERIFY(user_->session().analysis.settings() == Settings());
    clickWhenOffered("Look for spots that light up");
    QCOMPARE(user_->label("summary"), "12 maxima in the whole movie");
    QCOMPARE(user_->label("settingsCaption"), "1 changed");
    QVERIFY(!user_->shows("Advice"));
  }

  void moleculesAreCountedListedAndExported() {
    openMolecules();
    QCOMPARE(user_->label("summary"), "12 events at 12 sites in the whole movie");
    user_->tab("Answers");
    for (const QString name : {"intensity", "width", "uncertainty"}) {
      const std::vector<double>& counts = plot("Histogram of the " + name).series.at(0).y;
      QCOMPARE(std::accumulate(counts.begin(), counts.end(), 0.0), 12.0);
    }
    user_->tab("Table");
    QCOMPARE(cell(1, 0), lastLitFrame(1) + 1.0);
    QVERIFY(std::abs(cell(1, 1) - (placeOf(1).x() + 0.5)) < 0.1);

    user_->click("Export…");
    user_->withFile("events.csv", [&] { user_->press(Qt::Key_Return); });
    user_->settle();
    QVERIFY(user_->contents("events.csv").startsWith(R"("id","frame","x [px]")"));
    QCOMPARE(user_->contents("events.csv").count('\n'), 1 + kMolecules);
  }

  void aClickedMoleculeShowsItsFitAndItsStep() {
    openMolecules();
    user_->enter("Frame", QString::number(lastLitFrame(5) + 1));
    user_->settle();
    Driver::click(user_->find("Difference"), user_->inPane(placeOf(5) + QPoint(1, 0)));
    const Plot& trace = plot("Trace");
    QVERIFY(user_->shows("Fit"));
    QCOMPARE(trace.markers.at(0).x, lastLitFrame(5) + 1.5);
    const PlotSeries& step = trace.series.at(1);
    const auto levelIn = [&](int frame) { return step.y.at(frame + 1 - qRound(step.x.front())); };
    const double light = 2 * std::numbers::pi * kWidth * kWidth * kPeak;
    QVERIFY(std::abs((levelIn(lastLitFrame(5) - 1) - levelIn(lastLitFrame(5) + 2)) / light - 1) < 0.1);
    QVERIFY(std::abs(numberAfter("intensity ", user_->label("traceFacts")) / light - 1) < 0.1);
  }

  void driftIsOneTickBoxWithAPlot() {
    open(bleachingMovie());
    QVERIFY(!user_->shows("Correct drift"));
    user_->press(Qt::Key_M, Qt::ControlModifier);
    user_->click("Correct drift");
    QCOMPARE(plot("Timeline").title, "Drift");
    QCOMPARE(plot("Timeline").series.size(), 2U);
    QCOMPARE(plot("Timeline").series.at(0).y.size(), 59U);
    QVERIFY(user_->session().wholeRun.view()->settings.molecules.drift);
    user_->choose("Find", "Maxima");
    user_->settle();
    QVERIFY(plot("Timeline").title != "Drift" && !user_->session().wholeRun.view()->settings.molecules.drift);
  }
};

QTEST_MAIN(ResultsTest)
#include "results_test.moc"
