#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>

#include "core/backends/opencl/disk_cache.h"

using namespace framepeak::opencl;

class CacheTest : public QObject {
  Q_OBJECT

 private slots:
  void everyPartChangesTheKey() {
    QCOMPARE(cacheKey({"card", "1.2"}), cacheKey({"card", "1.2"}));
    QVERIFY(cacheKey({"card", "1.2"}) != cacheKey({"card", "1.3"}));
    QVERIFY(cacheKey({"card", "1.2"}) != cacheKey({"card1", ".2"}));
  }

  void aDamagedEntryCountsAsMissing() {
    const QTemporaryDir home;
    qputenv("XDG_CACHE_HOME", QFile::encodeName(home.path()));
    QCOMPARE(readCached("key"), "");
    for (const qint64 cut : {1, 6, 20}) {
      writeCached("key", "binary");
      QCOMPARE(readCached("key"), "binary");
      QFile entry(QDirIterator(home.path(), QDir::Files, QDirIterator::Subdirectories).next());
      QVERIFY(entry.resize(entry.size() - cut));
      QCOMPARE(readCached("key"), "");
    }
  }
};

QTEST_GUILESS_MAIN(CacheTest)
#include "cache_test.moc"
