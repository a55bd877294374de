// What is done once for each steadied box, before any life is known.

INLINE Lanes unspoilt(Lanes level) {
  return whereLess(level, each(SPOILT), level, each(0.0f));
}

/// Smooths one row of one plane with a Gaussian: along y into local memory, and from there along x.
INLINE void smoothRow(const Box* box, int plane, int y) {
  SETTINGS Method* const method = box->method;
  const int reach = method->smoothReach;
  LOCAL float* const row = box->shared->tallies + LANES;
  meet();
  for (int x = -LANES; x < method->pitch - LANES; x += LANES) {
    GLOBAL const float* const at = box->light + voxel(box, x, y, plane);
    Lanes sum = method->taps[0] * unspoilt(load(at));
    for (int i = 1; i <= reach; ++i) {
      const Lanes above = load(at - wholeWithin(i, 0, y) * method->rowSize);
      const Lanes below = load(at + wholeWithin(i, 0, method->height - 1 - y) * method->rowSize);
      sum = sum + method->taps[i] * unspoilt(above + below);
    }
    store(row + x, sum);
  }
  meet();
  for (int x = 0; x < method->pitch - 2 * LANES; x += LANES) {
    Lanes sum = method->taps[0] * load(row + x);
    for (int i = 1; i <= reach; ++i) sum = sum + method->taps[i] * (load(row + x - i) + load(row + x + i));
    store(box->smooth + voxel(box, x, y, plane), sum);
  }
}

/// The mean of the four pixels beside each one.
INLINE Lanes beside(const Box* box, int x, int y, int plane) {
  GLOBAL const float* const row = box->light + voxel(box, x, y, plane);
  const int up = y > 0 ? -box->method->rowSize : box->method->rowSize;
  const int down = y + 1 < box->method->height ? box->method->rowSize : -box->method->rowSize;
  return 0.25f * unspoilt(load(row - 1) + load(row + 1) + load(row + up) + load(row + down));
}

/// Finds the noisy pixels of one row of a strip: those that change by more than the pixels beside them do.
INLINE void surveyRow(const Box* box, int x, int y) {
  Lanes excess = each(0.0f);
  Lanes expected = each(0.0f);
  Lanes pairs = each(0.0f);
  for (int plane = 0; plane + 1 < BOX_FRAMES; plane += 4) {
    if (plane + 1 >= box->planes[plane].shotEnd) continue;
    const Lanes before = beside(box, x, y, plane);
    const Lanes after = beside(box, x, y, plane + 1);
    const Lanes variance = 2.5f * varianceAt(box, 0.5f * (before + after));  // Of `stray`, in a sound pixel.
    const Lanes stray = unspoilt(load(box->light + voxel(box, x, y, plane))) -
                        unspoilt(load(box->light + voxel(box, x, y, plane + 1))) - (before - after);
    // A molecule that switches changes the neighbours too, and a cosmic ray strikes once.
    const Lanes isQuiet = whereLess((before - after) * (before - after), variance, each(1.0f), each(0.0f));
    excess = excess + isQuiet * (smaller(stray * stray, 12.0f * variance + excess) - variance);
    expected = expected + isQuiet * variance;
    pairs = pairs + isQuiet;
  }
  // A sum of n squares strays by the root of 2 / n of itself. Four times that is no chance.
  const Lanes isPlain =
      whereLess(32.0f * expected * expected, excess * larger(excess, each(0.0f)) * pairs, each(0.5f), each(0.0f));
  store(box->noise + y * box->method->pitch + x, isPlain * excess * reciprocals(pairs + 1.0f));
}
