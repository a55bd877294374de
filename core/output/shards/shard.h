#pragma once

#include "core/output/export.h"

namespace framepeak {

/// Share `number`, from 1, of `count` nearly equal shares of a run's frames.
struct Shard {
  int number = 1;
  int count = 1;
};

/// Tells movies apart, wherever they are stored, by their size and eight of their first `frames` frames. Throws Error.
[[nodiscard]] QString digestOf(const FrameSource& movie, int frames);

/// Like exportRun(), for one shard, which may be empty. Last of all it saves a record for mergeShards() beside its
/// part: the first output in the table that can be merged and goes to a file.
RunReport exportShard(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                      std::optional<FrameRange> frames, Shard shard, Outputs outputs, const RunControl& control = {});

struct MergeReport {
  int shards = 0;
  int frames = 0;
  Job job = Job::Maxima;
  std::uint64_t found = 0;  ///< Maxima or events, as the job is.
};

/// Joins the shards' `parts`, in any order, into the `outputs` that a single run writes.
/// Throws Error for a part that is missing, doubled, changed or from another job. Progress counts shards.
MergeReport mergeShards(const QStringList& parts, const Outputs& outputs, const RunControl& control = {});

}  // namespace framepeak
