// Lesson 3: kernel fusion.
//
// Lesson 2 writes 4 bytes a pixel to `scratch` and reads them back, although the movie
// itself has only 2 bytes a pixel. Here one kernel does both steps, and works a
// difference out wherever it needs one. Each is now computed nine times over, but the
// picture in between never travels to global memory and back.
//
// This trades arithmetic for memory traffic, which pays where memory is the limit. On a
// CPU it does not pay: there the limit is the number of instructions, and each work-
// item now makes 18 loads where it made 11.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

kernel void maxima(global const ushort* frames, global int* scratch,
                   global uchar* marks, int width, int height, int pairs,
                   int threshold) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int t = get_global_id(2);
  if (x >= width || y >= height || t >= pairs) return;

  const int here = (t * height + y) * width + x;
  global const ushort* earlier = frames + here;
  global const ushort* later = earlier + width * height;
  const int centre = *earlier - *later;
  bool wins = centre > threshold;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx == 0 && dy == 0) continue;
      if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) continue;
      const int neighbour = earlier[dy * width + dx] - later[dy * width + dx];
      const bool comesFirst = dy < 0 || (dy == 0 && dx < 0);
      wins &= comesFirst ? centre > neighbour : centre >= neighbour;
    }
  }
  if (wins) marks[here] = 1;
}
