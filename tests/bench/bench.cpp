// Times the library for benchmark.py. It reads one JSON request on standard input and prints one JSON answer.
#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cstring>
#include <iostream>

#include "app/backends.h"
#include "core/backends/opencl/buffers.h"
#include "core/backends/opencl/context.h"
#include "core/base/parallel.h"
#include "core/diagnostics/race.h"
#include "core/engine/device_choice.h"
#include "core/engine/movie_cache.h"
#include "core/input/movie.h"

using namespace framepeak;

namespace {

/// After a warm-up: at least 3 laps, and up to 25 within a second.
Timing medianLap(const std::function<Timing()>& lap) {
  lap();
  std::vector<Timing> laps;
  for (const Stopwatch clock; laps.size() < 3 || (laps.size() < 25 && clock.milliseconds() < 1000);)
    laps.push_back(lap());
  std::ranges::sort(laps, {}, &Timing::total);
  return laps[laps.size() / 2];
}

double medianMs(const std::function<void()>& work) {
  return medianLap([&] {
           const Stopwatch watch;
           work();
           return Timing{.total = watch.milliseconds()};
         })
      .total;
}

/// Writes each maximum's place in the movie as a 64-bit index.
class PeakWriter final : public Sink {
 public:
  PeakWriter(const QString& path, FrameShape shape) : file_(path), shape_(shape) {
    if (!file_.open(QIODevice::WriteOnly)) throw Error(path + ": " + file_.errorString());
  }

  void take(const FrameResult& result) override {
    std::vector<std::size_t> places;
    places.reserve(result.maxima.size());
    for (const Maximum& found : result.maxima)
      places.push_back(shape_.pixels() * result.frame + std::size_t{found.y} * shape_.width + found.x);
    file_.write(reinterpret_cast<const char*>(places.data()), static_cast<qint64>(std::span(places).size_bytes()));
  }

 private:
  QFile file_;
  FrameShape shape_;
};

/// The two ceilings of getting a movie from ordinary memory to a device.
QJsonObject transferCeilings(const DeviceInfo& device, std::span<const std::byte> movie) {
  const opencl::Context context(device);
  const cl::CommandQueue queue = context.newQueue();
  const cl::Buffer target(context.context, CL_MEM_READ_ONLY, movie.size());
  opencl::PinnedMemory memory(queue);
  const auto pinned = memory.reserve<std::byte>(movie.size());
  const std::size_t share = movie.size() / coreCount();
  const auto copyShare = [&](int i) { std::memcpy(&pinned[share * i], &movie[share * i], share); };
  return {{"threaded_copy_ms", medianMs([&] { parallelFor(coreCount(), copyShare); })},
          {"pinned_upload_ms",
           medianMs([&] { queue.enqueueWriteBuffer(target, CL_TRUE, 0, pinned.size(), pinned.data()); })}};
}

QJsonObject measure(const Backends& backends, const DeviceList& devices,
                    const std::shared_ptr<const FrameSource>& movie, const QJsonObject& task) {
  Backends listed = backends;
  listed.discover = [&](const std::stop_token&) { return devices; };
  const DeviceInfo device = chooseDevice(listed, task["device"].toString(), movie->shape(), movie->frameCount());
  auto backend = backends.create(
      device, {task["variant"].toString(BackendOptions::kTuned), task["group"].toInt(), task["threads"].toInt()});
  Backend& inUse = *backend;
  Engine engine(std::move(backend), {.keepResident = task["resident"].toBool()});
  // As in the window, which keeps the events that it has found.
  engine.openCached(
      std::make_shared<MovieCache>(movie, task["remembers"].toBool() ? MovieCache::interactiveBudget() : 0));

  const Settings settings = Settings::fromJson(task["settings"].toObject());
  RunReport report;
  QJsonObject answer{{"timing", toJson(medianLap([&] { return (report = engine.run(settings, {}, {})).timing; }))}};
  answer["maxima"] = static_cast<qint64>(report.maxima);
  if (report.noise) answer["noise"] = QJsonArray{report.noise->slope, report.noise->intercept, report.noise->darkest};
  if (task["ceilings"].toBool()) {
    if (device.isGpu()) answer["transfer"] = transferCeilings(device, movie->inMemory());
    answer["bandwidth"] = inUse.measureBandwidth();
  }
  if (const QString path = task["peaks"].toString(); !path.isEmpty()) {
    PeakWriter writer(path, movie->shape());
    engine.run(settings, {}, {&writer});
  }
  return answer;
}

void answerRequest() {
  QFile input;
  input.open(stdin, QIODevice::ReadOnly);
  const QJsonObject request = QJsonDocument::fromJson(input.readAll()).object();
  if (request.contains("bare_context")) {
    // The least that any program pays to use the device.
    const cl::Context context(opencl::deviceWithId(request["bare_context"].toString()));
    return;
  }
  const auto file = openMovie({request["movie"].toString()});
  const auto movie = std::make_shared<MemorySource>(*file, FrameRange{0, file->frameCount()});
  const Backends backends = wireBackends(true);
  const DeviceList devices = backends.discover({});
  QJsonArray answers;
  for (const auto& task : request["tasks"].toArray()) answers << measure(backends, devices, movie, task.toObject());
  std::cout << QJsonDocument(answers).toJson().constData();
}

}  // namespace

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  const auto error = errorFrom(answerRequest);
  if (error) std::cerr << error->what() << '\n';
  return error ? 1 : 0;
}
