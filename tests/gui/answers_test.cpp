// The lab's assignment in the window: answers, the filter, traces, profiles of the sum, and two conditions.
#include <QAbstractButton>
#include <QTreeView>
#include <QWheelEvent>

#include <cmath>

#include "app/backends.h"
#include "core/analysis/statistics.h"
#include "core/base/hash.h"
#include "tests/gui/driver.h"
#include "tests/support/tiff_builder.h"
#include "ui/batch/batch_table.h"
#include "ui/figure_dialog/plot_view.h"
#include "ui/views/panes.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

constexpr int kSites = 25;
constexpr int kDyes = 2 * kSites;
constexpr int kFrames = 110;
constexpr double kWidth = 1.3;
constexpr double kLight = 3000;  // Of a dye; those of the first site have 40% more.
constexpr double kLife = 24;

QPoint placeOf(int site) {
  return {7 + site % 5 * 9, 7 + site / 5 * 9};
}

/// The dyes' times are evenly spaced shares of an exponential distribution, so no chance enters them.
int lastLitFrame(int dye, double life) {
  return 2 + static_cast<int>(-life * std::log(1 - (dye + 0.5) / kDyes));
}

/// Two dyes at each site, at one count a photon.
std::vector<Frame> dimerMovie(double life) {
  constexpr FrameShape kShape{51, 51, SampleType::UInt16};
  std::vector<Frame> movie;
  std::uint32_t key = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    std::vector<double> light(kShape.pixels(), 100);
    for (int dye = 0; dye < kDyes; ++dye) {
      const double peak = (dye % kSites == 0 ? 1.4 : 1) * kLight / (2 * M_PI * squared(kWidth));
      for (int i = 0; i < 121 && frame <= lastLitFrame(dye, life); ++i) {
        const QPoint away(i % 11 - 5, i / 11 - 5);
        const QPoint at = placeOf(dye % kSites) + away;
        light[at.y() * kShape.width + at.x()] +=
            peak * std::exp(-QPoint::dotProduct(away, away) / (2 * squared(kWidth)));
      }
    }
    auto* pixels = reinterpret_cast<std::uint16_t*>(movie.emplace_back(kShape).bytes.data());
    for (const double mean : light) {
      double noise = -6;  // Twelve even numbers add up to a normal one.
      for (int draw = 0; draw < 12; ++draw) noise += (below(1000, scramble(key++)) + 0.5) / 1000;
      *pixels++ = static_cast<std::uint16_t>(std::lround(mean + noise * std::sqrt(mean)));
    }
  }
  return movie;
}

double numberIn(const QString& text, const QString& after = {}) {
  return text.mid(text.indexOf(after) + after.size()).section(' ', 0, 0).toDouble();
}

}  // namespace

class AnswersWindowTest : public QObject {
  Q_OBJECT

  std::optional<Driver> user_;

  QString answer(const QString& name) {
    user_->settle();
    return user_->find<QAbstractButton>(name)->text();
  }
  PlotView& view(const QString& name) {
    user_->settle();
    return *user_->find<PlotView>(name);
  }
  /// Drags the grip at one end of a plot to `value`.
  void dragBound(const QString& name, bool isLow, double value) {
    PlotView& plot = view(name);
    plot.repaint();
    const int y = plot.height() / 2;
    const int from = isLow ? qRound(plot.positionOf(plot.plot().series.at(0).x.front())) + 2 : plot.width() - 7;
    Driver::drag(&plot, {from, y}, {qRound(plot.positionOf(value)), y});
    user_->settle();
  }

 private slots:
  void initTestCase() {
    user_.emplace(wireBackends(false));
    QVERIFY(QDir().mkdir(user_->path("in")));
    writeStack(user_->path("in/buffer.tif"), dimerMovie(kLife / 2));
    writeStack(user_->path("in/trolox.tif"), dimerMovie(kLife));
    user_->drop(user_->path("in/trolox.tif"));
    user_->settle();
    user_->choose("Find", "Molecules");
    user_->enter("Pixel size", "100");
    user_->enter("Frame interval", "500");
    user_->enter("Gain", "1");
    user_->settle();
  }
  void cleanupTestCase() { user_.reset(); }

  void eachAnswerHasItsErrorAndItsPlot() {
    user_->tab("Answers");
    QCOMPARE(answer("Sites"), QString::number(kSites));
    user_->click("On time");
    QCOMPARE(answer("On time"), "–");
    QCOMPARE(user_->label("answerFacts"), "The molecules do not blink.");
    QVERIFY2(std::abs(numberIn(answer("Events a site")) - 2) < 0.1, qPrintable(answer("Events a site")));
    QVERIFY2(std::abs(numberIn(answer("Intensity")) / kLight - 1) < 0.05, qPrintable(answer("Intensity")));
    const QString lifetime = answer("Lifetime");
    QVERIFY2(lifetime.endsWith(" s") && std::abs(numberIn(lifetime) - kLife / 2) < numberIn(lifetime, "± "),
             qPrintable(lifetime));
    user_->click("Lifetime");
    QCOMPARE(view("Plot of the answer").plot().series.at(1).name, "exponential fit");
    QCOMPARE(view("Plot of the answer").plot().x.unit, "s");
  }

  void aDraggedBoundReachesEverything() {
    user_->tab("Answers");
    user_->click("Events");
    const int all = answer("Events").toInt();
    dragBound("Histogram of the intensity", false, 1.2 * kLight);
    QCOMPARE(answer("Events").toInt(), all - 2);
    QCOMPARE(answer("Sites").toInt(), kSites - 1);
    QVERIFY2(user_->label("summary").endsWith("2 left out by the filter"), qPrintable(user_->label("summary")));
    user_->click("Export…");
    user_->withFile("events.csv", [&] { user_->press(Qt::Key_Return); });
    user_->settle();
    QCOMPARE(user_->contents("events.csv").count('\n'), 1 + all - 2);
    user_->click("Keep all events");
    QCOMPARE(answer("Events").toInt(), all);
  }

  void aSiteIsTracedWithEveryStepAndZooms() {
    constexpr int kSite = 12;
    Driver::click(user_->find("Original"), user_->inPane(placeOf(kSite) + QPoint(2, 0)));
    PlotView& trace = view("Trace");
    QCOMPARE(trace.plot().y.unit, "photons");
    QCOMPARE(trace.plot().markers.size(), 2U);
    const std::vector<double>& levels = trace.plot().series.at(1).y;
    QCOMPARE(std::ssize(levels), kFrames);
    for (const auto& [frame, dyes] : {std::pair(1, 2), {lastLitFrame(kSite, kLife) + 2, 1}, {kFrames - 1, 0}}) {
      QVERIFY(std::abs(levels[frame] / kLight - dyes) < 0.15);
    }
    trace.repaint();
    const QPointF at(trace.positionOf(10), 40);
    const double second = trace.positionOf(11) - at.x();
    QWheelEvent turn(at, trace.mapToGlobal(at), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&trace, &turn);
    trace.repaint();
    QVERIFY(trace.positionOf(11) - trace.positionOf(10) > 1.9 * second && std::abs(trace.positionOf(10) - at.x()) < 15);
  }

  void aRegionsDecayIsFittedOverChosenFrames() {
    user_->tab("Trace");
    Driver::drag(user_->find("Original"), user_->inPane({2, 2}), user_->inPane({48, 48}));
    user_->settle();
    const QString facts = user_->label("traceFacts");
    QVERIFY2(std::abs(numberIn(facts, "Decay time: ") / (kLife / 2) - 1) < 0.15, qPrintable(facts));
    dragBound("Trace", true, 5);
    QVERIFY2(user_->label("traceFacts").contains("in frames 11 to 110"), qPrintable(user_->label("traceFacts")));
  }

  void theWidefieldStandsBesideTheSumAndGivesADistance() {
    user_->click("Whole movie");
    user_->tab("Profile");
    user_->settle();
    QVERIFY(user_->find<Pane>("Difference")->kind() == PaneKind::Widefield);
    Driver::drag(user_->find("Difference"), user_->inPane(placeOf(11) - QPoint(4, 0)),
                 user_->inPane(placeOf(12) + QPoint(4, 0)));
    user_->settle();
    const QString facts = user_->label("profileFacts");
    QVERIFY2(std::abs(numberIn(facts, "Between the peaks: ") - 900) < 10, qPrintable(facts));
    QVERIFY2(std::abs(numberIn(facts, "half height: ") / (235.5 * kWidth) - 1) < 0.05, qPrintable(facts));
  }

  void aBatchTellsTwoConditionsApartInSeconds() {
    user_->press(Qt::Key_B, Qt::ControlModifier);
    Driver::waitFor([&] { return user_->label("State of the batch").startsWith("Movies: 2"); });
    user_->click("Start");
    Driver::waitFor([&] { return user_->label("State of the batch").startsWith("2 done"); });
    const QAbstractItemModel* rows = user_->find<QTreeView>("Movies of the batch")->model();
    for (const int row : {0, 1}) {
      const QString lifetime =
          rows->index(row, BatchTable::Events + static_cast<int>(Quantity::Lifetime)).data().toString();
      QVERIFY2(
          lifetime.endsWith(" s") && std::abs(numberIn(lifetime) - (row + 1) * kLife / 4) < numberIn(lifetime, "± "),
          qPrintable(lifetime));
    }
    user_->choose("Answer to compare", "Lifetime");
    QCOMPARE(view("Curves of the batch").plot().series.size(), 4U);  // Points and a fit for each.
    QVERIFY(user_->contents("in/results/buffer/events.csv").contains("intensity [photon]"));

    auto* table = user_->find<QTreeView>("Movies of the batch");
    Driver::click(table->viewport(), table->visualRect(rows->index(0, 0)).center());
    user_->settle();
    user_->tab("Answers");
    QCOMPARE(answer("Lifetime"),
             rows->index(0, BatchTable::Events + static_cast<int>(Quantity::Lifetime)).data().toString());
  }
};

QTEST_MAIN(AnswersWindowTest)
#include "answers_test.moc"
