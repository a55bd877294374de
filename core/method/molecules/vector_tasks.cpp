// Highway compiles this file once for each instruction set, and picks one at run time.
#include "core/method/molecules/host_explainer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/method/molecules/vector_tasks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace framepeak::lives::HWY_NAMESPACE {

#define LANES_ARE_SCALAR 0
inline constexpr int kPartFloats = HWY_TARGET == HWY_AVX3 ? 16 : HWY_TARGET == HWY_AVX2 ? 8 : 4;
#include "core/method/molecules/lanes-inl.h"

}  // namespace framepeak::lives::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace framepeak {
namespace lives {
HWY_EXPORT(runTasks);
}

void runVectorTasks(const HostBatch& batch, const Launch& launch, int first, int end) {
  using namespace lives;
  HWY_DYNAMIC_DISPATCH(runTasks)(batch, launch, first, end);
}

}  // namespace framepeak
#endif
