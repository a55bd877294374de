#pragma once

#include "core/output/export.h"
#include "core/output/export_record.h"

namespace framepeak {

/// Checks and opens the outputs of a run, then fills them: what exportRun() and exportShard() have in common.
class RunExport {
 public:
  /// The plan's frames may be none, as in a shard of a short movie. Throws Error.
  RunExport(std::shared_ptr<const Movie> movie, RunReport plan, Outputs outputs);

  [[nodiscard]] OutputSet& files() { return files_; }
  /// Writes one more file. Throws Error.
  void add(const QString& flag, const QString& path);

  /// Gives the files their final names if all goes well. Throws Error.
  RunReport run(Engine& engine, const RunControl& control);

 private:
  std::shared_ptr<const Movie> movie_;
  RunReport plan_;
  Outputs outputs_;
  OutputSet files_;
  std::vector<std::unique_ptr<FileSink>> sinks_;
};

}  // namespace framepeak
