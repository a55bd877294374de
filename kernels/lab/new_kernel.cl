// Your own kernel. Help > Lab sheet states the job, and F5 tries the kernel.
//
// `frames` holds pairs + 1 frames, one after the other. Subtract each from the one
// before it, and set `marks` at each pixel of that difference that is above the
// threshold and is the highest of its 3 x 3 square. Of two equal neighbours, the first
// in reading order wins.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

kernel void maxima(global const ushort* frames, global int* scratch, global uchar* marks, int width, int height,
                   int pairs, int threshold) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int t = get_global_id(2);
  if (x >= width || y >= height || t >= pairs) return;

  const int here = (t * height + y) * width + x;
  const int centre = frames[here] - frames[here + width * height];
  // This marks too much, since it does not look at the neighbours yet.
  if (centre > threshold) marks[here] = 1;
}
