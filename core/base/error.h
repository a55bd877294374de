#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>

#include "core/base/text.h"

namespace framepeak {

/// The one exception that core/ throws. Its message is a sentence for users that names the cause, the file or
/// device, and what to do.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    Failed,        ///< A file could not be read or written.
    Usage,         ///< A setting makes no sense; the command line exits with 2.
    Device,        ///< The device failed; another device can still do the work.
    OutOfMemory,   ///< The device or the host is full; smaller chunks may still fit.
    WouldReplace,  ///< An output would replace a file of another kind, which the user has not allowed.
    Cancelled,
  };

  explicit Error(const QString& message, Kind kind = Kind::Failed);

  [[nodiscard]] QString message() const { return QString::fromUtf8(what()); }
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

void throwIfCancelled(const std::stop_token& stop);

/// Runs `work` at a thread's entry, and returns whatever it threw as a value.
[[nodiscard]] std::optional<Error> errorFrom(const std::function<void()>& work);

}  // namespace framepeak
