// Variant "tuned", for the default settings: gauss3 on whole numbers, lag 1, radius 1 and a positive threshold.
//
// The mask is linear, so smoothing a difference is the same as subtracting two smoothed frames. A work-item follows a
// patch of 8 by PATCH_ROWS pixels through STEPS pairs, smooths each frame once, and keeps the result in registers for
// the next pair. It only notes where a score is above the floor, which is rare. The work-group then compacts these
// suspects into a list and shares them out, so that few work-items idle during the search for maxima.
//
// Floats are left to tile.cl, because adding them in another order would round differently.
#if !IS_FLOAT

// The host sets PAIRS_PER_ITEM to the most that suit the device.
#define STEPS (PATCH_PAIRS < PAIRS_PER_ITEM ? PATCH_PAIRS : PAIRS_PER_ITEM)

typedef JOIN(SAMPLE, 2) Sample2;

/// The top left pixel of a patch. Patches are numbered in reading order within the region.
INLINE int2 cornerOf(Params params, uint patch) {
  const uint patchesPerRow = (params.right + 7) / 8 - params.left / 8;
  return (int2)((params.left / 8 + patch % patchesPerRow) * 8, params.top + patch / patchesPerRow * PATCH_ROWS);
}

/// gauss3 is separable: the stencil 1 2 1 across, and then the same stencil down.
INLINE int8 smoothAcross(int left, int8 centre, int right) {
  return fromLeft(left, centre) + 2 * centre + fromRight(centre, right);
}

INLINE int8 frameAcross(Params params, global const Sample* frame, int x, int y) {
  return smoothAcross(frame[placeOf(params, x - 1, y)], load8(params, frame, x, y), frame[placeOf(params, x + 8, y)]);
}

/// Replaces the smoothed `rows` of a patch by those of the next frame, and returns the highest score between the two.
/// Going row by row needs no registers for a second patch.
INLINE int advancePatch(Params params, global const Sample* frame, int2 corner, int8* rows, int direction) {
  int8 above = frameAcross(params, frame, corner.x, corner.y - 1);
  int8 centre = frameAcross(params, frame, corner.x, corner.y);
  int highest = NO_SCORE;
#pragma unroll
  for (int row = 0; row < PATCH_ROWS; ++row) {
    const int8 below = frameAcross(params, frame, corner.x, corner.y + row + 1);
    const int8 later = above + 2 * centre + below;
    const int8 scores = score8Of(rows[row] - later, direction);
    const int4 four = max(scores.lo, scores.hi);
    highest = max(highest, max(max(four.x, four.y), max(four.z, four.w)));
    rows[row] = later;
    above = centre;
    centre = below;
  }
  return highest;
}

/// One bit for each of `pairs` pairs in which the patch has a score above the floor.
INLINE uint screenPatch(Params params, global const Sample* frame, int2 corner, int pairs, int direction) {
  int8 rows[PATCH_ROWS];
#pragma unroll
  for (int row = 0; row < PATCH_ROWS; ++row) rows[row] = 0;
  uint suspects = 0;
  for (int step = 0; step <= pairs; ++step, frame += params.frameStride) {
    suspects |= (uint)(advancePatch(params, frame, corner, rows, direction) > floorOf(params)) << step;
  }
  return suspects >> 1;  // The first frame ends no pair.
}

/// A row of a patch, with a halo of one pixel on either side.
typedef struct {
  int8 inside;
  int2 halo;
} PatchRow;

/// The differences at x and x + 1, for an even x.
INLINE int2 difference2(Pair pair, int x, int y) {
  if (!ROWS_ALIGNED) return (int2)(differenceAt(pair, x, y), differenceAt(pair, x + 1, y));
  const int place = placeOf(pair.params, min(x, pair.params.width - 2), y);
  const int2 two = convert_int2(*(global const Sample2*)(pair.earlier + place)) -
                   convert_int2(*(global const Sample2*)(pair.later + place));
  return (int2)(x < pair.params.width ? two.x : two.y, x < 0 ? two.x : two.y);
}

INLINE PatchRow differenceAcross(Pair pair, int x, int y) {
  const int2 left = difference2(pair, x - 2, y);
  const int8 centre = difference8(pair, x, y);
  const int2 right = difference2(pair, x + 8, y);
  const PatchRow row = {smoothAcross(left.y, centre, right.x),
                        (int2)(left.x + 2 * left.y + centre.s0, centre.s7 + 2 * right.x + right.y)};
  return row;
}

/// The scores of row `y`, from the three rows around it that are smoothed across.
INLINE PatchRow scoresOf(Params params, const PatchRow* rows, int x, int y) {
  const int8 inside = score8Of(rows[0].inside + 2 * rows[1].inside + rows[2].inside, params.direction);
  const int2 halo = rows[0].halo + 2 * rows[1].halo + rows[2].halo;
  const int columns = isInPicture(params, x, y) ? params.width - x : 0;
  const PatchRow scores = {LANES < columns ? inside : (int8)(NO_SCORE),
                           (int2)(isInPicture(params, x - 1, y) ? scoreOf(halo.x, params.direction) : NO_SCORE,
                                  isInPicture(params, x + 8, y) ? scoreOf(halo.y, params.direction) : NO_SCORE)};
  return scores;
}

/// The highest score in a row above or below, among the neighbours of each of eight pixels.
INLINE int8 highestNear(Params params, PatchRow row) {
  const int8 diagonal = max(fromLeft(row.halo.x, row.inside), fromRight(row.inside, row.halo.y));
  return params.isSquare ? max(row.inside, diagonal) : row.inside;
}

/// Bit 8 * row + column is set for each pixel of the patch that beats the floor and its neighbours.
INLINE uint winnersOfPatch(Pair pair, int2 corner) {
  PatchRow across[PATCH_ROWS + 4];
  PatchRow scores[PATCH_ROWS + 2];
#pragma unroll
  for (int row = 0; row < PATCH_ROWS + 4; ++row) across[row] = differenceAcross(pair, corner.x, corner.y + row - 2);
#pragma unroll
  for (int row = 0; row < PATCH_ROWS + 2; ++row)
    scores[row] = scoresOf(pair.params, across + row, corner.x, corner.y + row - 1);

  uint winners = 0;
#pragma unroll
  for (int row = 0; row < PATCH_ROWS; ++row) {
    const PatchRow centre = scores[row + 1];
    const int8 before = max(highestNear(pair.params, scores[row]), fromLeft(centre.halo.x, centre.inside));
    const int8 after = max(highestNear(pair.params, scores[row + 2]), fromRight(centre.inside, centre.halo.y));
    winners |= bitsOf((centre.inside > max(before, (int8)(floorOf(pair.params)))) & (centre.inside >= after))
               << 8 * row;
  }
  return winners;
}

/// `suspects` has room for STEPS entries for each work-item. compact() explains `sums`.
kernel void searchSmoothed(Params params, global const Sample* frames, constant Sum* weights,
                           global const Sum* thresholds, global uint* marks, global uint* flags, global Sum* sums,
                           local ushort* suspects) {
  // Known already, but said here so that the compiler can drop the loops and branches that depend on them.
  params.maskReach = 1;
  params.partner = 1;

  local uint suspectCount;
  const uint item = get_local_id(0);
  if (item == 0) suspectCount = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const int start = get_global_id(2) * STEPS;
  const int2 mine = cornerOf(params, get_global_id(0));
  if (mine.y < params.bottom) {
    global const Sample* frame = pairAt(params, frames, weights, start).earlier;
    const int pairs = min(STEPS, params.pairCount - start);
    // A loop for each direction is faster, but with unaligned rows the three outgrow the registers of Intel's GPUs.
    uint steps = !ROWS_ALIGNED                 ? screenPatch(params, frame, mine, pairs, params.direction)
                 : params.direction == FALLING ? screenPatch(params, frame, mine, pairs, FALLING)
                 : params.direction == RISING  ? screenPatch(params, frame, mine, pairs, RISING)
                                               : screenPatch(params, frame, mine, pairs, BOTH);
    for (uint next = steps ? atomic_add(&suspectCount, popcount(steps)) : 0; steps; steps &= steps - 1)
      suspects[next++] = item * STEPS + lowestBit(steps);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = item; i < suspectCount; i += get_local_size(0)) {
    const Pair pair = pairAt(params, frames, weights, start + suspects[i] % STEPS);
    const int2 corner = cornerOf(params, get_global_id(0) - item + suspects[i] / STEPS);
    for (uint winners = winnersOfPatch(pair, corner); winners; winners &= winners - 1) {
      const int x = corner.x + lowestBit(winners) % 8;
      const int y = corner.y + lowestBit(winners) / 8;
      const Sum sum = sumAt(pair, x, y);
      if (!qualifies(pair, thresholds, x, y, scoreOf(sum, params.direction))) continue;
      mark(pair, marks, flags, x, y, 1);
      atomic_xchg(sums + wordOf(pair, x, y), sum);
    }
  }
}

#endif
