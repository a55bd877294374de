#pragma once

#include "core/backends/backends.h"

namespace framepeak {

/// Small jobs that launch every kernel of one OpenCL program. They can crash a driver, so a child process runs them.
struct SelfTest {
  static constexpr const char* kMolecules = "molecules";

  QString kernels = BackendOptions::kTuned;  ///< A variant's name, or kMolecules.
  // Kernels are compiled apart for each of these.
  SampleType type = SampleType::UInt16;
  bool hasWholeVectors = true;  ///< The width is a multiple of 8.

  /// Such as "molecules,1,1".
  [[nodiscard]] QString code() const;
  [[nodiscard]] static SelfTest fromCode(const QString& code);

  /// Whether the backend that `create` makes gives the reference's results, bit for bit. Throws Error.
  [[nodiscard]] bool passesOn(const std::function<std::unique_ptr<Backend>(const BackendOptions&)>& create) const;
};

}  // namespace framepeak
