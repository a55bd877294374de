// The parts of the OpenCL backend that need no device.
#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

#include "core/backends/opencl/disk_cache.h"
#include "core/backends/opencl/launch_slices.h"
#include "core/backends/opencl/variants.h"

using namespace framepeak::opencl;

class OpenClTest : public QObject {
  Q_OBJECT

 private slots:
  void slicesHoldEachWorkItemOnceAndStayWithinTheLimit() {
    constexpr std::size_t kWidth = 24;  // 21, rounded up to whole groups.
    constexpr std::size_t kHeight = 6;
    constexpr std::size_t kPairs = 7;
    for (const double most : {0.0, 8.0, 20.0, 48.0, 100.0, 144.0, 500.0, 1008.0, 1e30}) {
      std::vector<int> visits(kWidth * kHeight * kPairs);
      const auto slices = sliceLaunch({21, 5, kPairs}, {4, 2, 1}, most);
      for (const auto& [offset, items] : slices) {
        const std::size_t count = items[0] * items[1] * items[2];
        QVERIFY(static_cast<double>(count) <= std::max(most, 8.0));
        QVERIFY(items[0] % 4 == 0 && items[1] % 2 == 0 && offset[0] % 4 == 0 && offset[1] % 2 == 0);
        for (std::size_t i = 0; i < count; ++i) {
          const std::size_t row = (offset[2] + i / items[0] / items[1]) * kHeight + offset[1] + i / items[0] % items[1];
          ++visits.at(row * kWidth + offset[0] + i % items[0]);
        }
      }
      QCOMPARE(std::ranges::count(visits, 1), std::ssize(visits));
      QCOMPARE(slices.size() == 1, most >= 1008);
    }
  }

  void theSourceThatUsersSeeIsWhatIsCompiled() {
    for (const framepeak::Variant& variant : variants()) {
      QCOMPARE(variant.source.toStdString(), variantCalled(variant.name).source());
      QVERIFY(variant.source.contains("INLINE Sum scoreAt("));
    }
  }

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

QTEST_GUILESS_MAIN(OpenClTest)
#include "opencl_test.moc"
