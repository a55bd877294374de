// A box as one work-group sees it, and how it finds the lives near a place.

/// What the work-items of a group share, in local memory.
typedef struct {
  float spare[LANES];
  float tallies[WINDOW * LANES];  // Lanes that are about to be added up, or the row that is being smoothed.
  float totals[WINDOW];
  float down[2][LANES];  // Two spots along y, and their halos.
  float haloDown[2][LANES];
  float series[2][WINDOW];
  float weights[LANES * LANES];
  float picture[LANES * LANES];
} __attribute__((aligned(64))) Shared;

typedef struct {
  SETTINGS Method* method;
  GLOBAL const Plane* planes;
  GLOBAL float* light;   // The steadied frames. This and `smooth` point at the first pixel, behind the spare columns.
  GLOBAL float* smooth;  // The same, smoothed to match a spot.
  GLOBAL float* peaks;
  GLOBAL float* noise;     // The variance that each pixel has beyond what its light explains.
  GLOBAL Filter* filters;  // FILTERS for each plane.
  GLOBAL Cell* cells;
  GLOBAL Life* lives;
  GLOBAL Marks* marks;
  GLOBAL Move* moves;
  GLOBAL float* scratch;
  LOCAL Shared* shared;
} Box;

/// The buffers that hold all the boxes of a batch.
typedef struct {
  SETTINGS Method* method;
  GLOBAL const Plane* planes;
  GLOBAL float* light;
  GLOBAL float* smooth;
  GLOBAL int* books;
  GLOBAL int* queue;   // The slots whose lives have a turn to take, in any order.
  GLOBAL int* queued;  // How many, for each turn.
  GLOBAL float* scratch;
  LOCAL Shared* shared;
} Batch;

INLINE Box boxOf(const Batch* batch, int index) {
  SETTINGS Method* const method = batch->method;
  const size_t volume = (size_t)index * method->height * method->rowSize + LANES;
  GLOBAL int* const books = batch->books + (size_t)index * method->booksSize;
  const Box box = {method,
                   batch->planes + index * BOX_FRAMES,
                   batch->light + volume,
                   batch->smooth + volume,
                   (GLOBAL float*)(books + method->peaksAt),
                   (GLOBAL float*)(books + method->noiseAt),
                   (GLOBAL Filter*)(books + method->filtersAt),
                   (GLOBAL Cell*)(books + method->cellsAt),
                   (GLOBAL Life*)(books + method->livesAt),
                   (GLOBAL Marks*)(books + method->marksAt),
                   (GLOBAL Move*)(books + method->movesAt),
                   batch->scratch,
                   batch->shared};
  return box;
}

/// Stores lanes where every work-item may then read any of them.
INLINE void share(LOCAL float* to, Lanes lanes) {
  meet();
  store(to, lanes);
  meet();
}

INLINE float total(const Box* box, Lanes lanes) {
  share(box->shared->spare, lanes);
  return sumAt(box->shared->spare);
}

INLINE float largest(const Box* box, Lanes lanes) {
  share(box->shared->spare, lanes);
  return largestAt(box->shared->spare);
}

/// Puts lanes by for totals().
INLINE void tally(const Box* box, int index, Lanes lanes) {
  store(box->shared->tallies + index * LANES, lanes);
}

/// Adds up the first `count` tallies. Each work-item takes another, so 16 cost no more than one. They are valid until
/// the next call.
INLINE LOCAL const float* totals(const Box* box, int count) {
  meet();
  SHARE_OUT(i, count) box->shared->totals[i] = sumAt(box->shared->tallies + i * LANES);
  meet();
  return box->shared->totals;
}

/// A box at the end of a movie has fewer than BOX_FRAMES.
INLINE int planeCount(const Box* box) {
  int count = 0;
  while (count < BOX_FRAMES && box->planes[count].shotEnd > count) count = box->planes[count].shotEnd;
  return count;
}

INLINE int voxel(const Box* box, int x, int y, int plane) {
  return y * box->method->rowSize + plane * box->method->pitch + x;
}

INLINE Lanes varianceAt(const Box* box, Lanes level) {
  return 1.0f + box->method->slope * larger(level, each(0.0f));
}

INLINE bool hasStart(const Life* life) {
  return life->start > (float)-FOREVER;
}

INLINE bool hasEnd(const Life* life) {
  return life->end < (float)FOREVER;
}

INLINE bool isFlash(const Life* life) {
  return hasStart(life) && hasEnd(life);
}

/// A flash has two edges and a step one. Only around its edges does a life differ from the background.
INLINE float firstEdge(const Life* life) {
  return hasStart(life) ? life->start : life->end;
}

INLINE float lastEdge(const Life* life) {
  return hasEnd(life) ? life->end : life->start;
}

INLINE float litShare(const Life* life, int plane) {
  return smaller(life->end, (float)(plane + 1)) - larger(life->start, (float)plane);
}

/// The first plane that a life lights, and the one behind its last, within `first` to `end`.
INLINE int firstLit(const Life* life, int first, int end) {
  return wholeWithin(roundedDown(life->start), first, end);
}

INLINE int endLit(const Life* life, int first, int end) {
  return wholeWithin(-roundedDown(-life->end), first, end);
}

/// A plane beside a life's edge in which it is lit.
INLINE int homePlane(const Life* life) {
  const float time = !hasStart(life) ? life->end - 1.0f
                     : !hasEnd(life) ? life->start + 1.0f
                                     : 0.5f * (life->start + life->end);
  return wholeWithin(roundedDown(time), 0, BOX_FRAMES - 1);
}

/// Goes through the lives whose place and edges lie within some bounds, always in the same order.
typedef struct {
  float left, right, top, bottom, from, until;
  int firstColumn, lastColumn, lastRow, firstDepth, lastDepth;
  int column, row, depth, slot, slotsEnd;
} Nearby;

INLINE Nearby livesNear(const Box* box, float x, float y, float reachX, float reachY, float from, float until) {
  const float wander = 2.0f;  // A life stays in the cell of its birth, also when its fit leaves that.
  const float perCell = 1.0f / (float)CELL_SIDE;
  const int across = box->method->cellsAcross - 1;
  const int down = box->method->cellsDown - 1;
  Nearby nearby;
  nearby.left = x - reachX;
  nearby.right = x + reachX;
  nearby.top = y - reachY;
  nearby.bottom = y + reachY;
  nearby.from = from;
  nearby.until = until;
  nearby.firstColumn = wholeWithin((int)((nearby.left - wander) * perCell), 0, across);
  nearby.lastColumn = wholeWithin((int)((nearby.right + wander) * perCell), 0, across);
  nearby.lastRow = wholeWithin((int)((nearby.bottom + wander) * perCell), 0, down);
  nearby.firstDepth = wholeWithin(((int)from - WINDOW) / CELL_FRAMES, 0, CELLS_DEEP - 1);
  nearby.lastDepth = wholeWithin(((int)until + WINDOW) / CELL_FRAMES, 0, CELLS_DEEP - 1);
  nearby.column = nearby.firstColumn;
  nearby.row = wholeWithin((int)((nearby.top - wander) * perCell), 0, down);
  nearby.depth = nearby.firstDepth - 1;
  nearby.slot = -1;
  nearby.slotsEnd = 0;
  return nearby;
}

/// Moves `nearby->slot` to the next one. Returns false if there is none.
INLINE bool nextLife(const Box* box, Nearby* nearby) {
  for (;;) {
    while (++nearby->slot < nearby->slotsEnd) {
      const Life life = box->lives[nearby->slot];
      if (life.x > nearby->left && life.x < nearby->right && life.y > nearby->top && life.y < nearby->bottom &&
          lastEdge(&life) > nearby->from && firstEdge(&life) < nearby->until) {
        return true;
      }
    }
    if (++nearby->depth > nearby->lastDepth) {
      nearby->depth = nearby->firstDepth;
      if (++nearby->column > nearby->lastColumn) {
        nearby->column = nearby->firstColumn;
        if (++nearby->row > nearby->lastRow) return false;
      }
    }
    const int index = (nearby->row * box->method->cellsAcross + nearby->column) * CELLS_DEEP + nearby->depth;
    GLOBAL const Cell* const cell = box->cells + index;
    nearby->slot = index * CELL_SLOTS - 1;
    nearby->slotsEnd =
        index * CELL_SLOTS + (cell->lastEdge > nearby->from && cell->firstEdge < nearby->until ? cell->count : 0);
  }
}

INLINE float overlapInSpace(const Life* a, const Life* b) {
  const float variance = a->widthX * a->widthY + b->widthX * b->widthY;
  const float nearness =
      larger(1.0f - (squared(a->x - b->x) + squared(a->y - b->y)) * reciprocal(16.0f * variance), 0.0f);
  return squared(squared(squared(nearness)));
}

/// How alike two lives are, from 0 to 1: roughly how much of one the other could explain.
INLINE float overlap(const Life* a, const Life* b) {
  const float gap = larger(larger(firstEdge(a) - lastEdge(b), firstEdge(b) - lastEdge(a)), 0.0f);
  const bool areSteps = !isFlash(a) && !isFlash(b);
  return overlapInSpace(a, b) * reciprocal(1.0f + squared(gap * (areSteps ? 0.125f : 0.5f)));
}

/// How far two lives would claim the same light if both moved at once. Flashes that follow each other hardly do.
INLINE float clash(const Life* a, const Life* b) {
  if (!(isFlash(a) && isFlash(b))) return overlap(a, b);
  const float slack = 2.0f;  // A frame at each end, by which the times may still move.
  const float both = larger(smaller(a->end, b->end) - larger(a->start, b->start) + slack, 0.0f);
  return overlapInSpace(a, b) * both * inverseRoot((a->end - a->start + slack) * (b->end - b->start + slack));
}

INLINE Nearby livesOverlapping(const Box* box, const Life* life) {
  const float reach = 2.5f * (life->widthX + box->method->spotWidth);
  const float frames = isFlash(life) ? kFlank + 1.0f : (float)(WINDOW / 2);
  return livesNear(box, life->x, life->y, reach, reach, firstEdge(life) - frames, lastEdge(life) + frames);
}
