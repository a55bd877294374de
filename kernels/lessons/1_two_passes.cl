// Lesson 1: two plain passes.
//
// The job: subtract each frame from the one before it, and mark every pixel of that
// difference that is above the threshold and is the highest of its 3 x 3 square. Of two
// equal neighbours, the first in reading order wins.
//
// A kernel is the body of a loop. The device runs it once for each work-item, and here
// there is one work-item for each pixel (x, y) of each pair of frames t. Work-items
// come in work-groups, so a launch is rounded up to whole groups, and the work-items
// that fall outside the picture must do nothing.
//
// `difference` runs first and stores every difference in `scratch`. `maxima` then reads
// them back. A pattern in which each pixel looks at its neighbours is called a stencil.

// The shape of a work-group: a column of 64 work-items. Is that a good choice?
#define GROUP_WIDTH 1
#define GROUP_HEIGHT 64

kernel void difference(global const ushort* frames, global int* scratch, int width,
                       int height, int pairs) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int t = get_global_id(2);
  if (x >= width || y >= height || t >= pairs) return;

  const int here = (t * height + y) * width + x;
  scratch[here] = frames[here] - frames[here + width * height];
}

kernel void maxima(global const ushort* frames, global int* scratch,
                   global uchar* marks, int width, int height, int pairs,
                   int threshold) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int t = get_global_id(2);
  if (x >= width || y >= height || t >= pairs) return;

  const int here = (t * height + y) * width + x;
  const int centre = scratch[here];
  bool wins = centre > threshold;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx == 0 && dy == 0) continue;
      if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) continue;
      const int neighbour = scratch[here + dy * width + dx];
      const bool comesFirst = dy < 0 || (dy == 0 && dx < 0);
      wins &= comesFirst ? centre > neighbour : centre >= neighbour;
    }
  }
  if (wins) marks[here] = 1;
}
