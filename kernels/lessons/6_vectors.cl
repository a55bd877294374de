// Lesson 6: several pixels a work-item (thread coarsening), with vector loads.
//
// A work-item of lesson 5 reads 4 bytes and ends. Starting it and working out its
// address cost more than that, and too few bytes are on their way at once to keep the
// memory busy. Here a work-item takes eight pixels of a row, as one vector of 16 bytes
// from each frame, and looks at single pixels only if one of the eight is above the
// threshold.
//
// On a CPU, the vector becomes one SIMD instruction.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8
// Framepeak reads this, and launches one work-item for every eight pixels of a row.
#define PIXELS_PER_ITEM 8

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
  const int t = get_global_id(2);
  if (left >= width || y >= height || t >= pairs) return;

  global const ushort* frame = frames + t * width * height;
  // The end of a row may have fewer than eight.
  if (left + 8 <= width) {
    global const ushort* pixels = frame + y * width + left;
    const int8 differences =
        loadEight(pixels, width) - loadEight(pixels + width * height, width);
    if (!any(differences > threshold)) return;
  }
  for (int x = left; x < min(left + 8, width); ++x) {
    if (isMaximum(frame, x, y, width, height, threshold))
      marks[(t * height + y) * width + x] = 1;
  }
}
