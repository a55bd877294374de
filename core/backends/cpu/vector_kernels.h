#pragma once

#include "core/backends/host_backend.h"
#include "core/method/maxima/detector.h"

/// The built-in CPU's inner loops. Highway compiles them for several instruction sets and picks one at run time.
/// Each call works on one band of rows, small enough to stay in the cache, on the calling thread.
namespace framepeak::cpu {

/// Appends the maxima inside `band`, in reading order.
void findInBand(const HostPair& pair, const Detector& detector, Region band, std::vector<Maximum>& maxima);

/// Writes the rows of `band` into `sums`, which holds a whole frame.
void respondInBand(const HostPair& pair, const Mask& mask, Region band, std::span<SumBits> sums);

[[nodiscard]] double rmsOf(const HostPair& pair, Region region);

/// The instruction sets that both this build and this processor have, the one in use first.
[[nodiscard]] QStringList instructionSets();
/// Makes the whole process use one of them, so that each can be tested. Not while any kernel runs.
void useInstructionSet(const QString& name);

}  // namespace framepeak::cpu
