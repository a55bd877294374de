// Variant "plain": two kernels with one work-item a pixel, as one would first write it. The first stores every score,
// and the second reads them all back to compare neighbours.
//
// It covers every setting. Most of its time goes into that picture of scores, which is larger than the frames.

kernel void scoreAll(Params params, global const Sample* frames, constant Sum* weights, global Sum* scores) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const Pair pair = pairAt(params, frames, weights, get_global_id(2));
  if (x < params.width) scores[(pair.index * params.height + y) * params.width + x] = scoreAt(pair, x, y);
}

kernel void searchPlain(Params params, global const Sample* frames, constant Sum* weights, global const Sum* thresholds,
                        global uint* marks, global uint* flags, global const Sum* scores) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const Pair pair = pairAt(params, frames, weights, get_global_id(2));
  if (x >= params.width) return;

  global const Sum* centre = scores + (pair.index * params.height + y) * params.width + x;
  bool wins = true;
  for (int dy = -params.radius; dy <= params.radius; ++dy) {
    for (int dx = -reachInRow(params, dy); dx <= reachInRow(params, dy); ++dx) {
      if (isInPicture(params, x + dx, y + dy)) wins &= beats(*centre, centre[dy * params.width + dx], dx, dy);
    }
  }
  if (wins && qualifies(pair, thresholds, x, y, *centre)) mark(pair, marks, flags, x, y, 1);
}
