#include "core/backends/opencl/disk_cache.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace framepeak::opencl {
namespace {

constexpr auto kHash = QCryptographicHash::Blake2b_160;

QDir folder() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/framepeak/kernels"};
}

}  // namespace

QString cacheKey(const std::vector<std::string>& parts) {
  QCryptographicHash hash(kHash);
  for (const std::string& part : parts)
    hash.addData(QByteArrayView(part.c_str(), static_cast<qsizetype>(part.size()) + 1));
  return QString::fromLatin1(hash.result().toHex());
}

QByteArray readCached(const QString& key) {
  QFile file(folder().filePath(key));
  if (!file.open(QIODevice::ReadOnly)) return {};
  const QByteArray checksum = file.read(QCryptographicHash::hashLength(kHash));
  const QByteArray content = file.readAll();
  return QCryptographicHash::hash(content, kHash) == checksum ? content : QByteArray();
}

void writeCached(const QString& key, const QByteArray& content) {
  QSaveFile file(folder().filePath(key));
  if (!folder().mkpath(".") || !file.open(QIODevice::WriteOnly)) return;
  file.write(QCryptographicHash::hash(content, kHash) + content);
  file.commit();
}

}  // namespace framepeak::opencl
