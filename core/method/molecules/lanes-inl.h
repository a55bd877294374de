// `Lanes` in C++, and then the kernels' own source on top of them. kernels/molecules/lanes.cl explains the idea.
//
// Include it inside a namespace that has `kPartFloats`, the floats in one register. With 1 it is plain scalar code.

#if LANES_ARE_SCALAR
using Part = float;
using PartBits = std::uint32_t;
#else
using Part = float __attribute__((vector_size(4 * kPartFloats)));
using PartBits = std::uint32_t __attribute__((vector_size(4 * kPartFloats)));
#endif
inline constexpr int kParts = LANES / kPartFloats;

struct Lanes {
  Part parts[kParts];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attribute.
};

#define LANE_FUNCTION [[gnu::always_inline]] inline
#define EACH_PART _Pragma("GCC unroll 4") for (int i = 0; i < kParts; ++i)
#define LANEWISE(expression)                \
  Lanes result;                             \
  EACH_PART result.parts[i] = (expression); \
  return result
#define LANE_OPERATOR(op)                                           \
  LANE_FUNCTION Lanes operator op(const Lanes& a, const Lanes& b) { \
    LANEWISE(a.parts[i] op b.parts[i]);                             \
  }                                                                 \
  LANE_FUNCTION Lanes operator op(const Lanes& a, float b) {        \
    LANEWISE(a.parts[i] op b);                                      \
  }                                                                 \
  LANE_FUNCTION Lanes operator op(float a, const Lanes& b) {        \
    LANEWISE(a op b.parts[i]);                                      \
  }

LANE_OPERATOR(+)
LANE_OPERATOR(-)
LANE_OPERATOR(*)

LANE_FUNCTION Lanes each(float value) {
  LANEWISE(value - Part{});
}
LANE_FUNCTION Lanes whereLess(const Lanes& a, const Lanes& b, const Lanes& yes, const Lanes& no) {
  LANEWISE(a.parts[i] < b.parts[i] ? yes.parts[i] : no.parts[i]);
}
LANE_FUNCTION Lanes larger(const Lanes& a, const Lanes& b) {
  return whereLess(b, a, a, b);
}
LANE_FUNCTION Lanes smaller(const Lanes& a, const Lanes& b) {
  return whereLess(a, b, a, b);
}
LANE_FUNCTION float larger(float a, float b) {
  return a > b ? a : b;
}
LANE_FUNCTION float smaller(float a, float b) {
  return a < b ? a : b;
}

LANE_FUNCTION Lanes load(const float* from) {
  Lanes lanes;
  EACH_PART __builtin_memcpy(&lanes.parts[i], from + i * kPartFloats, sizeof(Part));
  return lanes;
}

LANE_FUNCTION void store(float* to, const Lanes& lanes) {
  EACH_PART __builtin_memcpy(to + i * kPartFloats, &lanes.parts[i], sizeof(Part));
}

template <class Sample>
LANE_FUNCTION Lanes loadSamples(const Sample* from) {
  float values[LANES];
  for (int i = 0; i < LANES; ++i) values[i] = from[i];
  return load(values);
}

LANE_FUNCTION PartBits partBits(const Part& part) {
  return __builtin_bit_cast(PartBits, part);
}
LANE_FUNCTION Part partOf(const PartBits& bits) {
  return __builtin_bit_cast(Part, bits);
}
LANE_FUNCTION unsigned bitsOf(float value) {
  return __builtin_bit_cast(unsigned, value);
}
LANE_FUNCTION float floatOf(unsigned bits) {
  return __builtin_bit_cast(float, bits);
}

LANE_FUNCTION Lanes tagged(const Lanes& lanes, int tag) {
  LANEWISE(partOf((partBits(lanes.parts[i]) & ~255U) | static_cast<unsigned>(tag)));
}
LANE_FUNCTION Lanes retagged(const Lanes& lanes, const Lanes& tags) {
  LANEWISE(partOf((partBits(lanes.parts[i]) & ~255U) | (partBits(tags.parts[i]) & 255U)));
}
LANE_FUNCTION Lanes bitsTakenFrom(unsigned bits, const Lanes& lanes) {
  LANEWISE(partOf(bits - partBits(lanes.parts[i])));
}

/// Folds the upper half onto the lower until one lane is left, as lanes.cl does.
template <bool IsSum, class Value>
LANE_FUNCTION Value joined(const Value& a, const Value& b) {
  return IsSum ? a + b : a > b ? a : b;
}

template <bool IsSum, int Floats, class Value>
LANE_FUNCTION float folded(const Value& value) {
  if constexpr (Floats == 1) {
    return value;
  } else if constexpr (Floats == 4) {
    const Value two = joined<IsSum>(value, __builtin_shufflevector(value, value, 2, 3, 2, 3));
    return joined<IsSum, float>(two[0], two[1]);
  } else if constexpr (Floats == 8) {
    return folded<IsSum, 4>(joined<IsSum>(__builtin_shufflevector(value, value, 0, 1, 2, 3),
                                          __builtin_shufflevector(value, value, 4, 5, 6, 7)));
  } else {
    return folded<IsSum, 8>(joined<IsSum>(__builtin_shufflevector(value, value, 0, 1, 2, 3, 4, 5, 6, 7),
                                          __builtin_shufflevector(value, value, 8, 9, 10, 11, 12, 13, 14, 15)));
  }
}

template <bool IsSum>
LANE_FUNCTION float foldedLanes(Lanes lanes) {
  _Pragma("GCC unroll 4") for (int half = kParts / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) lanes.parts[i] = joined<IsSum>(lanes.parts[i], lanes.parts[i + half]);
  }
  return folded<IsSum, kPartFloats>(lanes.parts[0]);
}

LANE_FUNCTION float sumAt(const float* from) {
  return foldedLanes<true>(load(from));
}
LANE_FUNCTION float largestAt(const float* from) {
  return foldedLanes<false>(load(from));
}

LANE_FUNCTION void meet() {}
LANE_FUNCTION int countUp(int* count) {
  return __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

template <class Whole>
LANE_FUNCTION void raiseTo(Whole* at, std::type_identity_t<Whole> least) {
  Whole seen = __atomic_load_n(at, __ATOMIC_RELAXED);
  while (seen < least && !__atomic_compare_exchange_n(at, &seen, least, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
}

inline constexpr float kLaneNumbers[LANES]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

#define LANE_NUMBERS load(kLaneNumbers)
#define IS_LEADER true
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`.
#define SHARE_OUT(i, count) for (int i = 0; i < (count); ++i)
#define UNROLLED _Pragma("GCC unroll 16")
#define INLINE inline
#define SETTINGS const
#define GLOBAL
#define LOCAL

// clang-format off
#include "kernels/molecules/arithmetic.cl"
#include "kernels/molecules/box.cl"
#include "kernels/molecules/steady.cl"
#include "kernels/molecules/prepare.cl"
#include "kernels/molecules/search.cl"
#include "kernels/molecules/scene.cl"
#include "kernels/molecules/fit.cl"
#include "kernels/molecules/open.cl"
#include "kernels/molecules/worth.cl"
#include "kernels/molecules/moves.cl"
#include "kernels/molecules/books.cl"
#include "kernels/molecules/finish.cl"
#include "kernels/molecules/stages.cl"
// clang-format on

/// What kernels/molecules/kernels.cl is to a device: it gives tasks their memory, and picks their function.
inline void runTasks(const HostBatch& memory, const Launch& launch, int first, int end) {
  Shared shared;
  alignas(64) float scratch[SCRATCH_FLOATS];
  const Batch batch{memory.method, memory.planes, memory.light, memory.smooth, memory.books,
                    memory.queue,  memory.queued, scratch,      &shared};
  for (int task = first; task < end; ++task) {
    switch (launch.stage) {
      case Stage::Clear:
        clearTask(&batch, task);
        break;
      case Stage::Steady:
        if (const int plane = task / memory.method->height; plane < memory.box->planeCount()) {
          steadyTask(&batch, task, memory.box->pixels[plane].get(), memory.box->pitch);
        }
        break;
      case Stage::Smooth:
        smoothTask(&batch, task);
        break;
      case Stage::Survey:
        surveyTask(&batch, task);
        break;
      case Stage::Score:
        scoreTask(&batch, task, launch.round);
        break;
      case Stage::Propose:
        proposeTask(&batch, task, launch.round, launch.turn);
        break;
      case Stage::Turn:
        turnTask(&batch, task, launch.turn, launch.maySplit);
        break;
      case Stage::Settle:
        settleTask(&batch, task, launch.round, launch.turn, launch.isLast);
        break;
      case Stage::Finish:
        finishTask(&batch, task, memory.results);
        break;
    }
  }
}
