// Variant "tuned", for no mask, lag 1, radius 1 and a positive threshold. There is so little to compute then that only
// memory counts, and every other variant reads each frame twice: as the later of one pair and the earlier of the next.
// Here a work-item follows eight pixels through time and keeps the last frame's in registers, so each byte is read
// once.
//
// One work-item for eight pixels and STREAK_LENGTH pairs (at most 32). Rows do not matter to it, so any width is fast.

/// One bit for each pair of the streak in which any of the eight pixels is above the floor. The loop has no branch, so
/// a GPU can ask for many frames before the first arrives.
INLINE uint screen(Job job, global const Sample8* samples, int pairs, int direction) {
  uint suspects = 0;
  Sum8 earlier = widen8(*samples);
#pragma unroll
  for (int step = 0; step < STREAK_LENGTH; ++step) {
    if (step < pairs) samples += job.frameStride / 8;  // Past the end, a frame minus itself is never suspect.
    const Sum8 later = widen8(*samples);
    suspects |= (uint)anyAbove(score8Of(earlier - later, direction), floorOf(job)) << step;
    earlier = later;
  }
  return suspects;
}

/// The rare, slow part: which of the eight pixels from `first` on are maxima.
INLINE void examine(Pair pair, global const Sum* cuts, global uint* marks, global uint* flags, int first) {
  const Sum8 differences =
      widen8(*(global const Sample8*)(pair.earlier + first)) - widen8(*(global const Sample8*)(pair.later + first));
  for (uint above = bitsOf(score8Of(differences, pair.job.direction) > floorOf(pair.job)); above; above &= above - 1) {
    const uint place = first + lowestBit(above);
    const int x = place % pair.job.width;
    const int y = place / pair.job.width;
    const Sum score = scoreAt(pair, x, y);
    if (qualifies(pair, cuts, x, y, score) && isMaximum(pair, x, y, score)) mark(pair, marks, flags, x, y, 1);
  }
}

kernel void searchStreaks(Job job, global const Sample* frames, constant Sum* weights, global const Sum* cuts,
                          global uint* marks, global uint* flags) {
  const int first = get_global_id(0) * 8;
  if (first >= job.frameStride) return;
  // Known already, but said here so that the compiler can drop the loops and branches that depend on them.
  job.maskReach = 0;
  job.partner = 1;
  job.radius = 1;

  const int start = get_global_id(1) * STREAK_LENGTH;
  global const Sample8* samples = (global const Sample8*)(pairAt(job, frames, weights, start).earlier + first);
  const int pairs = job.pairCount - start;
  uint suspects = job.direction == FALLING  ? screen(job, samples, pairs, FALLING)
                  : job.direction == RISING ? screen(job, samples, pairs, RISING)
                                            : screen(job, samples, pairs, BOTH);
  for (; suspects; suspects &= suspects - 1) {
    examine(pairAt(job, frames, weights, start + lowestBit(suspects)), cuts, marks, flags, first);
  }
}
