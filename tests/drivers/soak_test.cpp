// A long day at the microscope: nothing may pile up, on the host or on a device.
#include <malloc.h>
#include <unistd.h>

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include "app/backends.h"
#include "core/base/error.h"
#include "core/diagnostics/race.h"
#include "core/engine/overview.h"
#include "core/input/movie.h"
#include "tests/support/tiff_builder.h"

using namespace framepeak;

namespace {

/// In MiB. An OpenCL CPU's memory is part of the host's.
struct Usage {
  double heap;
  double resident;
  double nvidia;  ///< OpenCL cannot tell how full a device is, so the maker's tool is asked. 0 without one.

  static Usage now() {
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    QFile status("/proc/self/statm");
    status.open(QIODevice::ReadOnly);
    QProcess tool;
    tool.start("nvidia-smi", {"--query-gpu=memory.used", "--format=csv,noheader,nounits"});
    tool.waitForFinished();
    return {static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20),
            status.readAll().split(' ').at(1).toDouble() * getpagesize() / (1 << 20), tool.readLine().toDouble()};
  }
};

struct Canceller final : Sink {
  void take(const FrameResult& /*result*/) override { stop.request_stop(); }

  std::stop_source stop;
};

}  // namespace

class SoakTest : public QObject {
  Q_OBJECT

 private slots:
  void memoryStaysFlat() {
    const QTemporaryDir folder;
    const QString path = folder.filePath("movie.tif");
    testing::writeStack(path, MemorySource(*openMovie({"sample:blinking"}), {0, 6}));
    const Backends backends = wireBackends(true);
    const std::vector<Contestant> devices = deviceContestants(backends.discover({}));

    Usage warm{};
    for (int round = 0; round < 1100; ++round) {
      if (round == 100) warm = Usage::now();
      const auto movie = openMovie({path});
      for (const Contestant& contestant : devices) {
        Engine engine(backends.create(contestant.device, {}),
                      {.memoryBudget = 1 << 20, .keepResident = round % 2 == 0});
        engine.open(movie);
        Canceller canceller;
        const Settings settings{.maxima = {.threshold = 30}};
        QVERIFY_THROWS_EXCEPTION(Error, engine.run(settings, {}, {&canceller}, {canceller.stop.get_token()}));
        Overview overview(settings.job, movie->shape(), 2);
        QVERIFY(engine.run(settings, {}, {&overview}).maxima > 0);
      }
    }
    const Usage end = Usage::now();
    qInfo("%zu devices, 1,000 rounds, in MiB: heap %.2f to %.2f, resident %.1f to %.1f, NVIDIA %.0f to %.0f",
          devices.size(), warm.heap, end.heap, warm.resident, end.resident, warm.nvidia, end.nvidia);
    QVERIFY(end.heap < warm.heap + 1);
    QVERIFY(end.resident < warm.resident + 16);
    QVERIFY(end.nvidia < warm.nvidia + 16);
  }
};

QTEST_GUILESS_MAIN(SoakTest)
#include "soak_test.moc"
