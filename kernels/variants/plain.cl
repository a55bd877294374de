// Variant "plain": two kernels with one work-item a pixel, as one would first write it. The first stores every score,
// and the second reads them all back to compare neighbours.
//
// It covers every setting. Most of its time goes into that picture of scores, which is larger than the frames.

kernel void scoreAll(Job job, global const Sample* frames, constant Sum* weights, global Sum* scores) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const Pair pair = pairAt(job, frames, weights, get_global_id(2));
  if (x < job.width) scores[(pair.index * job.height + y) * job.width + x] = scoreAt(pair, x, y);
}

kernel void searchPlain(Job job, global const Sample* frames, constant Sum* weights, global const Sum* cuts,
                        global uint* marks, global uint* flags, global const Sum* scores) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const Pair pair = pairAt(job, frames, weights, get_global_id(2));
  if (x >= job.width) return;

  global const Sum* centre = scores + (pair.index * job.height + y) * job.width + x;
  bool wins = true;
  for (int dy = -job.radius; dy <= job.radius; ++dy) {
    for (int dx = -reachInRow(job, dy); dx <= reachInRow(job, dy); ++dx) {
      if (isInPicture(job, x + dx, y + dy)) wins &= beats(*centre, centre[dy * job.width + dx], dx, dy);
    }
  }
  if (wins && qualifies(pair, cuts, x, y, *centre)) mark(pair, marks, flags, x, y, 1);
}
