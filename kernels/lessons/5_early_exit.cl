// Lesson 5: an early exit, and branch divergence.
//
// The fastest work is work left undone. In a real movie nearly every pixel is below the
// threshold, and then its neighbours do not matter. So test the threshold first. The
// neighbours are now needed so seldom that filling a tile costs more than it saves, and
// the tile is gone again.
//
// The work-items of a warp run in step. If just one of them passes the test, the others
// wait for it: the branch diverges. So the gain depends on the data. Try --threshold 0,
// which half of all pixels pass.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

/// Whether (x, y) is a maximum of the difference between the frame at `earlier` and the
/// next.
bool isMaximum(global const ushort* earlier, int x, int y, int width, int height,
               int threshold) {
  global const ushort* later = earlier + width * height;
  const int here = y * width + x;
  const int centre = earlier[here] - later[here];
  if (centre <= threshold) return false;  // The early exit.

  bool wins = true;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx == 0 && dy == 0) continue;
      if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) continue;
      const int neighbour =
          earlier[here + dy * width + dx] - later[here + dy * width + dx];
      const bool comesFirst = dy < 0 || (dy == 0 && dx < 0);
      wins &= comesFirst ? centre > neighbour : centre >= neighbour;
    }
  }
  return wins;
}

kernel void maxima(global const ushort* frames, global int* scratch,
                   global uchar* marks, int width, int height, int pairs,
                   int threshold) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int t = get_global_id(2);
  if (x >= width || y >= height || t >= pairs) return;

  if (isMaximum(frames + t * width * height, x, y, width, height, threshold))
    marks[(t * height + y) * width + x] = 1;
}
