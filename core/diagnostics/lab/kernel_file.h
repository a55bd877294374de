#pragma once

#include <QString>

#include <vector>

#include "core/model/settings.h"

namespace framepeak {

/// A lesson, or a student's own kernel. docs/race.md says what it must hold.
struct KernelFile {
  QString name;  ///< Such as "mine.cl".
  QString text;

  /// Throws an Error that names the file.
  [[nodiscard]] static KernelFile read(const QString& path);
  bool operator==(const KernelFile&) const = default;
};

/// From the plainest to the fastest.
[[nodiscard]] std::vector<KernelFile> lessons();
/// What a student starts from: it compiles, and is not right yet.
[[nodiscard]] KernelFile newKernel();

inline constexpr int kLabThreshold = 200;

/// The one job that a kernel file does: lag 1, no mask, falling, and a 3 by 3 square.
[[nodiscard]] Settings labSettings(int threshold = kLabThreshold);

}  // namespace framepeak
