// `Lanes` is one number for each of the 16 columns of a patch. The method is written once, on Lanes; this file says
// what they are in OpenCL C, and core/method/molecules/lanes-inl.h what they are in C++.
//
// With ITEMS_PER_GROUP 16, each work-item holds one lane, and they meet in local memory: the way for a GPU.
// With 1, a work-item holds all in a vector: the way for a processor.

// A fused multiply-add rounds once where other devices round twice.
#pragma OPENCL FP_CONTRACT OFF

// On a GPU, what a function points to stays in registers only if it is inlined. A processor would just compile longer.
#if !defined(INLINE) && ITEMS_PER_GROUP == 1
#define INLINE static
#elif !defined(INLINE)
#define INLINE static inline __attribute__((always_inline))
#endif

#define UNROLLED _Pragma("unroll")
#define CONSTANT constant
#define SETTINGS constant
#define GLOBAL global
#define LOCAL local

#define larger(a, b) ((a) > (b) ? (a) : (b))
#define smaller(a, b) ((a) < (b) ? (a) : (b))
#define whereLess(a, b, yes, no) ((a) < (b) ? (yes) : (no))
#define bitsOf as_uint
#define floatOf as_float
#define countUp atomic_inc
#define raiseTo atomic_max

#if ITEMS_PER_GROUP == 1

typedef float16 Lanes;
#define LANE_NUMBERS ((Lanes)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define IS_LEADER true
#define SHARE_OUT(i, count) for (int i = 0; i < (count); ++i)
#define load(from) vload16(0, from)
#define store(to, lanes) vstore16(lanes, 0, to)
#define loadSamples(from) convert_float16(vload16(0, from))
#define laneBits as_uint16
#define lanesOfBits as_float16
#define meet()

#else

typedef float Lanes;
#define LANE ((int)get_local_id(0))
#define LANE_NUMBERS ((float)LANE)
#define IS_LEADER (LANE == 0)
#define SHARE_OUT(i, count) for (int i = LANE; i < (count); i += 16)
#define load(from) (from)[LANE]
#define store(to, lanes) ((to)[LANE] = (lanes))
#define loadSamples(from) ((float)(from)[LANE])
#define laneBits as_uint
#define lanesOfBits as_float
#define meet() barrier(CLK_LOCAL_MEM_FENCE)

#endif

#define each(value) ((Lanes)(value))

/// Of 16 numbers. Sums differ with their order, so every device folds them in half four times.
INLINE float sumAt(local const float* from) {
  local const float4* const quarters = (local const float4*)from;
  const float4 four = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
  const float2 two = four.lo + four.hi;
  return two.lo + two.hi;
}

INLINE float largestAt(local const float* from) {
  local const float4* const quarters = (local const float4*)from;
  const float4 four = larger(larger(quarters[0], quarters[2]), larger(quarters[1], quarters[3]));
  const float2 two = larger(four.lo, four.hi);
  return larger(two.lo, two.hi);
}

/// Replaces the lowest eight bits, which hardly change a number, with `tag`.
INLINE Lanes tagged(Lanes lanes, int tag) {
  return lanesOfBits((laneBits(lanes) & ~255u) | (uint)tag);
}

INLINE Lanes retagged(Lanes lanes, Lanes tags) {
  return lanesOfBits((laneBits(lanes) & ~255u) | (laneBits(tags) & 255u));
}

INLINE Lanes bitsTakenFrom(uint bits, Lanes lanes) {
  return lanesOfBits(bits - laneBits(lanes));
}
