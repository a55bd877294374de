// Variant "image": the frames are copied into image2d_t objects, one below the other, and read through a sampler. On a
// GPU that goes through the texture cache, and the sampler repeats the left and right edges for free.
//
// It covers every setting, but needs a device with one-channel images. The copy counts as kernel time.

constant sampler_t repeatEdges = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

#if IS_FLOAT
#define READ(image, at) widen(read_imagef(image, repeatEdges, at).x)
#elif IS_SIGNED
#define READ(image, at) read_imagei(image, repeatEdges, at).x
#else
#define READ(image, at) (int)read_imageui(image, repeatEdges, at).x
#endif

INLINE Sum sampleScore(Pair pair, read_only image2d_t earlier, read_only image2d_t later, int x, int y) {
  Sum sum = 0;
  for (int dy = -pair.params.maskReach; dy <= pair.params.maskReach; ++dy) {
    for (int dx = -pair.params.maskReach; dx <= pair.params.maskReach; ++dx) {
      const int2 at = (int2)(x + dx, pair.index * pair.params.height + clamp(y + dy, 0, pair.params.height - 1));
      const Sum weight = pair.weights[dy * WEIGHTS_SIDE + dx];
      if (weight != 0) sum += weight * (READ(earlier, at) - (pair.params.partner ? READ(later, at) : 0));
    }
  }
  return scoreOf(sum, pair.params.direction);
}

kernel void searchImages(Params params, global const Sample* frames, constant Sum* weights,
                         global const Sum* thresholds, global uint* marks, global uint* flags,
                         read_only image2d_t earlier, read_only image2d_t later) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const Pair pair = pairAt(params, frames, weights, get_global_id(2));

  const Sum score = sampleScore(pair, earlier, later, x, y);
  bool wins = qualifies(pair, thresholds, x, y, score);
  for (int dy = -params.radius; wins && dy <= params.radius; ++dy) {
    for (int dx = -reachInRow(params, dy); wins && dx <= reachInRow(params, dy); ++dx) {
      wins = !isInPicture(params, x + dx, y + dy) ||
             beats(score, sampleScore(pair, earlier, later, x + dx, y + dy), dx, dy);
    }
  }
  if (wins) mark(pair, marks, flags, x, y, 1);
}
