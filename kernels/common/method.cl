// The method at one pixel. Start reading here: every kernel is built from these functions, and
// core/method/maxima/pair_view.h has the same ones for the host.
//
// Requires params.h, and the macro SAMPLE: uchar, ushort, short, or float with IS_FLOAT set to 1.

// A fused multiply-add rounds once where other devices round twice.
#pragma OPENCL FP_CONTRACT OFF

#ifndef INLINE
#define INLINE static inline __attribute__((always_inline))
#endif
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#if IS_FLOAT
#define SUM float
#define NO_SCORE (-INFINITY)  // Below every real score.
#define IS_FINITE(value) isfinite(value)
// Some devices flush subnormal numbers to zero. Without samples below 2^-103, no sum is ever subnormal.
#define FLUSHED(value) (fabs(value) < 0x1p-103f ? 0.0f : (value))
#define MAGNITUDE(value, type) fabs(value)
#else
#define SUM int
#define NO_SCORE INT_MIN
#define IS_FINITE(value) true
#define FLUSHED(value) (value)
// Not max(value, -value): with that, smooth_once.cl finds wrong maxima on an NVIDIA H200 with driver 580.
#define MAGNITUDE(value, type) JOIN(as_, type)(abs(value))
#endif

typedef SAMPLE Sample;
typedef SUM Sum;
typedef struct Params Params;

enum { FALLING, RISING, BOTH };

/// Two frames, and all that is needed to search their difference.
typedef struct {
  Params params;
  int index;  // From 0 to params.pairCount - 1.
  global const Sample* earlier;
  global const Sample* later;
  constant Sum* weights;  // Points at the centre weight.
} Pair;

INLINE Pair pairAt(Params params, global const Sample* frames, constant Sum* weights, int index) {
  global const Sample* earlier = frames + (size_t)(params.firstSlot + index) * params.frameStride;
  const Pair pair = {params, index, earlier, earlier + (size_t)params.partner * params.frameStride,
                     weights + WEIGHTS_SIDE * WEIGHTS_SIDE / 2};
  return pair;
}

/// The floor is the lowest that the threshold gets, so no score at or below it can count.
INLINE Sum floorOf(Params params) {
  return JOIN(as_, SUM)(params.floorBits);
}

INLINE bool isInPicture(Params params, int x, int y) {
  return x >= 0 && x < params.width && y >= 0 && y < params.height;
}

/// Outside the picture, edge pixels repeat.
INLINE int placeOf(Params params, int x, int y) {
  return clamp(y, 0, params.height - 1) * params.width + clamp(x, 0, params.width - 1);
}

INLINE Sum widen(Sample sample) {
  return FLUSHED(sample);
}

/// Step 1.
INLINE Sum differenceAt(Pair pair, int x, int y) {
  const int place = placeOf(pair.params, x, y);
  const Sum later = widen(pair.later[place]);  // Loaded even if it is not needed, which spares a branch.
  return widen(pair.earlier[place]) - (pair.params.partner ? later : 0);
}

/// Step 2: the mask as a stencil, summed in reading order. The host divides, since devices round division differently.
INLINE Sum sumAt(Pair pair, int x, int y) {
  Sum sum = 0;
  for (int dy = -pair.params.maskReach; dy <= pair.params.maskReach; ++dy) {
    for (int dx = -pair.params.maskReach; dx <= pair.params.maskReach; ++dx) {
      const Sum weight = pair.weights[dy * WEIGHTS_SIDE + dx];
      // With floats, a weight of zero is skipped, because zero times infinity would be NaN.
      if (!IS_FLOAT || weight != 0) sum += weight * differenceAt(pair, x + dx, y + dy);
    }
  }
  return sum;
}

/// Step 3.
INLINE Sum scoreOf(Sum sum, int direction) {
  if (!IS_FINITE(sum)) return NO_SCORE;
  return direction == FALLING ? sum : direction == RISING ? -sum : MAGNITUDE(sum, SUM);
}

INLINE Sum scoreAt(Pair pair, int x, int y) {
  return scoreOf(sumAt(pair, x, y), pair.params.direction);
}

/// Step 4: how far the neighbourhood reaches sideways, `dy` rows from its centre.
INLINE int reachInRow(Params params, int dy) {
  return params.isSquare || dy == 0 ? params.radius : 0;
}

/// Step 4: of two tied pixels, the first in reading order wins. A pixel that is compared with itself wins too.
INLINE bool beats(Sum score, Sum neighbour, int dx, int dy) {
  return dy < 0 || (dy == 0 && dx < 0) ? score > neighbour : score >= neighbour;
}

/// Step 4, straight from the frames. It computes each neighbour's score afresh, so it suits rare candidates only.
INLINE bool isMaximum(Pair pair, int x, int y, Sum score) {
  bool wins = true;
  // Stopping early saves work, but makes each row wait for the loads of the one before.
  for (int dy = -pair.params.radius; (wins || pair.params.radius == 1) && dy <= pair.params.radius; ++dy) {
    for (int dx = -reachInRow(pair.params, dy); dx <= reachInRow(pair.params, dy); ++dx) {
      wins &= beats(score, scoreAt(pair, x + dx, y + dy), dx, dy) || !isInPicture(pair.params, x + dx, y + dy);
    }
  }
  return wins;
}
