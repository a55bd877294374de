#pragma once

#include <QLockFile>

#include <memory>
#include <optional>

#include "core/diagnostics/race_standings.h"

namespace framepeak {

/// What the lab's chart holds.
struct LabResults {
  RaceRows rows;
  int tries = 0;  ///< The number of the last.
};

/// What the lab holds that is in no file of the user's.
struct KernelDraft {
  KernelFile kernel;
  QString path;      ///< Empty if it has never been saved.
  QString diskText;  ///< What that file held when it was last read or written.
  bool isModified = false;
  LabResults results;
};

/// A file in the user's data folder that keeps a draft until the lab is next opened. Each running window locks a file
/// of its own, and prefers one that an earlier window left, above all with unsaved work.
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
