#pragma once

#include <string>

#include "core/backends/backends.h"

namespace framepeak::opencl {

class Search;

/// From the plainest to the tuned one.
[[nodiscard]] std::vector<Variant> variants();

/// Both throw a usage Error for an unknown variant.
[[nodiscard]] std::string programSource(const QString& variant);
[[nodiscard]] std::unique_ptr<Search> makeSearch(const BackendOptions& options);

}  // namespace framepeak::opencl
