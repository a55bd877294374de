// Keeping the cells. Each function is one task for a single work-item, which changes its own cell and no other.

INLINE int cellCount(SETTINGS Method* method) {
  return method->cellsAcross * method->cellsDown * CELLS_DEEP;
}

INLINE void clearCell(const Box* box, int cell) {
  const Cell empty = {0, 0.0f, 0.0f, -2, -1};
  box->cells[cell] = empty;
  if (cell >= CELLS_DEEP) return;
  for (int i = cell * CELL_FRAMES * FILTERS; i < (cell + 1) * CELL_FRAMES * FILTERS; ++i) {
    box->filters[i] = filterAt(box, i % FILTERS, i / FILTERS);
  }
}

/// Appends `life` to what `state` counts of a cell, if there is room. Returns its slot, or -1.
INLINE int file(const Box* box, int cell, Cell* state, const Life* life) {
  if (life->light == 0.0f || state->count == CELL_SLOTS) return -1;
  state->firstEdge = state->count == 0 ? firstEdge(life) : smaller(state->firstEdge, firstEdge(life));
  state->lastEdge = state->count == 0 ? lastEdge(life) : larger(state->lastEdge, lastEdge(life));
  const int slot = cell * CELL_SLOTS + state->count++;
  box->lives[slot] = *life;
  box->marks[slot].isRestless = 0;
  return slot;
}

/// Makes a slot ready for `turn`, and queues it if it is to take that turn.
INLINE void prepareSlot(const Batch* batch, const Box* box, int boxIndex, int slot, int turn, int waited) {
  if (slot < 0) return;
  box->marks[slot].bids[turn % 2] = 0;
  box->marks[slot].waited = waited;
  if (waited > 0) batch->queue[countUp(batch->queued + turn)] = boxIndex << SLOT_BITS | slot;
}

/// Whether the peak at `x`, `band`, `moment` is the highest within a spot's reach and its filter's length.
INLINE bool isSummit(const Box* box, int x, int band, int moment) {
  SETTINGS Method* const method = box->method;
  const float peak = *peaksAt(box, x, band, moment);
  if ((x > 0 && *peaksAt(box, x - 1, band, moment) >= peak) ||
      (x + 1 < method->width && *peaksAt(box, x + 1, band, moment) > peak))
    return false;
  const int tag = (int)(bitsOf(peak) & 255u);
  const int y = band * PEAK_ROWS + (tag >> 1 & 3);
  const int plane = moment * PEAK_FRAMES + (tag & 1);
  const int reach = wholeWithin((int)(1.5f * method->spotWidth + 0.5f), 1, PEAK_ROWS);
  const int frames = tag >> 4 < FLASH_FILTERS ? filterLength(tag >> 4) / 2 + 1 : filterLength(tag >> 4) + 1;
  const int lastMoment = wholeWithin(plane + frames, 0, box->planes[plane].shotEnd - 1) / PEAK_FRAMES;
  for (int b = wholeWithin(y - reach, 0, y) / PEAK_ROWS; b <= wholeWithin(y + reach, 0, method->height - 1) / PEAK_ROWS;
       ++b) {
    for (int m = wholeWithin(plane - frames, 0, plane) / PEAK_FRAMES; m <= lastMoment; ++m) {
      for (int i = wholeWithin(x - reach, 0, x); i <= wholeWithin(x + reach, 0, method->width - 1); ++i) {
        const float other = *peaksAt(box, i, b, m);
        if (other <= peak) continue;
        const int rows = b * PEAK_ROWS + (int)(bitsOf(other) >> 1 & 3u) - y;
        const int planes = m * PEAK_FRAMES + (int)(bitsOf(other) & 1u) - plane;
        if (rows * rows <= reach * reach && planes * planes <= frames * frames) return false;
      }
    }
  }
  return true;
}

INLINE Life proposalAt(const Box* box, int x, int band, int moment) {
  const float peak = *peaksAt(box, x, band, moment);
  const int tag = (int)(bitsOf(peak) & 255u);
  const int y = band * PEAK_ROWS + (tag >> 1 & 3);
  const int plane = moment * PEAK_FRAMES + (tag & 1);
  const Filter span = box->filters[plane * FILTERS + (tag >> 4)];
  const float width = box->method->spotWidth;
  Life life = {(float)x, (float)y, width, width, 1.0f, (float)span.first, (float)span.end, 0.0f};
  if (tag >> 4 >= FLASH_FILTERS) {
    life.start = tag & 8 ? (float)span.end : (float)-FOREVER;
    life.end = tag & 8 ? (float)FOREVER : (float)span.end;
  }
  const float variance =
      box->method->smoothVariance * (1.0f + box->method->slope * larger(box->smooth[voxel(box, x, y, plane)], 0.0f));
  life.light = root(peak * variance * reciprocal((float)(span.end - span.first))) * reciprocal(heightOf(box, &life));
  return life;
}

/// Files a proposal for each summit in a cell.
INLINE void propose(const Batch* batch, const Box* box, int boxIndex, int cell, int round, int turn) {
  SETTINGS Method* const method = box->method;
  const int column = cell / CELLS_DEEP % method->cellsAcross;
  const int row = cell / CELLS_DEEP / method->cellsAcross;
  if (!isStirred(box, cell, round) || box->planes[cell % CELLS_DEEP * CELL_FRAMES].shotEnd == 0) return;
  Cell state = box->cells[cell];
  const int firstMoment = cell % CELLS_DEEP * CELL_FRAMES / PEAK_FRAMES;
  const int endX = wholeWithin((column + 1) * CELL_SIDE, 0, method->width);
  for (int band = row * CELL_SIDE / PEAK_ROWS; band * PEAK_ROWS < wholeWithin((row + 1) * CELL_SIDE, 0, method->height);
       ++band) {
    for (int moment = firstMoment; moment < firstMoment + CELL_FRAMES / PEAK_FRAMES; ++moment) {
      for (int x = column * CELL_SIDE; x < endX; ++x) {
        if (*peaksAt(box, x, band, moment) <= kPrice || !isSummit(box, x, band, moment)) continue;
        const Life life = proposalAt(box, x, band, moment);
        prepareSlot(batch, box, boxIndex, file(box, cell, &state, &life), turn, 1);
      }
    }
  }
  box->cells[cell] = state;
}

/// The move that won `slot` in this turn, or -1. A move wins if its bid is the highest on each life that it replaces.
INLINE int winnerOf(const Box* box, int slot, int turn) {
  const unsigned int bid = box->marks[slot].bids[turn % 2];
  if (bid == 0) return -1;
  const int mover = (int)(bid & ((1u << SLOT_BITS) - 1));
  const int partner = box->moves[mover].partner;
  const bool holdsAll =
      box->marks[mover].bids[turn % 2] == bid && (partner < 0 || box->marks[partner].bids[turn % 2] == bid);
  return holdsAll && (slot == mover || slot == partner) ? mover : -1;
}

/// Has the next round search again around a life that changed.
INLINE void stir(const Box* box, const Life* life, int round) {
  const int reach = (int)(3.0f * box->method->spotWidth);
  const int frames = isFlash(life) ? (int)kFlank : WINDOW / 4;
  const int first = wholeWithin((int)firstEdge(life) - frames, 0, BOX_FRAMES - 1) / CELL_FRAMES;
  const int last = wholeWithin((int)lastEdge(life) + frames, 0, BOX_FRAMES - 1) / CELL_FRAMES;
  const int left = wholeWithin((int)life->x - reach, 0, box->method->width - 1) / CELL_SIDE;
  const int right = wholeWithin((int)life->x + reach, 0, box->method->width - 1) / CELL_SIDE;
  const int top = wholeWithin((int)life->y - reach, 0, box->method->height - 1) / CELL_SIDE;
  const int bottom = wholeWithin((int)life->y + reach, 0, box->method->height - 1) / CELL_SIDE;
  for (int row = top; row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) {
      const int cell = (row * box->method->cellsAcross + column) * CELLS_DEEP;
      for (int depth = first; depth <= last; ++depth) raiseTo(&box->cells[cell + depth].stirredIn, round);
    }
  }
}

/// Carries out the moves that won, and queues the lives that have reason to take the next turn: after the last, all.
INLINE void settle(const Batch* batch, const Box* box, int boxIndex, int cell, int round, int turn, bool isLast) {
  const int first = cell * CELL_SLOTS;
  const int end = first + box->cells[cell].count;
  // The bids of the turn before are still to be wiped.
  if (end == first || (box->cells[cell].touchedIn < turn - 1 && !isLast)) return;
  Cell state = {0, 0.0f, 0.0f, 0, 0};
  // A second pass files the new halves of splits behind all others, so that no slot is written before it has been read.
  for (int pass = 0; pass < 2; ++pass) {
    for (int slot = first; slot < end; ++slot) {
      const int mover = winnerOf(box, slot, turn);
      if (pass == 1 && (mover != slot || box->moves[slot].partner >= 0)) continue;
      Life life = box->lives[slot];
      if (pass == 0 && mover >= 0 && box->moves[mover].gain > kLargeGain) stir(box, &life, round);
      if (mover >= 0) life = *(pass == 0 && mover == slot ? &box->moves[slot].own : &box->moves[mover].other);
      if (isLast && life.worth == 0.0f) life.light = 0.0f;
      const int why = pass == 0 ? (int)box->marks[slot].isRestless : (int)WOKEN;
      const int waited = why == WAITS ? box->marks[slot].waited : 0;
      prepareSlot(batch, box, boxIndex, file(box, cell, &state, &life), turn + 1,
                  why != 0 || isLast || life.worth == 0.0f ? waited + 1 : 0);
    }
  }
  // Not the whole cell, since others may be stirring it.
  box->cells[cell].count = state.count;
  box->cells[cell].firstEdge = state.firstEdge;
  box->cells[cell].lastEdge = state.lastEdge;
}
