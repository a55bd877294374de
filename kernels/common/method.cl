// The method at one pixel. Start reading here: every kernel is built from these functions, and
// core/method/pair_view.h is their twin on the host.
//
// Requires job.h, and the macro SAMPLE: uchar, ushort, short, or float with IS_FLOAT set to 1.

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
#else
#define SUM int
#define NO_SCORE INT_MIN
#define IS_FINITE(value) true
#define FLUSHED(value) (value)
#endif

typedef SAMPLE Sample;
typedef SUM Sum;
typedef struct Job Job;

enum { FALLING, RISING, BOTH };

/// Two frames, and all that is needed to search their difference.
typedef struct {
  Job job;
  int index;  // From 0 to job.pairCount - 1.
  global const Sample* earlier;
  global const Sample* later;
  constant Sum* weights;  // Points at the centre weight.
} Pair;

INLINE Pair pairAt(Job job, global const Sample* frames, constant Sum* weights, int index) {
  global const Sample* earlier = frames + (size_t)(job.firstSlot + index) * job.frameStride;
  const Pair pair = {job, index, earlier, earlier + (size_t)job.partner * job.frameStride,
                     weights + WEIGHTS_SIDE * WEIGHTS_SIDE / 2};
  return pair;
}

INLINE Sum floorOf(Job job) {
  return JOIN(as_, SUM)(job.floorBits);
}

INLINE bool isInPicture(Job job, int x, int y) {
  return x >= 0 && x < job.width && y >= 0 && y < job.height;
}

/// Outside the picture, edge pixels repeat.
INLINE int placeOf(Job job, int x, int y) {
  return clamp(y, 0, job.height - 1) * job.width + clamp(x, 0, job.width - 1);
}

INLINE Sum widen(Sample sample) {
  return FLUSHED(sample);
}

/// Step 1.
INLINE Sum differenceAt(Pair pair, int x, int y) {
  const int place = placeOf(pair.job, x, y);
  return widen(pair.earlier[place]) - (pair.job.partner ? widen(pair.later[place]) : 0);
}

/// Step 2, in reading order. The host divides, since devices round division differently.
INLINE Sum sumAt(Pair pair, int x, int y) {
  Sum sum = 0;
  for (int dy = -pair.job.maskReach; dy <= pair.job.maskReach; ++dy) {
    for (int dx = -pair.job.maskReach; dx <= pair.job.maskReach; ++dx) {
      const Sum weight = pair.weights[dy * WEIGHTS_SIDE + dx];
      if (weight != 0) sum += weight * differenceAt(pair, x + dx, y + dy);
    }
  }
  return sum;
}

/// Step 3.
INLINE Sum scoreOf(Sum sum, int direction) {
  if (!IS_FINITE(sum)) return NO_SCORE;
  return direction == FALLING ? sum : direction == RISING ? -sum : max(sum, -sum);
}

INLINE Sum scoreAt(Pair pair, int x, int y) {
  return scoreOf(sumAt(pair, x, y), pair.job.direction);
}

/// Step 4: how far the neighbourhood reaches sideways, `dy` rows from its centre.
INLINE int reachInRow(Job job, int dy) {
  return job.isSquare || dy == 0 ? job.radius : 0;
}

/// Step 4: of two tied pixels, the first in reading order wins. Every pixel beats itself.
INLINE bool beats(Sum score, Sum neighbour, int dx, int dy) {
  return dy < 0 || (dy == 0 && dx < 0) ? score > neighbour : score >= neighbour;
}

/// Step 4, straight from the frames. It computes each neighbour's score afresh, so it suits rare candidates only.
INLINE bool isMaximum(Pair pair, int x, int y, Sum score) {
  bool wins = true;
  // Stopping early saves work, but makes each row wait for the loads of the one before.
  for (int dy = -pair.job.radius; (wins || pair.job.radius == 1) && dy <= pair.job.radius; ++dy) {
    for (int dx = -reachInRow(pair.job, dy); dx <= reachInRow(pair.job, dy); ++dx) {
      wins &= beats(score, scoreAt(pair, x + dx, y + dy), dx, dy) || !isInPicture(pair.job, x + dx, y + dy);
    }
  }
  return wins;
}
