// What one search for candidates is asked to do. The host and the kernels both compile this file.
#ifndef FRAMEPEAK_KERNELS_EVENTS_SEARCH_H
#define FRAMEPEAK_KERNELS_EVENTS_SEARCH_H

#define FRAMES_BEFORE 4  // The planes begin this many frames before the first one that is searched.
#define HALO 2           // And they have this many more rows above and below.

struct EventParams {
  int width;
  int height;
  int frameStride;  // In samples.
  int top;          // The row of the picture at which the planes begin.
  int rows;
  int firstFrame;  // The frame at which they begin. It may lie before the movie.
  int planes;
  int storeFrame;  // The frame in the store's first slot.
  int storeEnd;    // The frame after that in its last.
  int capacity;    // Of the list of candidates.

  int reach;  // These are as in core/method/events/candidates.h.
  int direction;
  float down[12];
  float across[12];
  float thresholds[3];
  float darkest;
  float slope;
};

#endif
