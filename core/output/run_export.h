#pragma once

#include <map>

#include "core/output/export.h"
#include "core/output/export_record.h"

namespace framepeak {

/// Checks and opens the outputs of a run, then fills them: what exportRun() and exportShard() have in common.
class RunExport {
 public:
  /// `frames` are result frames of the job of `settings`. They may be none, as in a shard of a short movie.
  /// Throws Error.
  RunExport(std::shared_ptr<const Movie> movie, Settings settings, FrameRange frames, Outputs outputs);

  [[nodiscard]] OutputSet& files() { return files_; }
  /// Writes one more file. Throws Error.
  void add(const QString& flag, const QString& path);

  /// Does each job that a file needs, and gives the files their final names if all goes well. Throws Error.
  RunReport run(Engine& engine, const RunControl& control);

 private:
  struct JobFiles {
    RunReport plan;
    std::vector<std::unique_ptr<FileSink>> sinks;
  };

  [[nodiscard]] JobFiles& filesOf(Job job);
  [[nodiscard]] RunReport runJob(JobFiles& job, Engine& engine, const RunControl& control);

  std::shared_ptr<const Movie> movie_;
  Settings settings_;
  FrameRange frames_;
  Outputs outputs_;
  OutputSet files_;
  std::map<Job, JobFiles> jobs_;
};

}  // namespace framepeak
