// Lesson 7: following pixels through time (register reuse).
//
// Lesson 6 reads every frame twice: as the later frame of one pair, and as the earlier
// frame of the next. Here a work-item stays with its eight pixels for several pairs and
// keeps the last frame's values in registers, which is OpenCL's private memory. Nearly
// every byte of the movie is now read once, and no kernel can do with less.
//
// On a CPU this may not pay. Its cache already holds a small frame until the second
// reading, and it fetches ahead best when memory is read in order, not in jumps of a
// whole frame.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8
#define PIXELS_PER_ITEM 8
// Framepeak launches one work-item for this many pairs. At most 32, since each has a
// bit in `suspects`.
#define FRAMES_PER_ITEM 8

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

/// Eight pixels in one load. That needs an address that is a multiple of 16 bytes,
/// which every row starts at if the width is a multiple of 8. vload8 takes any address,
/// but a GPU may split it into eight small loads.
int8 loadEight(global const ushort* pixels, int width) {
  return convert_int8(width % 8 == 0 ? *(global const ushort8*)pixels
                                     : vload8(0, pixels));
}

kernel void maxima(global const ushort* frames, global int* scratch,
                   global uchar* marks, int width, int height, int pairs,
                   int threshold) {
  const int left = get_global_id(0) * PIXELS_PER_ITEM;
  const int y = get_global_id(1);
  const int first = get_global_id(2) * FRAMES_PER_ITEM;
  if (left >= width || y >= height || first >= pairs) return;
  const int steps = min(FRAMES_PER_ITEM, pairs - first);

  // First only note which pairs deserve a closer look. With no branch on the data in
  // this loop, a GPU can ask for several frames before the first has arrived, which
  // hides the memory's latency.
  uint suspects = ~0u;
  // The end of a row may have fewer than eight.
  if (left + 8 <= width) {
    global const ushort* pixels = frames + (first * height + y) * width + left;
    int8 earlier = loadEight(pixels, width);
    suspects = 0;
#pragma unroll
    for (int step = 0; step < FRAMES_PER_ITEM; ++step) {
      // Never past the last frame.
      if (step < steps) pixels += width * height;
      const int8 later = loadEight(pixels, width);
      suspects |= (uint)any(earlier - later > threshold) << step;
      earlier = later;
    }
  }

  for (int t = first; suspects != 0 && t < first + steps; ++t, suspects >>= 1) {
    if ((suspects & 1) == 0) continue;
    for (int x = left; x < min(left + 8, width); ++x) {
      if (isMaximum(frames + t * width * height, x, y, width, height, threshold)) {
        marks[(t * height + y) * width + x] = 1;
      }
    }
  }
}
