#pragma once

#include "core/output/export.h"
#include "core/output/writers/file_sink.h"
#include "core/output/writers/output_set.h"

namespace framepeak {

/// Checks and opens the outputs of a run, then fills them: what exportRun() and exportShard() have in common.
class ExportJob {
 public:
  /// The plan's frames may be none, as in a shard of a short movie. Throws Error.
  ExportJob(std::shared_ptr<const Movie> movie, RunReport plan, const Outputs& outputs);

  [[nodiscard]] OutputSet& files() { return files_; }
  [[nodiscard]] std::optional<double> pixelSizeNm() const { return pixelSizeNm_; }
  /// Writes the sum to one more file.
  void addSum(const QString& path, int zoom);

  /// Gives the files their final names if all goes well. Throws Error.
  RunReport run(Engine& engine, const RunControl& control);

 private:
  void addPictures(const Outputs& outputs);

  std::shared_ptr<const Movie> movie_;
  RunReport plan_;
  std::optional<double> pixelSizeNm_;
  OutputSet files_;
  std::vector<std::unique_ptr<FileSink>> sinks_;
};

}  // namespace framepeak
