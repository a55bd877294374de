// Steps 1 to 3 for eight pixels side by side. One wide load moves as much as eight narrow ones, and a CPU does the
// arithmetic in one instruction.
//
// Requires method.cl, and the macro ROWS_ALIGNED, which is 1 if the width is a multiple of 8. In every function here,
// `x` must be a multiple of 8.

typedef JOIN(SAMPLE, 8) Sample8;
typedef JOIN(SUM, 8) Sum8;

#define LANES ((int8)(0, 1, 2, 3, 4, 5, 6, 7))

#define TOTAL(eight) \
  (((eight).s0 + (eight).s1) + ((eight).s2 + (eight).s3) + (((eight).s4 + (eight).s5) + ((eight).s6 + (eight).s7)))

INLINE Sum8 widen8(Sample8 samples) {
  return FLUSHED(JOIN(convert_, JOIN(SUM, 8))(samples));
}

INLINE Sum8 load8(Params params, global const Sample* frame, int x, int y) {
  global const Sample* row = frame + placeOf(params, 0, y);
  // A cast to a vector pointer is the fastest load, but needs an aligned address; vload8 does not.
  if (ROWS_ALIGNED) return widen8(*(global const Sample8*)(row + x));
  // The last vector of a row reaches into the next, or into the room that the host leaves after the last frame.
  const Sum8 loaded = widen8(vload8(0, row + x));
  return LANES < params.width - x ? loaded : (Sum8)(widen(frame[placeOf(params, x + 8, y)]));
}

INLINE Sum8 difference8(Pair pair, int x, int y) {
  const Sum8 earlier = load8(pair.params, pair.earlier, x, y);
  return pair.params.partner ? earlier - load8(pair.params, pair.later, x, y) : earlier;
}

/// The left neighbours of eight values: they move over by one place, and `entering` fills the gap.
INLINE Sum8 fromLeft(Sum entering, Sum8 values) {
  Sum8 moved = values.s00123456;
  moved.s0 = entering;
  return moved;
}

INLINE Sum8 fromRight(Sum8 values, Sum entering) {
  Sum8 moved = values.s12345677;
  moved.s7 = entering;
  return moved;
}

/// With floats, a weight of zero is skipped, because zero times infinity would be NaN.
INLINE Sum8 addWeighted(Sum8 sums, Sum weight, Sum8 values) {
  return IS_FLOAT && weight == 0 ? sums : sums + weight * values;
}

/// The mask as a stencil on eight pixels. With `reach` a constant, the compiler unrolls this and drops what the mask
/// does not need.
INLINE Sum8 sum8Within(Pair pair, int x, int y, int reach) {
  Sum8 sums = 0;
#pragma unroll
  for (int dy = -2; dy <= 2; ++dy) {
    if (dy < -reach || dy > reach) continue;
    constant Sum* weights = pair.weights + dy * WEIGHTS_SIDE;
    const Sum8 centre = difference8(pair, x, y + dy);
    const Sum8 left = fromLeft(differenceAt(pair, x - 1, y + dy), centre);
    const Sum8 right = fromRight(centre, differenceAt(pair, x + 8, y + dy));
    if (reach > 1) sums = addWeighted(sums, weights[-2], fromLeft(differenceAt(pair, x - 2, y + dy), left));
    if (reach > 0) sums = addWeighted(sums, weights[-1], left);
    sums = addWeighted(sums, weights[0], centre);
    if (reach > 0) sums = addWeighted(sums, weights[1], right);
    if (reach > 1) sums = addWeighted(sums, weights[2], fromRight(right, differenceAt(pair, x + 9, y + dy)));
  }
  return sums;
}

INLINE Sum8 sum8(Pair pair, int x, int y) {
  if (pair.params.maskReach == 0) return sum8Within(pair, x, y, 0);
  return pair.params.maskReach == 1 ? sum8Within(pair, x, y, 1) : sum8Within(pair, x, y, 2);
}

INLINE Sum8 score8Of(Sum8 sums, int direction) {
  const Sum8 scores = direction == FALLING ? sums : direction == RISING ? -sums : MAGNITUDE(sums, JOIN(SUM, 8));
  return IS_FINITE(sums) ? scores : (Sum8)(NO_SCORE);
}

/// Packs the outcome of a vector comparison into one bit for each lane.
INLINE uint bitsOf(int8 outcome) {
  const int8 bits = outcome & ((int8)(1) << LANES);
  const int4 four = bits.lo | bits.hi;
  const int2 two = four.lo | four.hi;
  return two.lo | two.hi;
}

INLINE bool anyAbove(Sum8 values, Sum limit) {
  return any(values > limit);
}

/// The number of the lowest bit that is set.
INLINE int lowestBit(uint bits) {
  return 31 - clz(bits & -bits);
}
