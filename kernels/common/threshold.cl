// Step 5: whether a maximum counts. The host has turned the noise line into a table of thresholds, so a device takes no
// square root, which it might round differently. core/method/maxima/detector.h describes the table.
//
// Requires method.cl.

#define BIN_SHIFT 18
#define BINS 1024
#define EDGE_CLASSES 3
#define BRIGHTNESS_WEIGHT 16

/// A neighbour that is not finite is replaced by the centre.
INLINE Sum sampleNear(Params params, global const Sample* frame, int x, int y, int dx, int dy) {
  const Sum value = widen(frame[placeOf(params, x + dx, y + dy)]);
  return IS_FINITE(value) ? value : widen(frame[placeOf(params, x, y)]);
}

INLINE Sum smoothedRow(Params params, global const Sample* frame, int x, int y, int dy) {
  return sampleNear(params, frame, x, y, -1, dy) + 2 * sampleNear(params, frame, x, y, 0, dy) +
         sampleNear(params, frame, x, y, 1, dy);
}

/// One frame under gauss3.
INLINE Sum smoothed(Params params, global const Sample* frame, int x, int y) {
  return smoothedRow(params, frame, x, y, -1) + 2 * smoothedRow(params, frame, x, y, 0) +
         smoothedRow(params, frame, x, y, 1);
}

INLINE Sum ringSum(Params params, global const Sample* frame, int x, int y) {
  Sum total = 0;
  for (int along = -4; along < 4; along += 2) {
    total += sampleNear(params, frame, x, y, along, -4);
    total += sampleNear(params, frame, x, y, 4, along);
    total += sampleNear(params, frame, x, y, -along, 4);
    total += sampleNear(params, frame, x, y, -4, -along);
  }
  return total;
}

/// 16 times the brightness at which the line is read. It is taken on a ring, so that an event's own light does not
/// raise its threshold; but a spot that stays lit in both frames counts in full.
INLINE Sum brightnessAt(Pair pair, int x, int y) {
  const Params params = pair.params;
  if (!params.partner) return ringSum(params, pair.earlier, x, y);
  const Sum around = ringSum(params, pair.earlier, x, y) + ringSum(params, pair.later, x, y);
  const Sum before = smoothed(params, pair.earlier, x, y);
  const Sum after = smoothed(params, pair.later, x, y);
  const Sum lasting = 2 * (after < before ? after : before);  // Not min() and max(), which may do anything with NaN.
  return around < lasting ? lasting : around;
}

/// The sum that a flat picture of this brightness would give.
INLINE Sum backgroundOf(Params params, Sum brightness) {
#if IS_FLOAT
  return FLUSHED(brightness * (params.weightSum * 0.0625f));
#else
  return (Sum)((long)brightness * params.weightSum / BRIGHTNESS_WEIGHT);
#endif
}

INLINE int edgeClass(int position, int length) {
  return min(min(position, length - 1 - position), EDGE_CLASSES - 1);
}

/// Whether a pixel lies in the region and its score clears the threshold.
INLINE bool qualifies(Pair pair, global const Sum* thresholds, int x, int y, Sum score) {
  const Params params = pair.params;
  if (score <= floorOf(params) || x < params.left || x >= params.right || y < params.top || y >= params.bottom)
    return false;
  if (!params.isAutomatic) return true;

  const Sum brightness = brightnessAt(pair, x, y);
  if (!params.partner) score = scoreOf(sumAt(pair, x, y) - backgroundOf(params, brightness), params.direction);
  // The top bits of a float rise with its logarithm, and are the same on every device.
  const float above = (float)brightness - params.origin;
  const int bin = above > 0 ? clamp((as_int(above) >> BIN_SHIFT) - params.firstBin, 0, BINS - 1) : 0;
  return score > thresholds[(edgeClass(y, params.height) * EDGE_CLASSES + edgeClass(x, params.width)) * BINS + bin];
}
