// Lesson 2: coalesced access. Only the shape of the work-group differs from lesson 1.
//
// A GPU runs 32 or 64 neighbouring work-items in step, as a warp (or wavefront), and
// memory delivers whole lines of 32 to 128 bytes. When the work-items of a warp read
// neighbouring addresses, one line serves many of them: their reads are coalesced.
// Pixels are stored row by row, so a work-group should be wide. In the column of lesson
// 1, every work-item asked for a line of its own.
//
// On a CPU this step gains little or nothing. A core runs a group's work-items one
// after another, and its cache still holds a column's lines when the next column needs
// them.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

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
