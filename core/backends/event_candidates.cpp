#include "core/backends/backend.h"
#include "core/method/events/candidates.h"

namespace framepeak {

std::vector<Candidate> Backend::findCandidates(const CandidateSearch& search, const Footage& footage, FrameRange frames,
                                               const FrameStore* /*wholeMovie*/, Timing& timing) {
  const StageTimer timer(timing.kernel);
  return framepeak::findCandidates(search, footage, frames);
}

}  // namespace framepeak
