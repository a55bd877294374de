#include "core/base/child_process.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QProcess>

#include "core/base/error.h"

#ifdef Q_OS_LINUX
#include <sys/prctl.h>

#include <csignal>
#endif

namespace framepeak {
namespace {

constexpr const char* kAnswerMark = "framepeak-answer-" FRAMEPEAK_VERSION ":";
constexpr int kMostPrintedLines = 20;
constexpr int kLongestPrintedLine = 200;

}  // namespace

ChildProcess::ChildProcess(const QStringList& arguments, const QProcessEnvironment& environment)
    : process_(new QProcess) {
  process_->setProcessEnvironment(environment);
#ifdef Q_OS_LINUX
  // One that hangs must not outlive a program that is killed.
  process_->setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
#elif defined(Q_OS_WIN)
  // Under Wine, Qt's wait on a child's pipe can last for ever, so a file takes the pipe's place.
  outputFile_ = std::make_unique<QTemporaryFile>();
  if (!outputFile_->open()) throw Error(Text::tr("OpenCL is off: %1").arg(outputFile_->errorString()));
  process_->setStandardOutputFile(outputFile_->fileName(), QIODevice::Append);
#endif
  process_->setStandardErrorFile(QProcess::nullDevice());
  process_->start(QCoreApplication::applicationDirPath() + "/framepeak-cli", arguments);
  if (!process_->waitForStarted()) {
    throw Error(Text::tr("OpenCL is off, because %1, which tests the drivers, did not start; install Framepeak again.")
                    .arg(QDir::toNativeSeparators(process_->program())));
  }
}

QString ChildProcess::answerLine(const QJsonObject& answer) {
  return QString("\n") + kAnswerMark + QJsonDocument(answer).toJson(QJsonDocument::Compact);
}

std::optional<QJsonObject> ChildProcess::await(QDeadlineTimer deadline, const std::stop_token& stop) {
  constexpr int kPollMs = 20;
  do {
    if (!unread_.contains('\n')) process_->waitForReadyRead(kPollMs);
    throwIfCancelled(stop);
    unread_ += outputFile_ ? outputFile_->readAll() : process_->readAll();
    for (qsizetype end = 0; (end = unread_.indexOf('\n')) >= 0;) {
      const QByteArray line = unread_.left(end).trimmed();
      unread_.remove(0, end + 1);
      if (line.startsWith(kAnswerMark)) return QJsonDocument::fromJson(line.mid(qstrlen(kAnswerMark))).object();
      if (!line.isEmpty() && printed_.size() < kMostPrintedLines) printed_ << line.left(kLongestPrintedLine);
    }
  } while (isRunning() && !deadline.hasExpired());
  return std::nullopt;
}

bool ChildProcess::isRunning() const {
  return process_->state() != QProcess::NotRunning;
}

void ChildProcess::Kill::operator()(QProcess* process) const {
  process->kill();
  // A process that is stuck in a driver's kernel module cannot die, and the destructor would wait for it.
  constexpr int kPatienceMs = 2000;
  if (process->state() == QProcess::NotRunning || process->waitForFinished(kPatienceMs)) delete process;
}

}  // namespace framepeak
