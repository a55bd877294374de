// What the host and the kernels both know. It is written in what C++ and OpenCL C have in common.
//
// A movie is cut into boxes, each a tile of the picture through BOX_FRAMES frames, and each is explained by itself.
// Within a box, a pixel's centre is a whole number, and plane k is exposed from time k to k + 1.

enum {
  LANES = 16,        // The columns of a patch, and the work-items of a group.
  WINDOW = 32,       // The most frames that one fit looks at.
  BOX_FRAMES = 160,  // Of which WINDOW / 2 at each end are only there to be looked at.
  CELL_SIDE = 16,    // Lives are filed in cells, so that neighbours are quick to find.
  CELL_FRAMES = 8,
  CELLS_DEEP = BOX_FRAMES / CELL_FRAMES,
  CELL_SLOTS = 98,  // Not a round number, or all cells would want the same place in a processor's cache.
  SLOT_BITS = 20,   // Enough for the slots of the largest box.
  PEAK_ROWS = 4,    // The search keeps the best peak of this many rows and frames in each column.
  PEAK_FRAMES = 2,
  SMOOTH_REACH = 7,
  MOST_SIDE = 288,                                        // Of a tile.
  SCRATCH_FLOATS = PEAK_ROWS * (BOX_FRAMES + 1) * LANES,  // What a group needs for itself in global memory.
  FLASH_FILTERS = 4,
  FILTERS = FLASH_FILTERS + 2,
  FILTER_REACH = 12,  // In planes.
  WOKEN = 1,
  WAITS = 2,
  FOREVER = 1000,  // The start or end of a life that is lit for longer than a fit looks.
};

enum { UINT8_SAMPLES, UINT16_SAMPLES, INT16_SAMPLES, FLOAT_SAMPLES };

#define SPOILT 1e15f  // Stands for a pixel that shows nothing of the sample.

/// One spell of one molecule's light.
typedef struct {
  float x, y;
  float widthX, widthY;
  float light;       // Of a whole lit frame. 0 means no life.
  float start, end;  // Either may lie FOREVER away.
  float worth;       // The square of its z. It is 0 in a proposal, which is no part of the model yet.
} Life;

/// What a life would like to become. `other` replaces the life in slot `partner`, or is a new one if that is -1.
typedef struct {
  Life own, other;
  int partner;
  float gain;
} Move;

typedef struct {
  unsigned int bids[2];     // The highest bid on this slot, in even and in odd turns.
  unsigned int isRestless;  // Something changed near it in this turn.
  int waited;               // For how many turns it has wanted to move, or 0 if it is at rest.
} Marks;

/// The lives of a cell lie in its first `count` slots, and switch between its two times.
typedef struct {
  int count;
  float firstEdge, lastEdge;
  int touchedIn;  // The last turn in which one of them waited, or was bid on or woken.
  int stirredIn;  // The last round in which the model changed in or near it.
} Cell;

/// At one plane, a filter compares the planes from `first` to `end` with the others from `before` to `after`.
typedef struct {
  int before, first, end, after;
  float inner, whole;  // The weights of the two spans' sums, which leave the variance of noise as it is.
} Filter;

/// How one frame becomes a plane of a box: `gain * frame(x + shiftX, y + shiftY) + offset`.
typedef struct {
  float gain, offset, shiftX, shiftY;
  int left, top, right, bottom;  // Pixels outside are filling.
  int shotFirst, shotEnd;        // Planes can be compared only within a shot, which a blank or a jump ends.
} Plane;

/// What is the same for all boxes of a movie. Light is scaled so that the darkest pixels have level 0 and variance 1.
typedef struct {
  int width, height;
  // A volume holds row 0 of every plane, then row 1, and so on, which keeps a patch within a few pages of memory.
  int pitch;    // From plane to plane. Each row has LANES spare columns on both sides.
  int rowSize;  // From row to row.
  int cellsAcross, cellsDown;

  int peaksAt, noiseAt, filtersAt, cellsAt, livesAt, marksAt, movesAt, booksSize;  // In a box's books, in words.
  int sampleType;
  float ceiling;     // A raw sample this high is saturated.
  float saturated;   // The level that stands for it.
  float slope;       // The variance that each unit of light adds.
  float spotWidth;   // The usual one.
  float sizeSpread;  // How much molecules differ in width, as a share of it.
  float ovalSpread;
  float halo;         // The share of a spot's light that lies in its halo.
  float usualHeight;  // Of a molecule in the smoothed volume.
  float wobble;       // By what share of itself a molecule's light changes from frame to frame, or seems to.
  int isCalibrating;  // Only then are a life's wobble and halo measured.

  float smoothWidth;
  int smoothReach;
  float taps[SMOOTH_REACH + 1];
  float smoothVariance;  // Of smoothed noise of variance 1.
} Method;

/// A life as the host gets it.
typedef struct {
  Life life;
  int box;
  float uncertainty;
  float background, backgroundVariance;
  float sizeError;  // As a share of the width.
  float haloStep;   // By how much this life would like Method::halo to grow.
  float misfit;     // The share of its worth that its picture leaves unexplained, beyond the noise.
  float wobble;     // The square of Method::wobble, as this life shows it.
  float crowding;   // How much the closest other life overlaps it, from 0 to 1.
  float litSince;   // The start, or that of an earlier life which this one continues.
  float litUntil;
} FinishedLife;
