// Variant "vector": one kernel, in which a work-item loads eight pixels at once. Neighbouring work-items read
// neighbouring addresses, so a GPU coalesces their loads. Nothing is stored in between: only a score above the
// threshold is compared with its neighbours, and those are computed again.
//
// It covers every setting. It beats "plain" while such scores are rare, and loses when they are not.

kernel void searchVectors(Params params, global const Sample* frames, constant Sum* weights,
                          global const Sum* thresholds, global uint* marks, global uint* flags) {
  const int left = get_global_id(0) * 8;
  const int y = get_global_id(1);
  const Pair pair = pairAt(params, frames, weights, get_global_id(2));
  if (left >= params.width) return;

  for (uint above = bitsOf(score8Of(sum8(pair, left, y), params.direction) > floorOf(params)); above;
       above &= above - 1) {
    const int x = left + lowestBit(above);
    const Sum score = scoreAt(pair, x, y);
    if (qualifies(pair, thresholds, x, y, score) && isMaximum(pair, x, y, score)) mark(pair, marks, flags, x, y, 1);
  }
}
