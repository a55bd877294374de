// The method as a list of stages, each made of tasks that need nothing from each other. The host only says in which
// order the stages run (core/method/molecules/schedule.cpp); a device may do a stage's tasks in any order, or at once.

INLINE int stripsOf(SETTINGS Method* method) {
  return method->cellsAcross;
}

/// `frame` is that of the task's plane.
INLINE void steadyTask(const Batch* batch, int task, GLOBAL const void* frame, int pitch) {
  const int height = batch->method->height;
  const int plane = task / height % BOX_FRAMES;
  const Box box = boxOf(batch, task / height / BOX_FRAMES);
  if (plane < box.planes[plane].shotEnd) steadyRow(&box, frame, pitch, plane, task % height);
}

INLINE void smoothTask(const Batch* batch, int task) {
  const int height = batch->method->height;
  const int plane = task / height % BOX_FRAMES;
  const Box box = boxOf(batch, task / height / BOX_FRAMES);
  if (plane < box.planes[plane].shotEnd) smoothRow(&box, plane, task % height);
}

INLINE void surveyTask(const Batch* batch, int task) {
  const int strips = stripsOf(batch->method);
  const Box box = boxOf(batch, task / strips / batch->method->height);
  surveyRow(&box, task % strips * LANES, task / strips % batch->method->height);
}

INLINE void scoreTask(const Batch* batch, int task, int round) {
  const int strips = stripsOf(batch->method);
  const int bands = (batch->method->height + PEAK_ROWS - 1) / PEAK_ROWS;
  const int band = task / strips % bands;
  const Box box = boxOf(batch, task / strips / bands);
  scoreBand(&box, task % strips * LANES, band, round);
}

INLINE void turnTask(const Batch* batch, int task, int turn, bool maySplit) {
  const int entry = batch->queue[task];
  const Box box = boxOf(batch, entry >> SLOT_BITS);
  takeTurn(&box, entry & ((1 << SLOT_BITS) - 1), turn, maySplit);
}

INLINE void finishTask(const Batch* batch, int task, GLOBAL FinishedLife* results) {
  const int entry = batch->queue[task];
  const Box box = boxOf(batch, entry >> SLOT_BITS);
  const FinishedLife result = finishLife(&box, entry >> SLOT_BITS, entry & ((1 << SLOT_BITS) - 1));
  if (IS_LEADER) results[task] = result;
}

// The tasks below are for single work-items.

INLINE void clearTask(const Batch* batch, int task) {
  const Box box = boxOf(batch, task / cellCount(batch->method));
  clearCell(&box, task % cellCount(batch->method));
}

INLINE void proposeTask(const Batch* batch, int task, int round, int turn) {
  const int index = task / cellCount(batch->method);
  const Box box = boxOf(batch, index);
  propose(batch, &box, index, task % cellCount(batch->method), round, turn);
}

INLINE void settleTask(const Batch* batch, int task, int round, int turn, bool isLast) {
  const int index = task / cellCount(batch->method);
  const Box box = boxOf(batch, index);
  settle(batch, &box, index, task % cellCount(batch->method), round, turn, isLast);
}
