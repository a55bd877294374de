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
  /// When a method changes: FRAMEPEAK_WRITE_DIGESTS=1 build/bin/test_drivers_check storedDigestsAreThoseOfTheReference
  void storedDigestsAreThoseOfTheReference() {
    Engine reference(std::make_unique<ReferenceBackend>());
    QString text = "// What ReferenceBackend gives. tests/drivers/check_test.cpp says how to make it anew.\n";
    QStringList stale;
    for (const StandardCase& standard : standardCases()) {
      const QString digest = standard.digestOn(reference);
      text += QString("{\"%1\", \"%2\"},\n").arg(standard.name, digest);
      if (digest != standard.storedDigest()) stale << standard.name;
    }
    if (QFile file(STORED_DIGESTS); qEnvironmentVariableIsSet("FRAMEPEAK_WRITE_DIGESTS")) {
      QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text.toUtf8()) > 0);
      QSKIP("The digests are written anew; build again.");
    }
    QCOMPARE(stale, QStringList());
  }

  /// Users compare such files with `diff`, so all but the lines that describe the computer must stay the same.
  /// Only the lines of the molecules are new.
  void aResultOfTheFirstReleaseStillCompares() {
    QFile file(STORED_CHECK);
    QVERIFY(file.open(QIODevice::ReadOnly));
    const QJsonObject stored = QJsonDocument::fromJson(file.readAll()).object();
    const Backends backends = wireBackends(false);
    QJsonObject today = toJson(runCheck(backends, backends.discover({})));
    QJsonObject device = today["devices"].toArray().first().toObject();
    device["driver"] = stored["devices"][0]["driver"];
    const auto withoutMolecules = [](QJsonObject digests) {
      for (const QString& name : digests.keys().filter("molecules")) digests.remove(name);
      return digests;
    };
    device["digests"] = withoutMolecules(device["digests"].toObject());
    today["expected"] = withoutMolecules(today["expected"].toObject());
    today["devices"] = QJsonArray{device};
    for (const char* key : {"system", "version"}) today[key] = stored[key];
    QCOMPARE(today, stored);
  }

  void everyCaseFindsSomething() {
    Engine reference(std::make_unique<ReferenceBackend>());
    for (const StandardCase& standard : standardCases()) {
      reference.open(standard.movie());
      const RunReport report = reference.run(standard.settings, std::nullopt, {});
      const bool findsEnough =
          report.events ? report.events->count >= 12 : std::cmp_greater_equal(report.maxima, 2 * report.frames.count);
      QVERIFY2(findsEnough, qPrintable(standard.name));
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
