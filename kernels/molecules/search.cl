// Proposing: where does the smoothed volume hold a flash or a step that the lives so far do not explain?

/// The first four filters look for flashes of 1, 2, 4 and 8 frames, and the last two for steps.
INLINE int filterLength(int filter) {
  return filter < FLASH_FILTERS ? 1 << filter : filter == FLASH_FILTERS ? 3 : 10;
}

/// A peak is a squared z whose lowest bits say which filter gave it, with what sign, and where in its rows and frames.
INLINE int peakTag(int filter, bool rises, int row, int frame) {
  return filter << 4 | (rises ? 8 : 0) | row << 1 | frame;
}

/// A filter ends with its shot. Long ones change slowly, so they are tried at every other plane only.
INLINE Filter filterAt(const Box* box, int kind, int plane) {
  const int length = filterLength(kind);
  const int shotFirst = box->planes[plane].shotFirst;
  const int shotEnd = box->planes[plane].shotEnd;
  const int first = kind < FLASH_FILTERS ? plane - length / 2 : plane - length;
  const int flank = kind < FLASH_FILTERS ? (length > 4 ? length : 4) : 0;
  Filter filter = {wholeWithin(first - flank, shotFirst, shotEnd),
                   wholeWithin(first, shotFirst, shotEnd),
                   wholeWithin(first + length, shotFirst, shotEnd),
                   wholeWithin(first + length + (kind < FLASH_FILTERS ? flank : length), shotFirst, shotEnd),
                   0.0f,
                   0.0f};
  const float inner = (float)(filter.end - filter.first);
  const float whole = (float)(filter.after - filter.before);
  if (inner > 0.0f && inner < whole && (length < 4 || plane % 2 == 0)) {
    const float unit = inverseRoot(inner * whole * (whole - inner));
    filter.inner = whole * unit;
    filter.whole = inner * unit;
  }
  return filter;
}

INLINE float smoothedVariance(const Box* box, float width) {
  return squared(width) + squared(box->method->smoothWidth);
}

/// A life's peak in the smoothed volume.
INLINE float heightOf(const Box* box, const Life* life) {
  return (1.0f - box->method->halo) * life->light * PER_TWO_PI *
         inverseRoot(smoothedVariance(box, life->widthX) * smoothedVariance(box, life->widthY));
}

INLINE GLOBAL float* sumsOf(const Box* box, int row, int plane) {
  return box->scratch + (plane * PEAK_ROWS + row) * LANES;
}

/// A part of a strip, which one task searches.
typedef struct {
  int x, y;
  int first, end;  // Its planes.
} Band;

/// Takes a smoothed Gaussian out of a band for as long as `life` is lit.
INLINE void subtractSmoothed(const Box* box, const Life* life, float scale, float light, Band band) {
  const float perX = inverseRoot(smoothedVariance(box, scale * life->widthX));
  const float perY = inverseRoot(smoothedVariance(box, scale * life->widthY));
  const Lanes across = light * PER_TWO_PI * perX * perY * bell((LANE_NUMBERS + ((float)band.x - life->x)) * perX);
  share(box->shared->spare, bell((LANE_NUMBERS + ((float)band.y - life->y)) * perY));
  const int end = endLit(life, band.first, band.end);
  for (int plane = firstLit(life, band.first, band.end); plane < end; ++plane) {
    const Lanes lit = litShare(life, plane) * across;
    for (int row = 0; row < PEAK_ROWS; ++row) {
      GLOBAL float* const at = sumsOf(box, row, plane + 1);
      store(at, load(at) - box->shared->spare[row] * lit);
    }
  }
}

/// Fills the scratch with the running sums in time of what is unexplained, so that any span costs one subtraction.
INLINE void sumUnexplained(const Box* box, Band band) {
  SETTINGS Method* const method = box->method;
  for (int plane = band.first; plane < band.end; ++plane) {
    Lanes levels[PEAK_ROWS];
    for (int row = 0; row < PEAK_ROWS; ++row) {
      levels[row] = load(box->smooth + voxel(box, band.x, wholeWithin(band.y + row, 0, method->height - 1), plane));
    }
    for (int row = 0; row < PEAK_ROWS; ++row) store(sumsOf(box, row, plane + 1), levels[row]);
  }
  const float reach = (method->halo > 0.0f ? 8.0f : 5.5f) * method->spotWidth;
  Nearby nearby = livesNear(box, (float)band.x + 7.5f, (float)band.y + 1.5f, 8.0f + reach, 2.0f + reach,
                            (float)band.first, (float)band.end);
  while (nextLife(box, &nearby)) {
    const Life life = box->lives[nearby.slot];
    if (life.worth == 0.0f) continue;
    for (int part = 0; part < (method->halo > 0.0f ? 2 : 1); ++part) {
      subtractSmoothed(box, &life, part == 0 ? 1.0f : kHaloWidth,
                       life.light * (part == 0 ? 1.0f - method->halo : method->halo), band);
    }
  }
  Lanes sums[PEAK_ROWS];
  for (int row = 0; row < PEAK_ROWS; ++row) store(sumsOf(box, row, band.first), sums[row] = each(0.0f));
  for (int plane = band.first + 1; plane <= band.end; ++plane) {
    for (int row = 0; row < PEAK_ROWS; ++row) sums[row] = sums[row] + load(sumsOf(box, row, plane));
    for (int row = 0; row < PEAK_ROWS; ++row) store(sumsOf(box, row, plane), sums[row]);
  }
}

INLINE GLOBAL float* peaksAt(const Box* box, int x, int band, int moment) {
  return box->peaks + (band * (BOX_FRAMES / PEAK_FRAMES) + moment) * box->method->pitch + LANES + x;
}

/// Whether a round has to search a cell: the first searches all, and the others where the one before changed something.
INLINE bool isStirred(const Box* box, int cell, int round) {
  return box->cells[cell].stirredIn == round - 1;
}

/// One task: the best peaks of PEAK_ROWS rows of a strip, through all planes.
INLINE void scoreBand(const Box* box, int x, int band, int round) {
  const int y = band * PEAK_ROWS;
  const int firstCell = (y / CELL_SIDE * box->method->cellsAcross + x / CELL_SIDE) * CELLS_DEEP;
  Band wanted = {x, y, BOX_FRAMES, 0};
  for (int plane = 0; plane < BOX_FRAMES && plane < box->planes[plane].shotEnd; plane += CELL_FRAMES) {
    if (!isStirred(box, firstCell + plane / CELL_FRAMES, round)) continue;
    const int last = wholeWithin(plane + CELL_FRAMES, 0, planeCount(box)) - 1;
    wanted.first = wholeWithin(plane - FILTER_REACH, 0, wanted.first);
    wanted.end = wholeWithin(last + 1 + FILTER_REACH, 0, box->planes[last].shotEnd);
  }
  if (wanted.end == 0) return;
  sumUnexplained(box, wanted);
  for (int moment = 0; moment < BOX_FRAMES / PEAK_FRAMES; ++moment) {
    const int depth = moment * PEAK_FRAMES / CELL_FRAMES;
    if (!isStirred(box, firstCell + depth, round) || box->planes[depth * CELL_FRAMES].shotEnd == 0) continue;
    Lanes best = each(0.0f);
    for (int plane = moment * PEAK_FRAMES; plane < (moment + 1) * PEAK_FRAMES; ++plane) {
      if (plane >= box->planes[plane].shotEnd) continue;
      Lanes bestOfRow[PEAK_ROWS];
      for (int row = 0; row < PEAK_ROWS; ++row) bestOfRow[row] = each(1e-6f);
      for (int kind = 0; kind < FILTERS; ++kind) {
        const Filter filter = box->filters[plane * FILTERS + kind];
        if (filter.inner == 0.0f) continue;
        for (int row = 0; row < PEAK_ROWS; ++row) {
          const Lanes z = filter.inner * (load(sumsOf(box, row, filter.end)) - load(sumsOf(box, row, filter.first))) -
                          filter.whole * (load(sumsOf(box, row, filter.after)) - load(sumsOf(box, row, filter.before)));
          bestOfRow[row] = larger(bestOfRow[row], tagged(z, peakTag(kind, false, row, plane % PEAK_FRAMES)));
          if (kind < FLASH_FILTERS) continue;
          bestOfRow[row] = larger(bestOfRow[row], tagged(0.0f - z, peakTag(kind, true, row, plane % PEAK_FRAMES)));
        }
      }
      for (int row = 0; row < PEAK_ROWS; ++row) {
        if (y + row >= box->method->height) continue;
        const Lanes height = bestOfRow[row];
        // A filter that reaches a bright flash from a dark plane has that flash's noise too.
        const Lanes level = larger(load(box->smooth + voxel(box, x, y + row, plane)), kOwnNoise * height - 1.0f);
        const Lanes variance = box->method->smoothVariance * varianceAt(box, level);
        best = larger(best, retagged(height * height * reciprocals(variance), height));
      }
    }
    store(peaksAt(box, x, band, moment), best);
  }
}
