// Times the real window: from a key to the painted panes, and from a changed setting to the whole movie's result.
#include <QApplication>
#include <QCommandLineParser>
#include <QTextStream>

#include <algorithm>
#include <cstring>

#include "app/backends.h"
#include "core/engine/device_choice.h"
#include "core/output/export.h"
#include "tests/gui/driver.h"
#include "ui/views/pane.h"

namespace {

using namespace framepeak;
using testing::Driver;

/// `sample:blinking`, with consecutive frames side by side as tiles.
class TiledSample final : public Movie {
 public:
  TiledSample(int side, int frames) : side_(side), frames_(frames) {}

  [[nodiscard]] const MovieInfo& info() const override { return sample_->info(); }
  [[nodiscard]] std::shared_ptr<const Movie> select(const Selection& /*selection*/) const override { return {}; }
  [[nodiscard]] FrameShape shape() const override { return {side_, side_, SampleType::UInt16}; }
  [[nodiscard]] int frameCount() const override { return frames_; }
  void read(int index, std::span<std::byte> destination) const override {
    const int tileSide = sample_->shape().width;
    const int across = side_ / tileSide;
    const std::size_t rowBytes = tileSide * sizeof(std::uint16_t);
    for (int tile = 0; tile < across * across; ++tile) {
      const Frame frame = sample_->frame(index + 20 * tile);
      for (int y = 0; y < tileSide; ++y) {
        const int row = tile / across * tileSide + y;
        std::memcpy(&destination[(row * across + tile % across) * rowBytes], &frame.bytes[y * rowBytes], rowBytes);
      }
    }
  }

 private:
  std::shared_ptr<const Movie> sample_ = openMovie({"sample:blinking"});
  int side_;
  int frames_;
};

/// Notes which frame a pane was last asked to paint.
struct PaintWatch final : QObject {
  explicit PaintWatch(const Session& watched) : session(watched) {}
  bool eventFilter(QObject* /*pane*/, QEvent* event) override {
    if (event->type() == QEvent::Paint && session.preview.view()) frame = session.preview.view()->preview.frame;
    return false;
  }

  const Session& session;
  int frame = -1;
};

/// Unlike Driver::waitFor, it does not sleep between looks.
void spinUntil(Driver& user, const std::function<bool()>& holds) {
  QString failure;
  const QObject scope;
  QObject::connect(&user.session().messages, &Messages::failed, &scope,
                   [&](const Error& error) { failure = error.message(); });
  while (!holds() && failure.isEmpty()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  if (!failure.isEmpty()) throw Error(failure);
}

/// Prints a row of the table, and returns its median.
double report(const QString& measure, std::vector<double> times, std::optional<double> bare = {}) {
  std::sort(times.begin(), times.end());
  const double median = times[times.size() / 2];
  QTextStream(stdout) << QString("%1 %2 %3 %4\n")
                             .arg(measure, -52)
                             .arg(median, 9, 'f', 2)
                             .arg(times[times.size() * 9 / 10], 9, 'f', 2)
                             .arg(bare ? QString("  %1x the bare run").arg(median / *bare, 0, 'f', 2) : QString());
  return median;
}

void timeSteps(Driver& user, int side, int frames, int rounds) {
  const QString path = user.path(QString("tiled%1.tif").arg(side));
  saveSample(TiledSample(side, frames), path);
  user.drop(path);
  user.settle();
  Session& session = user.session();
  PaintWatch painted(session);
  user.find<Pane>("Maxima")->installEventFilter(&painted);  // All three are painted in one pass.

  for (const bool running : {false, true}) {
    const QObject scope;
    if (running) {
      QObject::connect(&session.wholeRun, &WholeRun::changed, &scope, [&session] {
        if (session.wholeRun.view()->report) session.wholeRun.start();
      });
      session.wholeRun.start();
    }
    std::vector<double> times;
    for (int round = 0; round < 3 * rounds; ++round) {
      const Stopwatch watch;
      QTest::keyClick(user.window().windowHandle(),
                      session.analysis.frame() + 1 < session.analysis.resultFrames() ? Qt::Key_Right : Qt::Key_Home);
      spinUntil(user, [&] { return painted.frame == session.analysis.frame(); });
      times.push_back(watch.milliseconds());
      QTest::qWait(20);  // A held key repeats no faster.
    }
    report(QString("key to paint, %1 x %1%2").arg(side).arg(running ? ", during a whole run" : ""), times);
  }
  user.settle();
}

void timeSettings(Driver& user, int rounds) {
  Session& session = user.session();
  user.window().open({"sample:blinking"});
  user.settle();
  Engine engine(session.devices.backends().create(session.devices.current(), {}), {.keepResident = true});
  engine.open(session.movie.get());
  engine.run({}, {}, {});

  const auto timeChange = [&](const QString& name, const std::function<Settings(int)>& settingsFor) {
    std::vector<double> live;
    std::vector<double> bare;
    for (int round = 0; round < rounds; ++round) {
      const Settings settings = settingsFor(round);
      const QObject scope;
      const Stopwatch liveWatch;
      QObject::connect(&session.wholeRun, &WholeRun::changed, &scope, [&] {
        if (session.wholeRun.isCurrent()) live.push_back(liveWatch.milliseconds());
      });
      session.analysis.set(settings);
      spinUntil(user, [&] { return session.wholeRun.isCurrent(); });
      user.settle();

      const Stopwatch bareWatch;
      const std::uint64_t maxima = engine.run(settings, {}, {}).maxima;
      bare.push_back(bareWatch.milliseconds());
      if (maxima != session.wholeRun.view()->found) throw Error("The window and the bare run found different maxima.");
    }
    const double bareMs = report("bare run of sample:blinking after a new " + name, bare);
    report("new " + name + " to the whole movie's result", live, bareMs);
  };
  timeChange("threshold", [](int round) { return Settings{.sigma = 5.1 + 0.1 * (round % 20)}; });
  timeChange("mask",
             [](int round) { return Settings{.maxima = {.mask = Mask::parse(round % 2 == 0 ? "box3" : "gauss3")}}; });
}

}  // namespace

int main(int argc, char** argv) {
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  QCommandLineParser parser;
  parser.addHelpOption();
  parser.addOptions(
      {{"device", "As for framepeak-cli.", "DEVICE", "cpu"},
       {"rounds", "How often each setting is changed; keys are pressed three times as often.", "N", "21"}});
  parser.process(application);
  const int rounds = std::max(1, parser.value("rounds").toInt());

  const std::optional<Error> error = errorFrom([&] {
    const Backends backends = wireBackends(parser.value("device") != "cpu");
    const DeviceInfo device = chooseDevice(backends, parser.value("device"), {256, 256}, 2000);
    Driver user(backends);
    user.session().devices.pick(device);
    QTextStream(stdout) << device.name << ", " << device.driver << '\n'
                        << QString("%1 %2 %3\n").arg("milliseconds", -52).arg("median", 9).arg("90%", 9);
    timeSteps(user, 512, 400, rounds);
    timeSteps(user, 2048, 25, rounds);
    timeSettings(user, rounds);
  });
  if (error) qCritical().noquote() << error->message();
  return error ? 1 : 0;
}
