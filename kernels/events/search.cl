// Finds the places where a spot's light may step. core/method/events/candidates.cpp is the same method as plain
// loops, and the sums here are in the same order, so that they have the same bits.
//
// Requires search.h, and the macro SAMPLE. Every kernel has one work-item for each (x, row, plane).

// A fused multiply-add rounds once where other devices round twice.
#pragma OPENCL FP_CONTRACT OFF

typedef struct {
  float gain;
  float offset;
  float x;
  float y;
  float isCut;
} FrameChange;

typedef struct {
  int frame;
  ushort y;
  ushort x;
  ushort span;
  short sign;
} Candidate;

#define X ((int)get_global_id(0))
#define ROW ((int)get_global_id(1))
#define PLANE ((int)get_global_id(2))
#define PLANE_SIZE (p->width * p->rows)
#define PLACE (PLANE * PLANE_SIZE + ROW * p->width + X)
// Whether this work-item lies at least `edge` pixels inside the planes.
#define IS_INSIDE(edge) (X >= (edge) && X < p->width - (edge) && ROW >= (edge) && ROW < p->rows - (edge))

// A Gaussian mask is separable: two passes of 7 weights do the work of 49.
kernel void smoothDown(constant struct EventParams* p, global const SAMPLE* frames, global float* columns) {
  if (!IS_INSIDE(0)) return;
  const int slot = clamp(p->firstFrame + PLANE, p->storeFrame, p->storeEnd - 1) - p->storeFrame;
  global const SAMPLE* column = frames + (size_t)slot * p->frameStride + X;
  const int y = p->top + ROW;
  float sum = p->down[0] * (float)column[y * p->width];
  for (int k = 1; k <= p->reach; ++k) {
    sum += p->down[k] * ((float)column[max(y - k, 0) * p->width] + (float)column[min(y + k, p->height - 1) * p->width]);
  }
  columns[PLACE] = sum;
}

kernel void smoothAcross(constant struct EventParams* p, global const float* columns, global float* smoothed) {
  if (!IS_INSIDE(0)) return;
  global const float* row = columns + PLACE - X;
  float sum = p->across[0] * row[X];
  for (int k = 1; k <= p->reach; ++k) sum += p->across[k] * (row[max(X - k, 0)] + row[min(X + k, p->width - 1)]);
  smoothed[PLACE] = sum;
}

// The step with one frame on each side: their difference, less the change of the whole picture.
kernel void subtract(constant struct EventParams* p, global const FrameChange* changes, global const float* smoothed,
                     global float* steps) {
  if (!IS_INSIDE(0)) return;
  const FrameChange change = changes[PLANE];
  float step = 0;
  if (change.isCut == 0 && IS_INSIDE(1)) {
    global const float* earlier = smoothed + PLACE;
    global const float* later = earlier + PLANE_SIZE;
#define BOTH(i) (earlier[i] + later[i])
    step = (earlier[0] - later[0]) - (change.gain * BOTH(0) + change.offset);
    if (change.x != 0 || change.y != 0) {
      step -= change.x * (BOTH(1) - BOTH(-1)) + change.y * (BOTH(p->width) - BOTH(-p->width));
    }
  }
  steps[PLACE] = step;
}

// Doubles the frames on each side, from `span`: three steps with the weights 1, 2, 1 make one that is twice as long.
kernel void widen(constant struct EventParams* p, int span, global const float* shorter, global float* longer) {
  if (!IS_INSIDE(0)) return;
  const bool isKnown = PLANE >= span && PLANE + span < p->planes;
  global const float* here = shorter + PLACE;
  longer[PLACE] = isKnown ? (here[-span * PLANE_SIZE] + here[span * PLANE_SIZE]) + 2 * here[0] : 0;
}

// Lists the steps that stand out from the noise, and from their neighbours in space and time. They are few, so an
// atomic counter costs little, and the host sorts them.
kernel void listPeaks(constant struct EventParams* p, int level, global const FrameChange* changes,
                      global const float* smoothed, global const float* steps, global int* count,
                      global Candidate* candidates) {
  const int plane = PLANE + FRAMES_BEFORE;
  if (!IS_INSIDE(HALO) || changes[plane].isCut != 0) return;
  const int place = PLACE + FRAMES_BEFORE * PLANE_SIZE;
  const float light = (smoothed[place] + smoothed[place + PLANE_SIZE]) - p->darkest;
  const float step = steps[place];
  if (!(step * step > p->thresholds[level] * (1 + p->slope * (light > 0 ? light : 0)))) return;
  if (p->direction == (step > 0 ? 1 : 0)) return;  // 0 asks for falling light only, and 1 for rising.

  const float sign = step > 0 ? 1 : -1;
  const int neighbours[5] = {PLANE_SIZE, p->width + 1, p->width, p->width - 1, 1};
  for (int k = level == 0 ? 1 : 0; k < 5; ++k) {  // The shortest span need not peak in time.
    if (sign * steps[place - neighbours[k]] >= sign * step || sign * steps[place + neighbours[k]] > sign * step) return;
  }
  const int index = atomic_inc(count);
  const Candidate found = {p->firstFrame + plane, p->top + ROW, X, 1 << level, step > 0 ? 1 : -1};
  if (index < p->capacity) candidates[index] = found;
}
