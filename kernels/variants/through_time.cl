// Variant "tuned", for no mask, lag 1, radius 1 and a positive threshold. There is so little to compute then that only
// memory counts, and the other variants read each frame twice: as the later of one pair and the earlier of the next.
// Here a work-item follows eight pixels through time and keeps the last frame's in registers, so each byte is read
// once. Textbooks call this thread coarsening, or register tiling.
//
// One work-item for eight pixels and PAIRS_PER_ITEM pairs (at most 32). It takes a frame as one long row, so any width
// is fast.

/// One bit for each of the work-item's pairs in which any of the eight pixels is above the floor. The loop has no
/// branch, so a GPU can ask for many frames before the first arrives.
INLINE uint screen(Params params, global const Sample8* samples, int pairs, int direction) {
  uint suspects = 0;
  Sum8 earlier = widen8(*samples);
#pragma unroll
  for (int step = 0; step < PAIRS_PER_ITEM; ++step) {
    if (step < pairs) samples += params.frameStride / 8;  // Past the end, a frame minus itself is never suspect.
    const Sum8 later = widen8(*samples);
    suspects |= (uint)anyAbove(score8Of(earlier - later, direction), floorOf(params)) << step;
    earlier = later;
  }
  return suspects;
}

/// The rare, slow part: which of the eight pixels from `first` on are maxima.
INLINE void examine(Pair pair, global const Sum* thresholds, global uint* marks, global uint* flags, int first) {
  const Sum8 differences =
      widen8(*(global const Sample8*)(pair.earlier + first)) - widen8(*(global const Sample8*)(pair.later + first));
  for (uint above = bitsOf(score8Of(differences, pair.params.direction) > floorOf(pair.params)); above;
       above &= above - 1) {
    const uint place = first + lowestBit(above);
    const int x = place % pair.params.width;
    const int y = place / pair.params.width;
    const Sum score = scoreAt(pair, x, y);
    if (qualifies(pair, thresholds, x, y, score) && isMaximum(pair, x, y, score)) mark(pair, marks, flags, x, y, 1);
  }
}

kernel void searchThroughTime(Params params, global const Sample* frames, constant Sum* weights,
                              global const Sum* thresholds, global uint* marks, global uint* flags) {
  const int first = get_global_id(0) * 8;
  if (first >= params.frameStride) return;
  // Known already, but said here so that the compiler can drop the loops and branches that depend on them.
  params.maskReach = 0;
  params.partner = 1;
  params.radius = 1;

  const int start = get_global_id(2) * PAIRS_PER_ITEM;
  global const Sample8* samples = (global const Sample8*)(pairAt(params, frames, weights, start).earlier + first);
  const int pairs = params.pairCount - start;
  uint suspects = params.direction == FALLING  ? screen(params, samples, pairs, FALLING)
                  : params.direction == RISING ? screen(params, samples, pairs, RISING)
                                               : screen(params, samples, pairs, BOTH);
  for (; suspects; suspects &= suspects - 1) {
    examine(pairAt(params, frames, weights, start + lowestBit(suspects)), thresholds, marks, flags, first);
  }
}
