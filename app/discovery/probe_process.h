#pragma once

#include <QDeadlineTimer>
#include <QJsonObject>

#include <memory>
#include <optional>
#include <stop_token>

class QProcess;

namespace framepeak::discovery {

/// A running `framepeak-cli probe`. It belongs to the thread that made it, and is killed when it goes.
class ProbeProcess {
 public:
  /// With a `vendorFolder`, it sees only the drivers registered there. Throws Error if the program cannot be started.
  explicit ProbeProcess(const QStringList& arguments, const QString& vendorFolder = {});

  /// The next answer, or nothing if the process ends or the deadline passes first. Throws Error when cancelled.
  [[nodiscard]] std::optional<QJsonObject> await(QDeadlineTimer deadline, const std::stop_token& stop);
  [[nodiscard]] bool isRunning() const;

 private:
  struct Kill {
    void operator()(QProcess* process) const;
  };

  std::unique_ptr<QProcess, Kill> process_;
};

}  // namespace framepeak::discovery
