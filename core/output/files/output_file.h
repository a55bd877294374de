#pragma once

#include <QString>

#include <memory>

#include "core/base/error.h"

class QFileDevice;

namespace framepeak {

/// The path that stands for standard output.
inline constexpr const char* kStandardOutput = "-";
[[nodiscard]] bool isStandardOutput(const QString& path);

[[nodiscard]] Error writeError(const QString& path, const QString& cause);

/// Writes all of `bytes` to `device`, or throws an Error that names `path`.
void writeAll(QFileDevice& device, QByteArrayView bytes, const QString& path);

/// Has the system start writing `file` to the disk, so that its commit finds little left to wait for.
void startWritingBack(QFileDevice& file);

/// A file that appears under its name only when committed; until then an earlier file of that name stays whole.
/// Standard output, devices and pipes cannot be swapped in, so they are written directly.
/// Writes are not buffered. Every call may throw Error.
class OutputFile {
 public:
  explicit OutputFile(QString path);
  ~OutputFile();

  [[nodiscard]] const QString& path() const { return path_; }
  [[nodiscard]] QFileDevice& device() { return *device_; }
  void write(QByteArrayView bytes) { writeAll(*device_, bytes, path_); }
  void commit();

  [[nodiscard]] static bool isStream(const QString& path);

 private:
  QString path_;
  std::unique_ptr<QFileDevice> device_;
};

}  // namespace framepeak
