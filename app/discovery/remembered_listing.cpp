#include "app/discovery/remembered_listing.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QProcessEnvironment>
#include <QSysInfo>

#include "app/discovery/drivers.h"
#include "core/backends/opencl/disk_cache.h"

namespace framepeak::discovery {
namespace {

constexpr qint64 kLifeSeconds = 3600;
const char* const kEntry = "listing";

QString stampOf(const QString& path) {
  return path + QString::number(QFileInfo(path).lastModified().toMSecsSinceEpoch());
}

/// Changes with a restart, with the drivers that are installed, and with the variables that they may read.
QString circumstances() {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* shellsOwn : {"_", "PWD", "OLDPWD", "SHLVL"}) environment.remove(shellsOwn);
  QStringList facts = environment.toStringList();
  facts.sort();
  facts << FRAMEPEAK_VERSION << QSysInfo::machineHostName() << QSysInfo::bootUniqueId();
  facts << stampOf("/etc/ld.so.cache");  // Linux writes it anew whenever a library is installed.
  for (const QFileInfo& driver : registeredDrivers()) facts << stampOf(driver.filePath()) << stampOf(libraryOf(driver));
  return opencl::cacheKey({facts.join('\n').toStdString()});
}

}  // namespace

void rememberListing(const QJsonObject& answer) {
  const QJsonObject entry{
      {"circumstances", circumstances()}, {"time", QDateTime::currentSecsSinceEpoch()}, {"answer", answer}};
  opencl::writeCached(kEntry, QJsonDocument(entry).toJson(QJsonDocument::Compact));
}

QJsonObject rememberedListing() {
  const QJsonObject entry = QJsonDocument::fromJson(opencl::readCached(kEntry)).object();
  const qint64 age = QDateTime::currentSecsSinceEpoch() - entry["time"].toInteger();
  const bool holds = age >= 0 && age < kLifeSeconds && entry["circumstances"] == circumstances();
  return holds ? entry["answer"].toObject() : QJsonObject();
}

}  // namespace framepeak::discovery
