#include "core/method/molecules/host_explainer.h"

namespace framepeak::lives::scalar {

#define LANES_ARE_SCALAR 1
inline constexpr int kPartFloats = 1;
#include "core/method/molecules/lanes-inl.h"

}  // namespace framepeak::lives::scalar

namespace framepeak {

void runScalarTasks(const HostBatch& batch, const Launch& launch, int first, int end) {
  lives::scalar::runTasks(batch, launch, first, end);
}

}  // namespace framepeak
