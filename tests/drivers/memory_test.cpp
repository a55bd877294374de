// A device that shares the computer's memory reads the window's movie where it lies, or else shares its budget.
#include <QTest>

#include <algorithm>

#include "core/backends/opencl/opencl_backend.h"
#include "core/backends/opencl/platforms.h"
#include "core/diagnostics/standard_movies.h"
#include "core/engine/movie_cache.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

class MemoryTest : public QObject {
  Q_OBJECT

  static constexpr int kFrames = 10;

  DeviceInfo device_;
  opencl::BackendFactory factory_;

 private slots:
  void initTestCase() {
    const std::vector<DeviceInfo> devices = opencl::listDevices();
    const auto sharing = std::ranges::find(devices, true, &DeviceInfo::sharesMemory);
    if (sharing == devices.end()) QSKIP("No OpenCL device shares the computer's memory.");
    device_ = *sharing;
  }

  void theMovieIsHeldTwiceOnlyIfItMustBeAndFits_data() {
    QTest::addColumn<int>("width");
    QTest::addColumn<int>("copiesThatFit");
    QTest::addColumn<bool>("staysOnTheDevice");
    QTest::addColumn<bool>("isEverCopied");
    QTest::newRow("in place") << 136 << 1 << true << false;
    // Such frames need padding.
    QTest::newRow("odd frames, with room") << 141 << 2 << true << true;
    QTest::newRow("odd frames, without") << 141 << 1 << false << true;
  }

  void theMovieIsHeldTwiceOnlyIfItMustBeAndFits() {
    QFETCH(int, width);
    QFETCH(int, copiesThatFit);
    QFETCH(bool, staysOnTheDevice);
    QFETCH(bool, isEverCopied);
    const auto frames = movieOfSpots({width, 36}, kFrames);
    const auto cache =
        std::make_shared<MovieCache>(std::make_shared<FileLike>(frames), copiesThatFit * frames->inMemory().size());
    Engine engine(factory_.create(device_, {}), {.keepResident = true});
    engine.openCached(cache);
    for (int run = 0; run < 3; ++run) {
      Keeper keeper(Extras{});
      const Timing timing = engine.run({}, {}, {&keeper}).timing;
      QVERIFY(keeper.frames == referenceResults(frames, {}, {}));
      QCOMPARE(timing.upload, 0.0);
      if (run > 0 && !isEverCopied) QCOMPARE(timing.read, 0.0);
    }
    QCOMPARE(engine.isResident(), staysOnTheDevice);
  }
};

QTEST_GUILESS_MAIN(MemoryTest)
#include "memory_test.moc"
