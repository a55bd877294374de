// Holds every backend, instruction set and kernel variant on this machine to the scalar reference, bit for bit.
// FRAMEPEAK_TEST_CASES sets the number of random cases for each kind of frame, and FRAMEPEAK_TEST_SUBJECTS is a
// regular expression that picks who is tested.
#include <QRegularExpression>
#include <QTest>

#include "core/backends/cpu/cpu_backend.h"
#include "core/backends/cpu/vector_kernels.h"
#include "core/backends/opencl/context.h"
#include "core/backends/opencl/opencl_backend.h"
#include "core/backends/opencl/platforms.h"
#include "core/backends/opencl/variants.h"
#include "core/base/error.h"
#include "core/diagnostics/standard_data.h"
#include "tests/conformance/cases.h"
#include "tests/support/runs.h"

using namespace framepeak;
using namespace framepeak::test;

namespace {

const Settings kPlainJob{.maxima = {.mask = {}, .neighbourhood = Neighbourhood::Cross, .threshold = 0}};

constexpr const char* kOnceADevice = "Large inputs are tested once on each device.";

struct Subject {
  DeviceInfo device;
  BackendOptions options;
  QString instructionSet;
  bool hasShortLaunches = false;

  [[nodiscard]] bool isMainPath() const {
    return options.variant == BackendOptions::kTuned && options.workGroupSize == 0 && !hasShortLaunches;
  }
};

/// Names the first thing that differs, or is empty.
QString differenceBetween(const std::vector<Kept>& found, const std::vector<Kept>& expected, bool isFloat) {
  if (found.size() != expected.size()) return "number of frames";
  for (std::size_t i = 0; i < found.size(); ++i) {
    const QString where = QString(" of frame %1").arg(i);
    if (found[i].frame != expected[i].frame) return "number" + where;
    if (found[i].response != expected[i].response) return "response" + where;
    if (found[i].maxima != expected[i].maxima) return "maxima" + where;
    if (found[i].offsets != expected[i].offsets) return "offsets" + where;
    if (!(std::abs(found[i].rms - expected[i].rms) <= (isFloat ? 1e-5 * expected[i].rms : 0))) return "rms" + where;
  }
  return {};
}

/// One enormous pair whose difference is 65,535 at every pixel.
class Cliff final : public FrameSource {
 public:
  [[nodiscard]] FrameShape shape() const override { return {16'384, 12'400, SampleType::UInt16}; }
  [[nodiscard]] int frameCount() const override { return 2; }
  void read(int index, std::span<std::byte> destination) const override {
    std::memset(destination.data(), index == 0 ? 0xff : 0, destination.size());
  }
};

}  // namespace

class BackendsTest : public QObject {
  Q_OBJECT

  std::optional<opencl::Context> madeOnThisThread_;
  std::vector<Subject> subjects_;
  opencl::BackendFactory factory_;
  opencl::BackendFactory shortLaunches_{100'000};
  std::vector<std::unique_ptr<Engine>> kept_;
  Engine reference_{std::make_unique<ReferenceBackend>()};

  void addSubject(const QString& name, const Subject& subject) {
    if (!name.contains(QRegularExpression(qEnvironmentVariable("FRAMEPEAK_TEST_SUBJECTS")))) return;
    QTest::newRow(qPrintable(name)) << static_cast<int>(subjects_.size());
    subjects_.push_back(subject);
  }

  const Subject& subject() {
    QFETCH_GLOBAL(int, index);
    return subjects_[index];
  }

  bool isFirstChoice() {
    return subject().isMainPath() && (subject().device.isOpenCl() || &subject() == subjects_.data());
  }

  Engine makeEngine(EngineOptions options = {}) {
    const opencl::BackendFactory& factory = subject().hasShortLaunches ? shortLaunches_ : factory_;
    if (subject().device.isOpenCl()) return Engine(factory.create(subject().device, subject().options), options);
    cpu::useInstructionSet(subject().instructionSet);
    return Engine(std::make_unique<CpuBackend>(subject().options.threads), options);
  }

 public:
  /// Qt Test ends a function after five minutes, which compiling can take on a busy machine. CTest has a limit of its
  /// own.
  static void initMain() { qputenv("QTEST_FUNCTION_TIMEOUT", "86400000"); }

 private slots:
  void initTestCase_data() {
    QTest::addColumn<int>("index");
    for (const QString& set : cpu::instructionSets()) addSubject("cpu " + set, {builtInCpuInfo(), {}, set});
    addSubject("cpu, one thread", {builtInCpuInfo(), {.threads = 1}, cpu::instructionSets().front()});
    for (const DeviceInfo& device : opencl::listDevices()) {
      for (const Variant& variant : opencl::variants())
        addSubject(device.id + ' ' + variant.name, {device, {variant.name}});
      addSubject(device.id + " groups of 32", {device, {.workGroupSize = 32}});
      // It also takes the uploads of a graphics card, which a device that shares memory would never try.
      DeviceInfo apart = device;
      apart.sharesMemory = false;
      addSubject(device.id + " short launches", {.device = apart, .hasShortLaunches = true});
    }
    // Otherwise a driver that failed to load would pass.
    QVERIFY2(!subjects_.empty(), "FRAMEPEAK_TEST_SUBJECTS matches no device on this machine.");
  }

  void randomCasesEqualTheReference() {
    const int cases =
        qEnvironmentVariableIsSet("FRAMEPEAK_TEST_CASES") ? qEnvironmentVariableIntValue("FRAMEPEAK_TEST_CASES") : 40;
    Engine whole = makeEngine({.keepResident = true});
    Engine chunked = makeEngine({.memoryBudget = 40'000});
    std::size_t maxima = 0;
    for (const SampleType type : {SampleType::UInt8, SampleType::UInt16, SampleType::Int16, SampleType::Float32}) {
      for (const bool wholeVectors : {false, true}) {
        // Each kind is a program to compile, so the variants get every type and both kinds of width, but not crossed.
        if (!subject().isMainPath() && wholeVectors != (type == SampleType::UInt16)) continue;
        for (int seed = 0; seed < 2 * cases; ++seed) {
          // The second half is for fast paths, which only the tuned variant has, and only for whole numbers.
          if (seed >= cases && (subject().options.variant != BackendOptions::kTuned || type == SampleType::Float32))
            break;
          const Case test = (seed < cases ? randomCase : defaultMaskCase)(seed, type, wholeVectors);
          // The extras have kernels of their own, which all variants share.
          const bool hasExtras = subject().isMainPath() || subject().hasShortLaunches;
          const Extras extras{true, hasExtras, hasExtras};
          const auto expected = referenceResults(test.movie, test.settings, extras);
          const auto found = seed % 2 == 0
                                 ? resultsOf(whole, test.movie, test.settings, extras)
                                 : resultsOf(chunked, std::make_shared<FileLike>(test.movie), test.settings, extras);
          const QString difference = differenceBetween(found, expected, type == SampleType::Float32);
          QVERIFY2(difference.isEmpty(), qPrintable(difference + ": " + test.description));
          for (const Kept& frame : expected) maxima += frame.maxima.size();
        }
      }
    }
    QVERIFY(maxima > 100U * cases);
  }

  /// It needs only the kernels that a first run compiles anyway.
  void theDefaultSettingsEqualTheReference() {
    Engine engine = makeEngine();
    for (int seed = 0; seed < 20; ++seed) {
      const Case test = defaultMaskCase(seed, SampleType::UInt16, true);
      const Extras extras{.offsets = true};
      const auto expected = referenceResults(test.movie, {}, extras);
      const QString difference = differenceBetween(resultsOf(engine, test.movie, {}, extras), expected, false);
      QVERIFY2(difference.isEmpty(), qPrintable(difference + ": the movie of " + test.description));
    }
  }

  /// Small enough for Oclgrind, which interprets each instruction. It takes a new buffer for the one that was freed
  /// before it, so the engines stay, and the settings with the most pairs come first.
  /// Oclgrind runs this too, a thousand times as slowly as a processor.
  void theMoleculesKernelsOnATinyMovie() {
    if (!subject().isMainPath() || !subject().device.isOpenCl()) QSKIP("These kernels have no variants.");
    const StandardCase molecules{
        {}, {16, 12, SampleType::UInt16}, 10, {.job = Job::Molecules, .direction = Direction::Both}};
    const QString expected = molecules.digestOn(reference_);
    QVERIFY(reference_.run(molecules.settings, {}, {}).found() > 1);
    QCOMPARE(molecules.digestOn(*kept_.emplace_back(new Engine(makeEngine()))), expected);
  }

  void everyKernelOnATinyMovie() {
    // Oclgrind's check for uninitialised values crashes on a thread that has made no context, and a backend may make
    // its own in the background.
    if (subject().device.isOpenCl() && !madeOnThisThread_) madeOnThisThread_.emplace(subject().device);
    const Mask wide = Mask::parse("gauss5");
    for (const FrameShape shape : {FrameShape{19, 11, SampleType::UInt16}, {16, 6, SampleType::Float32}}) {
      // As a file, since Oclgrind takes memory that a device reads in place for uninitialised.
      const auto movie = std::make_shared<FileLike>(denseMovie(shape, 3));
      Engine& engine = *kept_.emplace_back(new Engine(makeEngine({.keepResident = true})));
      for (const Settings& settings :
           {Settings{.sigma = 1, .maxima = {.lag = 0, .mask = {}}}, Settings{.sigma = 1},
            Settings{.maxima = {.threshold = 1}}, kPlainJob, Settings{.maxima = {.mask = {}, .threshold = 5}},
            Settings{.region = Region{1, 2, 14, 4}, .maxima = {.mask = wide, .radius = 2, .threshold = 0}}}) {
        const Extras extras{subject().isMainPath(), subject().isMainPath(), subject().isMainPath()};
        const auto expected = referenceResults(movie, settings, extras);
        QVERIFY(!expected[0].maxima.empty() || !expected[1].maxima.empty());
        QCOMPARE(differenceBetween(resultsOf(engine, movie, settings, extras), expected, shape.isFloat()), "");
      }
    }
    if (!subject().isMainPath() || !subject().device.isOpenCl()) return;

    const auto copier = factory_.create(subject().device, {.mostCopyBytes = 1 << 12});
    Timing unused;
    copier->prepare({19, 11, SampleType::UInt16}, unused);
    QVERIFY(copier->measureBandwidth() > 0);
  }

  void moleculesEqualTheReference() {
    if (subject().options.variant != BackendOptions::kTuned || subject().options.workGroupSize > 0)
      QSKIP("Variants and work-group sizes apply to the maxima alone.");
    Engine engine = makeEngine();
    for (const StandardCase& standard : standardCases()) {
      if (standard.name.endsWith("molecules")) QCOMPARE(standard.digestOn(engine), standard.digestOn(reference_));
    }
  }

  void aResultLargerThanEveryBufferLosesNothing() {
    if (!isFirstChoice()) QSKIP(kOnceADevice);
    const auto movie = denseMovie({512, 300}, 260);
    Engine engine = makeEngine({.keepResident = true});
    const auto expected = referenceResults(movie, kPlainJob, {});
    QVERIFY(expected.front().maxima.size() * expected.size() * sizeof(Maximum) > 48 << 20);
    for (int run = 0; run < 2; ++run)
      QCOMPARE(differenceBetween(resultsOf(engine, movie, kPlainJob, {}), expected, false), "");
  }

  void framesLargerThanOneUploadArriveWhole() {
    if (!isFirstChoice() && !subject().hasShortLaunches) QSKIP(kOnceADevice);
    const auto movie = denseMovie({1001, 667}, 5);
    const Settings strict{.maxima = {.mask = {}, .threshold = 7}};
    const auto expected = referenceResults(movie, strict, {});
    Engine engine = makeEngine();
    QCOMPARE(differenceBetween(resultsOf(engine, movie, strict, {}), expected, false), "");
    QCOMPARE(differenceBetween(resultsOf(engine, std::make_shared<FileLike>(movie), strict, {}), expected, false), "");
  }

  void aRunThatIsBrokenOffLeavesNoTrace() {
    if (!isFirstChoice()) QSKIP(kOnceADevice);
    struct Quitter final : Sink {
      void take(const FrameResult& /*result*/) override { throw Error("The disk is full."); }
    } quitter;
    const auto movie = denseMovie({512, 300}, 200);
    Engine engine = makeEngine({.keepResident = true});
    (void)resultsOf(engine, movie, {.maxima = {.threshold = 99}}, {});
    QVERIFY_THROWS_EXCEPTION(Error, engine.run(kPlainJob, {}, {&quitter}));
    const Settings strict{.maxima = {.mask = {}, .threshold = 7}};
    QCOMPARE(differenceBetween(resultsOf(engine, movie, strict, {}), referenceResults(movie, strict, {}), false), "");
  }

  void rmsIsExactOverTwoHundredMillionSamples() {
    if (!isFirstChoice()) QSKIP(kOnceADevice);
    Engine engine = makeEngine();
    const auto found =
        resultsOf(engine, std::make_shared<Cliff>(), {.maxima = {.mask = {}, .threshold = 65'535}}, {.rms = true});
    QCOMPARE(found.at(0).rms, 65'535.0);
    QVERIFY(found.at(0).maxima.empty());
  }

  void rmsOfFloatsStaysAccurateOnALargeFrame() {
    if (!isFirstChoice()) QSKIP(kOnceADevice);
    const FrameShape shape{4096, 2048, SampleType::Float32};
    Engine engine = makeEngine();
    const auto movie = movieOf(shape, std::vector<float>(shape.pixels(), 0.1F));
    const double rms =
        resultsOf(engine, movie, {.maxima = {.lag = 0, .mask = {}, .threshold = 1}}, {.rms = true}).at(0).rms;
    QVERIFY(std::abs(rms / 0.1F - 1) < 1e-5);
  }
};

QTEST_GUILESS_MAIN(BackendsTest)
#include "backends_test.moc"
