#pragma once

#include "core/diagnostics/race.h"

namespace framepeak {

/// The frames for one part of a race. A race without a sweep of size or frames has one part.
struct RacePart {
  std::shared_ptr<const FrameSource> source;
  Settings settings;
  FrameShape shape;   ///< The source's frames are cut or repeated to this size, and widened to this type.
  FrameRange frames;  ///< Result frames.

  /// Reads them into memory.
  [[nodiscard]] std::shared_ptr<const FrameSource> load() const;
  bool operator==(const RacePart&) const = default;
};

/// The parts, from the least work to the most. Adds to `notes` what was cut or changed. Throws a usage Error.
[[nodiscard]] std::vector<RacePart> planRace(const std::shared_ptr<const FrameSource>& source, const Settings& settings,
                                             const RaceOptions& options, bool hasKernelFiles, QStringList& notes);

/// Each OpenCL contestant once for each size of a sweep of work-groups, and the others as they are.
[[nodiscard]] std::vector<Contestant> withWorkGroupSizes(const std::vector<Contestant>& contestants);

}  // namespace framepeak
