// Step 5: whether a maximum counts. The host has turned the noise line into a table of cuts, so a device takes no
// square root, which it might round differently. core/method/detector.h describes the table.
//
// Requires method.cl.

#define BIN_SHIFT 18
#define BINS 1024
#define EDGE_CLASSES 3
#define BRIGHTNESS_WEIGHT 16

/// A neighbour that is not finite is replaced by the centre.
INLINE Sum sampleNear(Job job, global const Sample* frame, int x, int y, int dx, int dy) {
  const Sum value = widen(frame[placeOf(job, x + dx, y + dy)]);
  return IS_FINITE(value) ? value : widen(frame[placeOf(job, x, y)]);
}

INLINE Sum smoothedRow(Job job, global const Sample* frame, int x, int y, int dy) {
  return sampleNear(job, frame, x, y, -1, dy) + 2 * sampleNear(job, frame, x, y, 0, dy) +
         sampleNear(job, frame, x, y, 1, dy);
}

/// One frame under gauss3.
INLINE Sum smoothed(Job job, global const Sample* frame, int x, int y) {
  return smoothedRow(job, frame, x, y, -1) + 2 * smoothedRow(job, frame, x, y, 0) + smoothedRow(job, frame, x, y, 1);
}

INLINE Sum ringSum(Job job, global const Sample* frame, int x, int y) {
  Sum total = 0;
  for (int along = -4; along < 4; along += 2) {
    total += sampleNear(job, frame, x, y, along, -4);
    total += sampleNear(job, frame, x, y, 4, along);
    total += sampleNear(job, frame, x, y, -along, 4);
    total += sampleNear(job, frame, x, y, -4, -along);
  }
  return total;
}

/// 16 times the brightness at which the line is read. It is taken on a ring, so that an event's own light does not
/// raise its threshold; but a spot that stays lit in both frames counts in full.
INLINE Sum brightnessAt(Pair pair, int x, int y) {
  const Job job = pair.job;
  if (!job.partner) return ringSum(job, pair.earlier, x, y);
  const Sum around = ringSum(job, pair.earlier, x, y) + ringSum(job, pair.later, x, y);
  const Sum before = smoothed(job, pair.earlier, x, y);
  const Sum after = smoothed(job, pair.later, x, y);
  const Sum lasting = 2 * (after < before ? after : before);  // Not min() and max(), which may do anything with NaN.
  return around < lasting ? lasting : around;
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
