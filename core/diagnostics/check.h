#pragma once

#include "core/backends/backends.h"
#include "core/engine/engine.h"

class QJsonObject;

namespace framepeak {

/// What one device made of the standard data.
struct DeviceCheck {
  enum class Verdict {
    Passed,
    Mismatch,  ///< It gave another answer than the scalar reference.
    Failed,    ///< It broke off, now or in its self-test.
    Skipped,   ///< It cannot run Framepeak at all, so it gives no answer that could be wrong.
  };

  DeviceInfo device;
  Verdict verdict = Verdict::Passed;
  QStringList digests;  ///< In the order of standardCases(), as far as it got.
  QString detail;       ///< Why it did not pass.
};

struct Check {
  std::vector<DeviceCheck> devices;
  QStringList notes;

  /// No device gave another answer or broke off.
  [[nodiscard]] bool passed() const;
};

/// Runs the standard data on every device of `list`, and compares with the stored digests. A device that fails is a
/// verdict, so it throws Error only when cancelled. The first time, compiling can take a minute.
[[nodiscard]] Check runCheck(const Backends& backends, const DeviceList& list, const RunControl& control = {});

/// For people, in a fixed-width font.
[[nodiscard]] QString checkReport(const Check& check);
/// The result file. It names no time and no computer, so two of them differ only where the machines do.
[[nodiscard]] QJsonObject toJson(const Check& check);

}  // namespace framepeak
