// Step 5: whether a maximum counts. The host has turned the noise line into a table of cuts, so a device takes no
// square root, which it might round differently. core/compute/detector.h describes the table.
//
// Requires method.cl.

#define BIN_SHIFT 18
#define BINS 1024
#define EDGE_CLASSES 3
#define BRIGHTNESS_WEIGHT 16

INLINE Sum lightAt(Pair pair, int x, int y) {
  const int place = placeOf(pair.job, x, y);
  return widen(pair.earlier[place]) + (pair.job.partner ? widen(pair.later[place]) : 0);
}

/// A neighbour that is not finite is replaced by the centre.
INLINE Sum lightNear(Pair pair, int x, int y, int dx, int dy) {
  const Sum light = lightAt(pair, x + dx, y + dy);
  return IS_FINITE(light) ? light : lightAt(pair, x, y);
}

/// 16 times the brightness that the noise follows: both frames under gauss3, or with lag 0 a ring around the spot.
INLINE Sum brightnessAt(Pair pair, int x, int y) {
  Sum total = 0;
  if (pair.job.partner) {
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) total += (Sum)((2 - dx * dx) * (2 - dy * dy)) * lightNear(pair, x, y, dx, dy);
    }
  } else {
    for (int along = -4; along < 4; along += 2) {
      total += lightNear(pair, x, y, along, -4);
      total += lightNear(pair, x, y, 4, along);
      total += lightNear(pair, x, y, -along, 4);
      total += lightNear(pair, x, y, -4, -along);
    }
  }
  return total;
}

/// The sum that a flat picture of this brightness would give.
INLINE Sum backgroundOf(Job job, Sum brightness) {
#if IS_FLOAT
  return FLUSHED(brightness * (job.weightSum * 0.0625f));
#else
  return (Sum)((long)brightness * job.weightSum / BRIGHTNESS_WEIGHT);
#endif
}

INLINE int edgeClass(int position, int length) {
  return min(min(position, length - 1 - position), EDGE_CLASSES - 1);
}

/// Whether a pixel lies in the region and its score clears the threshold.
INLINE bool qualifies(Pair pair, global const Sum* cuts, int x, int y, Sum score) {
  const Job job = pair.job;
  if (score <= floorOf(job) || x < job.left || x >= job.right || y < job.top || y >= job.bottom) return false;
  if (!job.isAutomatic) return true;

  const Sum brightness = brightnessAt(pair, x, y);
  if (!job.partner) score = scoreOf(sumAt(pair, x, y) - backgroundOf(job, brightness), job.direction);
  // The top bits of a float rise with its logarithm, and are the same on every device.
  const float above = (float)brightness - job.origin;
  const int bin = above > 0 ? clamp((as_int(above) >> BIN_SHIFT) - job.firstBin, 0, BINS - 1) : 0;
  return score > cuts[(edgeClass(y, job.height) * EDGE_CLASSES + edgeClass(x, job.width)) * BINS + bin];
}
