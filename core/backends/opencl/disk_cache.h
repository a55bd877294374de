#pragma once

#include <QString>

#include <string>
#include <vector>

/// Keeps compiled kernels and tuned work-group sizes between runs. It only saves time, so nothing here can fail.
namespace framepeak::opencl {

/// A file name that changes whenever any of `parts` does.
[[nodiscard]] QString cacheKey(const std::vector<std::string>& parts);

/// Empty if the entry is missing or damaged: a damaged binary can crash a driver.
[[nodiscard]] QByteArray readCached(const QString& key);
void writeCached(const QString& key, const QByteArray& content);

}  // namespace framepeak::opencl
