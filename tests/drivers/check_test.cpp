#include "core/diagnostics/check.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "app/backends.h"
#include "core/backends/cpu/vector_kernels.h"
#include "core/backends/reference_backend.h"
#include "core/diagnostics/standard_data.h"

using namespace framepeak;

class CheckTest : public QObject {
  Q_OBJECT

 private slots:
  void storedDigestsAreThoseOfTheReference() {
    Engine reference(std::make_unique<ReferenceBackend>());
    QString file =
        "// What ReferenceBackend gives. When the method changes, test_drivers_check prints this file anew.\n";
    bool areRight = true;
    for (const StandardCase& standard : standardCases()) {
      const QString digest = standard.digestOn(reference);
      file += QString("{\"%1\", \"%2\"},\n").arg(standard.name, digest);
      areRight &= digest == standard.storedDigest();
    }
    if (!areRight) std::printf("core/diagnostics/standard_digests.inc should be:\n%s", qPrintable(file));
    QVERIFY(areRight);
  }

  /// Users compare such files with `diff`, so all but the lines that describe the computer must stay the same.
  void aResultOfTheFirstReleaseStillCompares() {
    QFile file(STORED_CHECK);
    QVERIFY(file.open(QIODevice::ReadOnly));
    const QJsonObject stored = QJsonDocument::fromJson(file.readAll()).object();
    const Backends backends = wireBackends(false);
    QJsonObject today = toJson(runCheck(backends, backends.discover({})));
    QJsonObject device = today["devices"].toArray().first().toObject();
    device["driver"] = stored["devices"][0]["driver"];
    today["devices"] = QJsonArray{device};
    for (const char* key : {"system", "version"}) today[key] = stored[key];
    QCOMPARE(today, stored);
  }

  void everyCaseFindsMaxima() {
    Engine reference(std::make_unique<ReferenceBackend>());
    for (const StandardCase& standard : standardCases()) {
      reference.open(standard.movie());
      const RunReport report = reference.run(standard.settings, std::nullopt, {});
      QVERIFY2(std::cmp_greater_equal(report.maxima, 2 * report.frames.count), qPrintable(standard.name));
    }
  }

  void passesWithEachInstructionSet_data() {
    QTest::addColumn<QString>("name");
    for (const QString& name : cpu::instructionSets()) QTest::newRow(qPrintable(name)) << name;
  }

  void passesWithEachInstructionSet() {
    QFETCH(QString, name);
    cpu::useInstructionSet(name);
    QCOMPARE(cpu::instructionSets().front(), name);
    const Backends backends = wireBackends(false);
    const Check check = runCheck(backends, backends.discover({}));
    QVERIFY2(check.passed(), qPrintable(checkReport(check)));
    QCOMPARE(check.devices.at(0).digests.size(), std::ssize(standardCases()));
  }
};

QTEST_GUILESS_MAIN(CheckTest)
#include "check_test.moc"
