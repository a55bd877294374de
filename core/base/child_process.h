#pragma once

#include <QDeadlineTimer>
#include <QJsonObject>
#include <QProcessEnvironment>
#include <QTemporaryFile>

#include <memory>
#include <optional>
#include <stop_token>

namespace framepeak {

/// A running `framepeak-cli` that does something risky, so that a crash or a hang takes only that process. It belongs
/// to the thread that made it, and is killed when it goes.
class ChildProcess {
 public:
  /// `arguments` start with the command. Throws Error if the program cannot be started.
  explicit ChildProcess(const QStringList& arguments,
                        const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

  /// What the child prints to give an answer. It is marked, since drivers and kernels print things too.
  [[nodiscard]] static QString answerLine(const QJsonObject& answer);

  /// The next answer, or nothing if the process ends or the deadline passes first. Throws Error when cancelled.
  [[nodiscard]] std::optional<QJsonObject> await(QDeadlineTimer deadline, const std::stop_token& stop);
  [[nodiscard]] bool isRunning() const;
  /// The first lines of whatever else it has printed.
  [[nodiscard]] const QStringList& printed() const { return printed_; }

 private:
  struct Kill {
    void operator()(QProcess* process) const;
  };

  std::unique_ptr<QTemporaryFile> outputFile_;  // Only on Windows.
  std::unique_ptr<QProcess, Kill> process_;
  QByteArray unread_;
  QStringList printed_;
};

}  // namespace framepeak
