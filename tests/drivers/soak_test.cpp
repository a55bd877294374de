// A long day at the microscope: nothing may pile up, on the host or on a device.
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

#ifdef __GLIBC__
#include <malloc.h>
#include <unistd.h>
#endif

#include "app/backends.h"
#include "core/base/error.h"
#include "core/diagnostics/race.h"
#include "core/diagnostics/standard_data.h"
#include "core/engine/overview.h"
#include "core/input/movie.h"
#include "tests/support/tiff_builder.h"

using namespace framepeak;

namespace {

/// In MiB, or NaN where it cannot be measured. An OpenCL CPU's memory is part of the host's.
struct Usage {
  double heap = NAN;
  double resident = NAN;
  double nvidia = NAN;  ///< OpenCL cannot tell how full a device is, so the maker's tool is asked.

  static Usage now() {
    Usage usage;
#ifdef __GLIBC__
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    usage.heap = static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
    QFile status("/proc/self/statm");
    if (status.open(QIODevice::ReadOnly))
      usage.resident = status.readAll().split(' ').at(1).toDouble() * getpagesize() / (1 << 20);
#endif
    QProcess tool;
    tool.start("nvidia-smi", {"--query-gpu=memory.used", "--format=csv,noheader,nounits"});
    if (tool.waitForFinished(-1) && tool.exitCode() == 0) usage.nvidia = tool.readLine().toDouble();
    return usage;
  }
};

struct Canceller final : Sink {
  void take(const FrameResult& /*result*/) override { stop.request_stop(); }

  std::stop_source stop;
};

/// A run that is cancelled, and then a whole one.
RunReport runTwice(Engine& engine, const QString& path, const Settings& settings) {
  const auto movie = openMovie({path});
  engine.open(movie);
  Canceller canceller;
  if (!errorFrom([&] { engine.run(settings, {}, {&canceller}, {canceller.stop.get_token()}); })) {
    throw Error("A run was not cancelled.");
  }
  Overview overview(settings.job, movie->shape(), 2);
  return engine.run(settings, {}, {&overview});
}

}  // namespace

class SoakTest : public QObject {
  Q_OBJECT

  Usage warm_;
  Usage end_;
  bool usedNvidia_ = false;

 private slots:
  void initTestCase() {
    const QTemporaryDir folder;
    const StandardCase molecules = moleculesCase({}, SampleType::UInt16, true);
    testing::writeStack(folder.filePath("maxima.tif"), MemorySource(*openMovie({"sample:blinking"}), {0, 6}));
    testing::writeStack(folder.filePath("molecules.tif"), *molecules.movie());
    const Backends backends = wireBackends(true);
    const std::vector<Contestant> devices = deviceContestants(backends.discover({}));
    usedNvidia_ =
        std::ranges::any_of(devices, [](const Contestant& each) { return each.device.name.contains("NVIDIA"); });

    for (int round = 0; round < 1100; ++round) {
      if (round == 100) warm_ = Usage::now();
      for (const Contestant& contestant : devices) {
        Engine engine(backends.create(contestant.device, {}),
                      {.memoryBudget = 1 << 20, .keepResident = round % 2 == 0});
        QVERIFY(runTwice(engine, folder.filePath("maxima.tif"), {.maxima = {.threshold = 30}}).maxima > 0);
        if (round % 11 != 0) continue;  // Molecules take far longer.
        const RunReport report = runTwice(engine, folder.filePath("molecules.tif"), molecules.settings);
        QVERIFY(report.events && report.events->count > 0);
      }
    }
    end_ = Usage::now();
    qInfo("%zu devices, 1,000 rounds, in MiB: heap %.2f to %.2f, resident %.1f to %.1f, NVIDIA %.0f to %.0f",
          devices.size(), warm_.heap, end_.heap, warm_.resident, end_.resident, warm_.nvidia, end_.nvidia);
  }

  void theHostsMemoryStaysFlat() {
    if (std::isnan(warm_.resident)) QSKIP("It is measured with the GNU C library on Linux.");
    QVERIFY(end_.heap < warm_.heap + 1);
    QVERIFY(end_.resident < warm_.resident + 16);
  }

  void anNvidiaCardsMemoryStaysFlat() {
    if (!usedNvidia_ || std::isnan(warm_.nvidia)) QSKIP("It needs an NVIDIA card and nvidia-smi.");
    QVERIFY(warm_.nvidia > 0);
    QVERIFY(end_.nvidia < warm_.nvidia + 16);
  }
};

QTEST_GUILESS_MAIN(SoakTest)
#include "soak_test.moc"
