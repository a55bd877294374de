#pragma once

#include "core/model/sink.h"
#include "core/output/shards/shard_record.h"

namespace framepeak {

/// Reads a shard's table of events back, and hands it to `sink` frame by frame. Throws Error.
void replayEvents(const ShardRecord& record, Sink& sink);

}  // namespace framepeak
