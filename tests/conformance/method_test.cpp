// Holds the scalar reference itself to results worked out on paper.
#include <QTest>

#include <cmath>

#include "core/base/error.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

/// The maxima of the first result frame, as "x,y=value".
template <class Sample = std::uint16_t>
QStringList maximaOf(FrameShape shape, const std::vector<Sample>& samples, const Settings& settings) {
  QStringList found;
  const ResponseScale value{shape.isFloat(), settings.maxima.mask.divisor};
  const auto results = referenceResults(movieOf(shape, samples), settings);
  for (const Maximum& maximum : results.at(0).maxima) {
    found << QString("%1,%2=%3").arg(maximum.x).arg(maximum.y).arg(value(maximum.sum));
  }
  return found;
}

const Settings kPictures{.maxima = {.lag = 0, .mask = {}, .threshold = 0}};

}  // namespace

class MethodTest : public QObject {
  Q_OBJECT

 private slots:
  void theLaterFrameIsSubtractedInSeventeenBits() {
    const std::vector<std::uint16_t> frames{65'535, 7, 0, /**/ 0, 7, 65'535};
    Settings settings{.maxima = {.mask = {}, .threshold = 0}};
    QCOMPARE(maximaOf({3, 1}, frames, settings), QStringList{"0,0=65535"});
    settings.direction = Direction::Rising;
    QCOMPARE(maximaOf({3, 1}, frames, settings), QStringList{"2,0=-65535"});
    settings.direction = Direction::Both;
    QCOMPARE(maximaOf({3, 1}, frames, settings), (QStringList{"0,0=65535", "2,0=-65535"}));
  }

  void theFirstOfTiedPixelsWins() {
    QCOMPARE(maximaOf({3, 2}, {0, 5, 5, /**/ 5, 0, 0}, kPictures), QStringList{"1,0=5"});
  }

  void aCrossIgnoresDiagonals() {
    Settings settings = kPictures;
    QCOMPARE(maximaOf({2, 2}, {4, 0, /**/ 0, 5}, settings), QStringList{"1,1=5"});
    settings.maxima.neighbourhood = Neighbourhood::Cross;
    QCOMPARE(maximaOf({2, 2}, {4, 0, /**/ 0, 5}, settings), (QStringList{"0,0=4", "1,1=5"}));
  }

  void theRadiusWidensTheNeighbourhood() {
    Settings settings = kPictures;
    settings.maxima.radius = 2;
    QCOMPARE(maximaOf({1, 6}, {4, 0, 5, 0, 0, 3}, settings), (QStringList{"0,2=5", "0,5=3"}));
  }

  void aMaskLiesAsWrittenAndRepeatsEdges() {
    Settings settings = kPictures;
    settings.maxima.mask = Mask::parse("0,0,0,0,0,3,0,0,0/2");
    QCOMPARE(maximaOf({4, 1}, {0, 0, 5, 0}, settings), QStringList{"1,0=7.5"});
    settings.maxima.mask = Mask::parse("gauss3");
    QCOMPARE(maximaOf({2, 2}, {16, 0, /**/ 0, 0}, settings), QStringList{"0,0=9"});
  }

  void aScoreMustBeGreaterThanTheThreshold() {
    Settings settings = kPictures;
    settings.maxima.mask = Mask::parse("0,0,0,0,1,0,0,0,0/10");
    for (const auto& [threshold, count] : {std::pair(0.3, 0), {std::nextafter(0.3, 0), 1}, {1e300, 0}, {-1e300, 1}}) {
      settings.maxima.threshold = threshold;
      QCOMPARE(maximaOf({1, 1}, {3}, settings).size(), count);
    }
  }

  void whatIsNotFiniteNeitherWinsNorHides() {
    const FrameShape shape{5, 1, SampleType::Float32};
    QCOMPARE(maximaOf<float>(shape, {NAN, 2, INFINITY, 1, 1e-40F}, kPictures), (QStringList{"1,0=2", "3,0=1"}));
    QCOMPARE(referenceResults(movieOf<float>(shape, {NAN, 3, INFINITY, 3, -3}), kPictures).at(0).rms, 3.0);
  }

  void aRegionKeepsItsMaximaButSeesTheirNeighbours() {
    Settings settings = kPictures;
    settings.region = Region{1, 0, 3, 1};
    const std::vector<std::uint16_t> picture{9, 6, 0, 3, 0, 8};
    QCOMPARE(maximaOf({6, 1}, picture, settings), QStringList{"3,0=3"});
    QCOMPARE(referenceResults(movieOf({6, 1}, picture), settings).at(0).rms, std::sqrt(15.0));
  }

  void wrongMasksAreRefused() {
    for (const char* text :
         {"", "gauss7", "1,2,3", "1,1,1,1,1,1,1,1,x", "1,1,1,1,1,1,1,1,1/0", "32767,1,0,0,0,0,0,0,0"}) {
      QVERIFY_THROWS_EXCEPTION(Error, (void)Mask::parse(text));
    }
  }
};

QTEST_GUILESS_MAIN(MethodTest)
#include "method_test.moc"
