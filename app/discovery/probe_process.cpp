#include "app/discovery/probe_process.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QProcess>

#include "app/discovery/probe.h"
#include "core/base/error.h"

#ifdef Q_OS_LINUX
#include <sys/prctl.h>

#include <csignal>
#endif

namespace framepeak::discovery {

ProbeProcess::ProbeProcess(const QStringList& arguments, const QString& vendorFolder) : process_(new QProcess) {
  if (!vendorFolder.isEmpty()) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("OCL_ICD_VENDORS", vendorFolder);
    process_->setProcessEnvironment(environment);
  }
#ifdef Q_OS_LINUX
  // One that hangs must not outlive a program that is killed.
  process_->setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
#endif
  process_->setStandardErrorFile(QProcess::nullDevice());
  process_->start(QCoreApplication::applicationDirPath() + "/framepeak-cli", QStringList{"probe"} + arguments);
  if (!process_->waitForStarted()) {
    throw Error(Text::tr("OpenCL is off, because %1, which tests the drivers, did not start; install Framepeak again.")
                    .arg(QDir::toNativeSeparators(process_->program())));
  }
}

std::optional<QJsonObject> ProbeProcess::await(QDeadlineTimer deadline, const std::stop_token& stop) {
  constexpr int kPollMs = 20;
  do {
    if (!process_->canReadLine()) process_->waitForReadyRead(kPollMs);
    throwIfCancelled(stop);
    while (process_->canReadLine()) {
      const QByteArray line = process_->readLine();
      if (line.startsWith(kAnswerMark)) return QJsonDocument::fromJson(line.mid(qstrlen(kAnswerMark))).object();
    }
  } while (isRunning() && !deadline.hasExpired());
  return std::nullopt;
}

bool ProbeProcess::isRunning() const {
  return process_->state() != QProcess::NotRunning;
}

void ProbeProcess::Kill::operator()(QProcess* process) const {
  process->kill();
  // A process that is stuck in a driver's kernel module cannot die, and the destructor would wait for it.
  constexpr int kPatienceMs = 2000;
  if (process->state() == QProcess::NotRunning || process->waitForFinished(kPatienceMs)) delete process;
}

}  // namespace framepeak::discovery
