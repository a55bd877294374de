// Fitting one life to a scene: its place and widths from its picture, then its times and its light from its trace.
//
// The scene may also hold one other life. That is taken out of the picture and the trace, not out of every pixel, so
// the two can be fitted in turn at little cost.

/// A life as a scene shows it.
typedef struct {
  Life life;
  Spot spot;
  Series lit;  // The contrast of its lit frames.
} Fit;

INLINE Fit fitOf(const Scene* scene, const Life* life, int place) {
  const Fit fit = {*life, placeSpot(scene, life, place), contrast(scene, litSeries(scene, life))};
  return fit;
}

/// What the picture of a life says, beside the step that it asks for.
typedef struct {
  float value;  // Before the step: by how much it lowered the chi-squared, less the cost of its oddness.
  float varianceX, varianceY, varianceOfSize;
  float slant;  // Positive if the light that is left over runs from the top left to the bottom right.
} Doubts;

/// How a life's widths differ from the usual one, in size and in shape, as shares.
typedef struct {
  float size, oval;
} Oddness;

INLINE Oddness oddnessOf(const Box* box, const Life* life) {
  const float usual = box->method->spotWidth;
  const float alongX = (life->widthX - usual) * reciprocal(life->widthX + usual);
  const float alongY = (life->widthY - usual) * reciprocal(life->widthY + usual);
  const Oddness oddness = {alongX + alongY, alongX - alongY};
  return oddness;
}

/// Student's t as a prior: most spots are alike, but a clear one may be as odd as it is.
INLINE float priorCost(float oddness, float spread) {
  return (kSizeFreedom + 1.0f) * logarithm(1.0f + squared(oddness) * reciprocal(kSizeFreedom * squared(spread)));
}

INLINE float priorStiffness(float oddness, float spread) {
  return (kSizeFreedom + 1.0f) * reciprocal(kSizeFreedom * squared(spread) + squared(oddness));
}

INLINE float costOf(const Box* box, Oddness oddness) {
  return priorCost(oddness.size, box->method->sizeSpread) + priorCost(oddness.oval, box->method->ovalSpread);
}

INLINE float oddnessCost(const Box* box, const Life* life) {
  return costOf(box, oddnessOf(box, life));
}

/// Makes the shared picture the lit frames minus the dark ones. Returns what a pixel's weight is worth in it.
INLINE float formPicture(const Scene* scene, const Fit* fit, const Fit* other) {
  LOCAL Shared* const shared = scene->box->shared;
  tally(scene->box, 0, product(scene, fit->lit, fit->lit));
  tally(scene->box, 1, product(scene, fit->lit, other->lit));
  LOCAL const float* const sums = totals(scene->box, 2);
  const float frames = sums[0] + 1e-9f;
  const float ofOther = -other->life.light * sums[1] * reciprocal(frames);
  const Series weighted = {scene->trust.early * fit->lit.early, scene->trust.late * fit->lit.late};
  shareSeries(shared->series[0], scaled(reciprocal(frames), weighted));
  // Two rows at a time, so that no addition waits for the one before. The last may be done twice.
  for (int row = 0; row < scene->rows; row += 2) {
    const int next = row + 1 < scene->rows ? row + 1 : row;
    Lanes sum = ofOther * spotRow(scene, other->spot, row);
    Lanes nextSum = ofOther * spotRow(scene, other->spot, next);
    for (int frame = 0; frame < scene->frames; ++frame) {
      sum = sum + shared->series[0][frame] * load(sceneRow(scene, frame, row));
      nextSum = nextSum + shared->series[0][frame] * load(sceneRow(scene, frame, next));
    }
    store(shared->picture + row * LANES, sum);
    store(shared->picture + next * LANES, nextSum);
  }
  return frames;
}

/// For each unknown: the picture's pull on it, and the grip that the pixels have on it.
enum { PULL_LIGHT, PULL_X, PULL_Y, PULL_SIZE, PULL_OVAL, SLANT };
enum { GRIP_LIGHT = SLANT + 1, GRIP_X, GRIP_Y, GRIP_SIZE, GRIP_OVAL, GRIP_LIGHT_AND_SIZE, FORCES };

INLINE LOCAL const float* forcesOn(const Scene* scene, const Fit* fit) {
  LOCAL Shared* const shared = scene->box->shared;
  const Life* const life = &fit->life;
  const float perY = reciprocal(life->widthY);
  const float haloSteepness = reciprocal(squared(kHaloWidth));
  const Lanes x = (LANE_NUMBERS + ((float)scene->left - life->x)) * reciprocal(life->widthX);
  Lanes sums[FORCES];
  UNROLLED for (int i = 0; i < FORCES; ++i) sums[i] = each(0.0f);
  for (int row = 0; row < scene->rows; ++row) {
    const float y = ((float)(scene->top + row) - life->y) * perY;
    const Lanes core = coreRow(scene, fit->spot, row);
    const Lanes shape = spotRow(scene, fit->spot, row);
    const Lanes steep = core + haloSteepness * (shape - core);
    const Lanes weight = load(shared->weights + row * LANES);
    const Lanes left = weight * (load(shared->picture + row * LANES) - life->light * shape);
    const Lanes byX = steep * x;
    const Lanes byY = steep * y;
    const Lanes bySize = byX * x + byY * y - 2.0f * shape;
    const Lanes byOval = byX * x - byY * y;
    sums[PULL_LIGHT] = sums[PULL_LIGHT] + left * shape;
    sums[PULL_X] = sums[PULL_X] + left * byX;
    sums[PULL_Y] = sums[PULL_Y] + left * byY;
    sums[PULL_SIZE] = sums[PULL_SIZE] + left * bySize;
    sums[PULL_OVAL] = sums[PULL_OVAL] + left * byOval;
    sums[SLANT] = sums[SLANT] + left * byX * y;
    sums[GRIP_LIGHT] = sums[GRIP_LIGHT] + weight * shape * shape;
    sums[GRIP_X] = sums[GRIP_X] + weight * byX * byX;
    sums[GRIP_Y] = sums[GRIP_Y] + weight * byY * byY;
    sums[GRIP_SIZE] = sums[GRIP_SIZE] + weight * bySize * bySize;
    sums[GRIP_OVAL] = sums[GRIP_OVAL] + weight * byOval * byOval;
    sums[GRIP_LIGHT_AND_SIZE] = sums[GRIP_LIGHT_AND_SIZE] + weight * shape * bySize;
  }
  UNROLLED for (int i = 0; i < FORCES; ++i) tally(scene->box, i, sums[i]);
  return totals(scene->box, FORCES);
}

/// One step of Gauss and Newton. A spot is symmetric, so x, y and its shape each step alone, and only its size and
/// its light together.
INLINE Doubts fitSpot(const Scene* scene, Fit* fit, const Fit* other) {
  const Box* const box = scene->box;
  Life* const life = &fit->life;
  const float frames = formPicture(scene, fit, other);
  LOCAL const float* const sums = forcesOn(scene, fit);

  const float perGripLight = reciprocal(sums[GRIP_LIGHT] + 1e-15f);
  const float moreLight = sums[PULL_LIGHT] * perGripLight;
  const float light = life->light + larger(moreLight, 0.0f);
  const float pull = frames * light;
  const float grip = pull * light;
  const Oddness oddness = oddnessOf(box, life);
  const float sizeStiffness = priorStiffness(oddness.size, box->method->sizeSpread);
  const float ovalStiffness = priorStiffness(oddness.oval, box->method->ovalSpread);
  const float both = sums[GRIP_LIGHT_AND_SIZE];
  const float sizeGrip = grip * larger(sums[GRIP_SIZE] - perGripLight * both * both, 0.0f) + 1e-6f;
  const float perGripX = reciprocal(grip * sums[GRIP_X] + 1e-6f);
  const float perGripY = reciprocal(grip * sums[GRIP_Y] + 1e-6f);
  const float size = (pull * (sums[PULL_SIZE] - both * moreLight) - sizeStiffness * oddness.size) *
                     reciprocal(sizeGrip + sizeStiffness);
  const float oval =
      (pull * sums[PULL_OVAL] - ovalStiffness * oddness.oval) * reciprocal(grip * sums[GRIP_OVAL] + ovalStiffness);
  const Doubts doubts = {
      frames * life->light * (2.0f * sums[PULL_LIGHT] + life->light * sums[GRIP_LIGHT]) - costOf(box, oddness),
      squared(life->widthX) * perGripX, squared(life->widthY) * perGripY, reciprocal(sizeGrip), sums[SLANT]};

  // The spot is a straight line in its unknowns only for a part of its width.
  life->x = within(life->x + life->widthX * within(pull * sums[PULL_X] * perGripX, -0.8f, 0.8f),
                   (float)scene->left - 1.0f, (float)(scene->left + LANES));
  life->y = within(life->y + life->widthY * within(pull * sums[PULL_Y] * perGripY, -0.8f, 0.8f),
                   (float)scene->top - 1.0f, (float)(scene->top + scene->rows));
  life->widthX = within(life->widthX * within(1.0f + size + oval, 0.65f, 1.45f), kLeastWidth, kMostWidth);
  life->widthY = within(life->widthY * within(1.0f + size - oval, 0.65f, 1.45f), kLeastWidth, kMostWidth);
  fit->spot = placeSpot(scene, life, fit->spot.place);
  return doubts;
}

/// The light of a life's spot in each frame, background included, and one over its variance in a frame of trust 1.
typedef struct {
  Series light;
  float precision;
  float perLevel;  // The light that an even level of 1 adds to it,
  float ofOther;   // and that the other life added in a lit frame.
} Trace;

INLINE Trace traceOf(const Scene* scene, const Fit* fit, const Fit* other) {
  LOCAL Shared* const shared = scene->box->shared;
  Lanes own = each(0.0f), even = own, both = own;
  for (int row = 0; row < scene->rows; ++row) {
    const Lanes shape = spotRow(scene, fit->spot, row);
    const Lanes weighted = load(shared->weights + row * LANES) * shape;
    store(shared->picture + row * LANES, weighted);
    own = own + weighted * shape;
    even = even + weighted;
    both = both + weighted * spotRow(scene, other->spot, row);
  }
  tally(scene->box, 0, own);
  tally(scene->box, 1, even);
  tally(scene->box, 2, both);
  LOCAL const float* const sums = totals(scene->box, 3);
  Trace trace;
  trace.precision = sums[0] + 1e-15f;
  const float perPrecision = reciprocal(trace.precision);
  trace.perLevel = perPrecision * sums[1];
  trace.ofOther = perPrecision * sums[2] * other->life.light;
  trace.light = plus(projected(scene, perPrecision), -trace.ofOther, litSeries(scene, &other->life));
  return trace;
}

/// Finds the run of lit frames that best explains `shares`, the trace in units of the life's light. The run has a
/// whole frame at least, may have a part of one at each end, and touches the old one. It takes one pass, since the
/// best run that ends at a frame is either new or the best one so far made longer.
INLINE void chooseTimes(const Scene* scene, Life* life, Series shares) {
  LOCAL Shared* const shared = scene->box->shared;
  shareSeries(shared->series[0], shares);
  shareSeries(shared->series[1], scene->trust);
  const int oldFirst = firstLit(life, scene->first, scene->first + scene->frames) - scene->first;
  const int oldEnd = endLit(life, scene->first, scene->first + scene->frames) - scene->first;
  float best = -SPOILT, start = 0.0f, end = 0.0f;
  float run = -SPOILT, runStart = 0.0f;
  float partBefore = 0.0f, gainBefore = 0.0f;
  for (int frame = 0; frame <= scene->frames; ++frame) {
    const float lit = frame < scene->frames ? shared->series[0][frame] : 0.0f;
    const float trust = frame < scene->frames ? shared->series[1][frame] : 0.0f;
    const float part = within(lit, 0.0f, 1.0f);
    const float gainOfPart = trust * part * (2.0f * lit - part);
    if (frame >= oldFirst && run + gainOfPart > best) {
      best = run + gainOfPart;
      start = runStart;
      end = (float)frame + part;
    }
    if (frame <= oldEnd && gainBefore > run) {
      run = gainBefore;
      runStart = (float)frame - partBefore;
    }
    run += trust * (2.0f * lit - 1.0f);
    partBefore = part;
    gainBefore = gainOfPart;
  }
  // A run that reaches the window's end goes on beyond it: to the edge that is known there, or for ever.
  const float first = (float)scene->first;
  const float last = (float)(scene->first + scene->frames);
  life->start = start >= 0.5f ? first + start : life->start < first ? life->start : (float)-FOREVER;
  life->end = first + end <= last - 0.5f ? first + end : life->end > last ? life->end : (float)FOREVER;
  if (!hasStart(life) && !hasEnd(life)) life->light = 0.0f;
}

/// Fits the times and the light to the trace. Returns the life's value; its light becomes 0 if there is none.
INLINE float fitTimes(const Scene* scene, Fit* fit, const Trace* trace) {
  Life* const life = &fit->life;
  const Series seen = contrast(scene, trace->light);
  for (int step = 0; life->light > 0.0f; ++step) {
    const Series lit = litSeries(scene, life);
    fit->lit = contrast(scene, lit);
    tally(scene->box, 0, product(scene, fit->lit, fit->lit));
    tally(scene->box, 1, product(scene, fit->lit, seen));
    tally(scene->box, 2, product(scene, lit, lit));
    tally(scene->box, 3, product(scene, lit, trace->light));
    LOCAL const float* const sums = totals(scene->box, 4);
    const float frames = sums[0] + 1e-9f;
    const float best = sums[1] * reciprocal(frames);
    // Lives could cancel against a level that sinks, and grow without end. But no life has more light than is there.
    const float there = sums[3] * reciprocal(sums[2] + 1e-9f) - scene->lowestLevel * trace->perLevel;
    const float light = smaller(best, there);

    life->worth = trace->precision * frames * light * (2.0f * best - light);
    life->light = light > 0.0f && life->worth > 1.0f && frames > 0.01f ? light : 0.0f;
    if (life->light == 0.0f) break;
    if (step == 1) return life->worth - oddnessCost(scene->box, life);
    chooseTimes(scene, life, plus(plus(lit, -1.0f, fit->lit), reciprocal(light), seen));
  }
  return 0.0f;
}

/// What one more fit made of a life.
typedef struct {
  Doubts doubts;
  float value;  // Beside the other life.
  float alone;  // Its value if the other were not there.
} Refit;

INLINE Refit refit(const Scene* scene, Fit* fit, const Fit* other) {
  Refit result;
  result.doubts = fitSpot(scene, fit, other);
  const Trace trace = traceOf(scene, fit, other);
  result.value = fitTimes(scene, fit, &trace);
  result.alone =
      result.value + 2.0f * fit->life.light * trace.precision * trace.ofOther * inner(scene, fit->lit, other->lit);
  return result;
}
