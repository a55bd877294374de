#pragma once

#include "core/method/events/candidates.h"

namespace framepeak::cpu {

/// What framepeak::findCandidates() gives, in vector code on up to `threads` cores.
[[nodiscard]] std::vector<Candidate> findCandidates(const CandidateSearch& search, const Footage& footage,
                                                    FrameRange frames, int threads);

}  // namespace framepeak::cpu
