#include "core/diagnostics/lab/kernel_trial.h"

#include <QDataStream>
#include <QDir>
#include <QTemporaryFile>

#include <algorithm>

#include "core/base/child_process.h"
#include "core/base/error.h"
#include "core/diagnostics/race_files.h"

namespace framepeak {
namespace {

/// The compiler's time is not the kernel's fault, and a slow laptop may need long.
constexpr double kCompileLimitSeconds = 120;

void save(const KernelTrial& trial, QFile& file) {
  const FrameShape shape = trial.movie->shape();
  QDataStream stream(&file);
  stream << trial.device.id << trial.device.name << trial.device.type << trial.device.sharesMemory
         << trial.device.hasTimers << trial.kernel.name << trial.kernel.text << trial.groupSize << trial.threshold
         << trial.laps << shape.width << shape.height << trial.movie->frameCount()
         << static_cast<int>(trial.expected.size());
  for (const auto bytes : {trial.movie->inMemory(), std::as_bytes(std::span(trial.expected))}) {
    if (!bytes.empty()) file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }
}

}  // namespace

KernelTrial KernelTrial::read(const QString& path) {
  QFile file(path);
  KernelTrial trial;
  FrameShape shape;
  int frames = 0;
  int marks = 0;
  if (!file.open(QIODevice::ReadOnly)) throw Error(Text::tr("Cannot read %1: %2.").arg(path, file.errorString()));
  QDataStream stream(&file);
  stream >> trial.device.id >> trial.device.name >> trial.device.type >> trial.device.sharesMemory >>
      trial.device.hasTimers >> trial.kernel.name >> trial.kernel.text >> trial.groupSize >> trial.threshold >>
      trial.laps >> shape.width >> shape.height >> frames >> marks;
  const std::size_t wanted = shape.bytes() * frames + sizeof(Marks::value_type) * marks;
  if (stream.status() != QDataStream::Ok || frames < 2 || wanted != static_cast<std::size_t>(file.bytesAvailable())) {
    throw Error(Text::tr("%1 is not a trial that Framepeak wrote; use compare --kernel.").arg(path));
  }
  std::vector<std::byte> pixels(shape.bytes() * frames);
  trial.expected.resize(marks);
  for (const auto bytes : {std::span(pixels), std::as_writable_bytes(std::span(trial.expected))}) {
    if (!bytes.empty()) file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  }
  trial.movie = std::make_shared<MemorySource>(shape, pixels);
  return trial;
}

RaceRow KernelTrial::runInChild(double limitSeconds, const std::stop_token& stop, QStringList& notes) const {
  QTemporaryFile file(QDir::temp().filePath("framepeak-trial-XXXXXX"));
  if (file.open()) save(*this, file);
  if (file.error() != QFile::NoError || !file.flush()) {
    throw Error(Text::tr("Cannot hand the frames to %1 through the folder %2: %3.")
                    .arg(kernel.name, QDir::toNativeSeparators(QDir::tempPath()), file.errorString()));
  }

  ChildProcess child({"try-kernel", file.fileName()});
  QJsonObject answer{{"step", Text::tr("while starting")}, {"compiles", true}};
  QJsonObject step;
  double limit = 0;
  while (answer.contains("step")) {
    step = answer;
    limit = step["compiles"].toBool() ? std::max(limitSeconds, kCompileLimitSeconds) : limitSeconds;
    const QDeadlineTimer deadline(static_cast<qint64>(std::min(limit + step["grace"].toDouble(), 1e6) * 1000));
    answer = child.await(deadline, stop).value_or(QJsonObject());
    file.remove();  // The child has read it, and it would stay behind if this program were killed.
  }
  if (!child.printed().isEmpty()) {
    notes << Text::tr("The first lines that %1 printed:\n%2").arg(kernel.name, child.printed().join('\n'));
  }

  if (answer.contains("row")) return raceRowFrom(answer["row"].toObject());
  if (answer.contains("problem")) {
    throw Error(answer["problem"].toString(), answer["usage"].toBool() ? Error::Kind::Usage : Error::Kind::Failed);
  }
  if (child.isRunning()) {
    throw Error(Text::tr("%1 ran past the time limit of %2 s on %3, %4, and was stopped. Look for a loop that never "
                         "ends, or a barrier that some work-items miss.")
                    .arg(kernel.name, exactText(limit), device.name, step["step"].toString()));
  }
  throw Error(Text::tr("%1 crashed on %2, %3. Most often the kernel reads or writes outside a buffer.")
                  .arg(kernel.name, device.name, step["step"].toString()));
}

}  // namespace framepeak
