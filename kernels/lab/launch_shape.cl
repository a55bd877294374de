// Follows a student's file, and tells the host how that file wants to be launched. Asking the compiler, and not
// searching the text, gets comments, #if and arithmetic right. A group of 0 by 0 is one that the file does not state.

#if !defined(GROUP_WIDTH) && !defined(GROUP_HEIGHT)
#define GROUP_WIDTH 0
#define GROUP_HEIGHT 0
#elif !defined(GROUP_WIDTH)
#define GROUP_WIDTH 1
#elif !defined(GROUP_HEIGHT)
#define GROUP_HEIGHT 1
#endif
#ifndef PIXELS_PER_ITEM
#define PIXELS_PER_ITEM 1
#endif
#ifndef ROWS_PER_ITEM
#define ROWS_PER_ITEM 1
#endif
#ifndef FRAMES_PER_ITEM
#define FRAMES_PER_ITEM 1
#endif

kernel void framepeakLaunchShape(global int* framepeakShape) {
  framepeakShape[0] = GROUP_WIDTH;
  framepeakShape[1] = GROUP_HEIGHT;
  framepeakShape[2] = PIXELS_PER_ITEM;
  framepeakShape[3] = ROWS_PER_ITEM;
  framepeakShape[4] = FRAMES_PER_ITEM;
}
