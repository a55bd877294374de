#pragma once

#include <QLockFile>

#include <memory>
#include <optional>

#include "core/diagnostics/lab/kernel_file.h"

namespace framepeak {

/// Work in the editor that has not been saved.
struct KernelDraft {
  KernelFile kernel;
  QString path;      ///< Empty if it has never been saved.
  QString diskText;  ///< What that file held when it was last read or written.
};

/// A file in the user's data folder that keeps a draft until the lab is next opened. Each running window locks a file
/// of its own, and prefers one with a draft that an earlier window left.
class DraftStore {
 public:
  DraftStore();

  [[nodiscard]] const std::optional<KernelDraft>& found() const { return found_; }
  /// Throws Error.
  void keep(const KernelDraft& draft) const;
  void forget() const;

 private:
  bool take(const QString& path);

  QString path_;
  std::unique_ptr<QLockFile> lock_;
  std::optional<KernelDraft> found_;
};

}  // namespace framepeak
