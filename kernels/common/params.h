// The parameters of a launch. The host and the kernels both compile this file, so they cannot disagree.
#ifndef FRAMEPEAK_KERNELS_PARAMS_H
#define FRAMEPEAK_KERNELS_PARAMS_H

#define WEIGHTS_SIDE 5    // Every mask is padded with zeros to 5 x 5.
#define SEGMENT_WORDS 32  // compaction.cl explains segments and blocks.
#define SEGMENTS_PER_BLOCK 64
#define TILE_WIDTH 128
#define TILE_HEIGHT 32
#define TILE_PITCH (8 + TILE_WIDTH + 8)  // A row of a tile with its halo.
#define PATCH_ROWS 4                     // A patch is 8 pixels wide; see smooth_once.cl.
#define PATCH_PAIRS 8  // With many more, the frames have left the cache by the time that suspects are examined.
#define REDUCTION_ITEMS 64
#define PREFIX_SUM_ITEMS 256

struct Params {
  int width;
  int height;
  int frameStride;  // In samples: a frame's pixels, rounded up to a multiple of 8.
  int firstSlot;    // Which frame of the buffer the first pair begins with.
  int pairCount;
  int partner;  // How many slots after a frame its partner lies; 0 if nothing is subtracted.

  int maskReach;  // 0, 1 or 2 pixels.
  int weightSum;
  int isGauss3OnIntegers;
  int direction;
  int radius;
  int isSquare;

  int left;  // The region. Right and bottom lie just outside it.
  int top;
  int right;
  int bottom;

  int floorBits;  // These four are as in core/method/maxima/detector.h.
  int isAutomatic;
  float origin;
  int firstBin;

  int blocksPerFrame;
};

#endif
