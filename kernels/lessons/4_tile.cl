// Lesson 4: a tile in local memory.
//
// In lesson 3, nine work-items compute the same difference. Here a work-group computes
// each difference once, into a tile in local memory: a small, fast memory on the chip
// that the work-items of one group share. The tile has a halo, one pixel wide, that
// holds the neighbours of its outermost pixels. A barrier makes every work-item wait
// until the tile is full. All work-items of a group must reach it, so none may return
// before.
//
// The gain on a recent GPU is small, since its cache served most of those repeated
// loads. On a CPU the step gains little or nothing: local memory is ordinary memory
// there, so filling the tile is one more copy.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

#define TILE_WIDTH (GROUP_WIDTH + 2)
#define TILE_HEIGHT (GROUP_HEIGHT + 2)

kernel void maxima(global const ushort* frames, global int* scratch,
                   global uchar* marks, int width, int height, int pairs,
                   int threshold) {
  local int tile[TILE_HEIGHT][TILE_WIDTH];
  const int t = get_global_id(2);
  global const ushort* earlier = frames + t * width * height;
  global const ushort* later = earlier + width * height;

  // The tile has more places than the group has work-items, so some fill two. Outside
  // the picture it gets a value that every pixel beats.
  const int left = get_group_id(0) * GROUP_WIDTH - 1;
  const int top = get_group_id(1) * GROUP_HEIGHT - 1;
  const int item = get_local_id(1) * GROUP_WIDTH + get_local_id(0);
  for (int i = item; i < TILE_WIDTH * TILE_HEIGHT; i += GROUP_WIDTH * GROUP_HEIGHT) {
    const int x = left + i % TILE_WIDTH;
    const int y = top + i / TILE_WIDTH;
    const bool isInside = x >= 0 && x < width && y >= 0 && y < height;
    tile[i / TILE_WIDTH][i % TILE_WIDTH] =
        isInside ? earlier[y * width + x] - later[y * width + x] : INT_MIN;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int column = get_local_id(0) + 1;
  const int row = get_local_id(1) + 1;
  const int centre = tile[row][column];
  bool wins = centre > threshold;  // Never so outside the picture.
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx == 0 && dy == 0) continue;
      const int neighbour = tile[row + dy][column + dx];
      const bool comesFirst = dy < 0 || (dy == 0 && dx < 0);
      wins &= comesFirst ? centre > neighbour : centre >= neighbour;
    }
  }
  if (wins) marks[(t * height + top + row) * width + left + column] = 1;
}
