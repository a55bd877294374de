// Fitting one life to a scene: its place and widths from its picture, then its times and its light from its trace.

/// What the picture of a life says, beside the step that it asks for.
typedef struct {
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

INLINE float oddnessCost(const Box* box, const Life* life) {
  const Oddness oddness = oddnessOf(box, life);
  return priorCost(oddness.size, box->method->sizeSpread) + priorCost(oddness.oval, box->method->ovalSpread);
}

/// Makes the shared picture the lit frames minus the dark ones. Returns what a pixel's weight is worth in it.
INLINE float formPicture(const Scene* scene, const Life* life) {
  LOCAL Shared* const shared = scene->box->shared;
  const Series lit = contrast(scene, litSeries(scene, life));
  const float frames = inner(scene, lit, lit) + 1e-9f;
  const Series weighted = {scene->trust.early * lit.early, scene->trust.late * lit.late};
  shareSeries(shared->series[0], scaled(reciprocal(frames), weighted));
  // Two rows at a time, so that a processor need not wait for each addition. The last may be done twice.
  for (int row = 0; row < scene->rows; row += 2) {
    const int next = row + 1 < scene->rows ? row + 1 : row;
    Lanes sum = each(0.0f);
    Lanes nextSum = each(0.0f);
    for (int frame = 0; frame < scene->frames; ++frame) {
      sum = sum + shared->series[0][frame] * load(sceneRow(scene, frame, row));
      nextSum = nextSum + shared->series[0][frame] * load(sceneRow(scene, frame, next));
    }
    store(shared->picture + row * LANES, sum);
    store(shared->picture + next * LANES, nextSum);
  }
  return frames;
}

/// One step of Gauss and Newton. A spot is symmetric, so x, y and its shape each step alone, and only its size and
/// its light together.
ONE_COPY Doubts fitSpot(const Scene* scene, Life* life) {
  const Box* const box = scene->box;
  LOCAL Shared* const shared = box->shared;
  const float frames = formPicture(scene, life);
  const Spot spot = placeSpot(scene, life);
  const float perY = reciprocal(life->widthY);
  const float haloSteepness = reciprocal(squared(kHaloWidth));
  const Lanes x = (LANE_NUMBERS + ((float)scene->left - life->x)) * reciprocal(life->widthX);

  // For each unknown: its `pull` on the spot, and the `grip` that the pixels have on it.
  Lanes pullLight = each(0.0f), pullX = pullLight, pullY = pullLight, pullSize = pullLight, pullOval = pullLight;
  Lanes gripLight = pullLight, gripX = pullLight, gripY = pullLight, gripSize = pullLight, gripOval = pullLight;
  Lanes gripBoth = pullLight, slant = pullLight;
  for (int row = 0; row < scene->rows; ++row) {
    const float y = ((float)(scene->top + row) - life->y) * perY;
    const Lanes core = shared->down[row] * spot.core;
    const Lanes shape = spotRow(scene, spot, row);
    const Lanes steep = core + haloSteepness * (shape - core);
    const Lanes weight = load(shared->weights + row * LANES);
    const Lanes left = weight * (load(shared->picture + row * LANES) - life->light * shape);
    const Lanes byX = steep * x;
    const Lanes byY = steep * y;
    const Lanes bySize = byX * x + byY * y - 2.0f * shape;
    const Lanes byOval = byX * x - byY * y;
    pullLight = pullLight + left * shape;
    pullX = pullX + left * byX;
    pullY = pullY + left * byY;
    pullSize = pullSize + left * bySize;
    pullOval = pullOval + left * byOval;
    slant = slant + left * byX * y;
    gripLight = gripLight + weight * shape * shape;
    gripBoth = gripBoth + weight * shape * bySize;
    gripX = gripX + weight * byX * byX;
    gripY = gripY + weight * byY * byY;
    gripSize = gripSize + weight * bySize * bySize;
    gripOval = gripOval + weight * byOval * byOval;
  }

  const float perGripLight = reciprocal(total(box, gripLight) + 1e-15f);
  const float moreLight = total(box, pullLight) * perGripLight;
  const float light = life->light + larger(moreLight, 0.0f);
  const float pull = frames * light;
  const float grip = pull * light;
  const Oddness oddness = oddnessOf(box, life);
  const float sizeStiffness = priorStiffness(oddness.size, box->method->sizeSpread);
  const float ovalStiffness = priorStiffness(oddness.oval, box->method->ovalSpread);
  const float both = total(box, gripBoth);
  const float sizeGrip = grip * larger(total(box, gripSize) - perGripLight * both * both, 0.0f) + 1e-6f;
  const float perGripX = reciprocal(grip * total(box, gripX) + 1e-6f);
  const float perGripY = reciprocal(grip * total(box, gripY) + 1e-6f);
  const float size = (pull * (total(box, pullSize) - both * moreLight) - sizeStiffness * oddness.size) *
                     reciprocal(sizeGrip + sizeStiffness);
  const float oval = (pull * total(box, pullOval) - ovalStiffness * oddness.oval) *
                     reciprocal(grip * total(box, gripOval) + ovalStiffness);
  const Doubts doubts = {squared(life->widthX) * perGripX, squared(life->widthY) * perGripY, reciprocal(sizeGrip),
                         total(box, slant)};

  // The spot is a straight line in its unknowns only for a part of its width.
  life->x = within(life->x + life->widthX * within(pull * total(box, pullX) * perGripX, -0.8f, 0.8f),
                   (float)scene->left - 1.0f, (float)(scene->left + LANES));
  life->y = within(life->y + life->widthY * within(pull * total(box, pullY) * perGripY, -0.8f, 0.8f),
                   (float)scene->top - 1.0f, (float)(scene->top + scene->rows));
  life->widthX = within(life->widthX * within(1.0f + size + oval, 0.65f, 1.45f), kLeastWidth, kMostWidth);
  life->widthY = within(life->widthY * within(1.0f + size - oval, 0.65f, 1.45f), kLeastWidth, kMostWidth);
  return doubts;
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

/// By how much a life lowers the scene's chi-squared as it is, less the cost of its oddness.
INLINE float valueOf(const Scene* scene, const Life* life, const Trace* trace) {
  if (life->light == 0.0f) return 0.0f;
  const Series lit = contrast(scene, litSeries(scene, life));
  const float seen = inner(scene, lit, contrast(scene, trace->light));
  return trace->precision * life->light * (2.0f * seen - life->light * inner(scene, lit, lit)) -
         oddnessCost(scene->box, life);
}

/// Fits the times and the light to the trace. Returns the life's value; its light becomes 0 if there is none.
ONE_COPY float fitTimes(const Scene* scene, Life* life, const Trace* trace) {
  const Series seen = contrast(scene, trace->light);
  for (int step = 0;; ++step) {
    const Series lit = litSeries(scene, life);
    const Series shape = contrast(scene, lit);
    const float frames = inner(scene, shape, shape) + 1e-9f;
    const float best = inner(scene, shape, seen) * reciprocal(frames);
    // Lives could cancel against a level that sinks, and grow without end. But no life has more light than is there.
    const float there = inner(scene, lit, trace->light) * reciprocal(inner(scene, lit, lit) + 1e-9f) -
                        scene->lowestLevel * trace->perLevel;
    const float light = smaller(best, there);

    life->worth = trace->precision * frames * light * (2.0f * best - light);
    life->light = light > 0.0f && life->worth > 1.0f && frames > 0.01f ? light : 0.0f;
    if (life->light == 0.0f) return 0.0f;
    if (step == 1) return life->worth - oddnessCost(scene->box, life);
    chooseTimes(scene, life, plus(plus(lit, -1.0f, shape), reciprocal(light), seen));
    if (life->light == 0.0f) return 0.0f;
  }
}

/// Makes the background's bend that of a decay at `rate`, which for 0 is a parabola.
INLINE void shapeBend(Scene* scene, float rate) {
  const Lanes early = LANE_NUMBERS - 0.5f * (float)scene->frames;
  const Lanes late = early + (float)LANES;
  const Series curve = {early * early * (1.0f - rate * early * (1.0f / 3 - rate * early * (1.0f / 12))),
                        late * late * (1.0f - rate * late * (1.0f / 3 - rate * late * (1.0f / 12)))};
  scene->bend = unit(scene, without(scene, without(scene, curve, scene->flat), scene->slope));
}

/// The chi-squared that a trace keeps beside the background and the best amount of `lit`.
INLINE float unexplainedOf(const Scene* scene, const Trace* trace, Series lit) {
  const Series left = without(scene, contrast(scene, trace->light), unit(scene, contrast(scene, lit)));
  return trace->precision * inner(scene, left, left);
}

/// Lets the background fade if the trace needs that, as on a glowing cell.
INLINE void chooseBackground(Scene* scene, Life life, const Trace* trace) {
  const Series ones = {each(1.0f), each(1.0f)};
  scene->flat = unit(scene, ones);
  scene->bends = false;
  fitTimes(scene, &life, trace);
  scene->unevenness = 0.0f;
  if (scene->frames < 8) return;
  const Series lit = litSeries(scene, &life);
  const float whenFlat = unexplainedOf(scene, trace, lit);
  scene->unevenness = whenFlat - (float)scene->frames;

  const Series time = {LANE_NUMBERS, LANE_NUMBERS + (float)LANES};
  const Series centred = without(scene, time, scene->flat);
  scene->slope = unit(scene, centred);
  scene->bends = true;
  shapeBend(scene, 0.0f);
  // A decay's rate is its curvature over its slope.
  const Series shape = contrast(scene, lit);
  const Series rest =
      plus(trace->light, -inner(scene, shape, trace->light) * reciprocal(inner(scene, shape, shape) + 1e-9f), lit);
  const Series square = {centred.early * centred.early, centred.late * centred.late};
  const float curvature = inner(scene, rest, scene->bend) * reciprocal(inner(scene, square, scene->bend));
  const float fall = -inner(scene, rest, scene->slope) * reciprocal(inner(scene, centred, scene->slope));
  if (fall > 0.0f && curvature > 0.0f)
    shapeBend(scene, smaller(2.0f * curvature * reciprocal(fall + 1e-9f), kMostRate));

  // A slope looks much like a step, so a bend is also weighed with no life at all.
  const float whenBent = unexplainedOf(scene, trace, lit);
  const Series bare = contrast(scene, trace->light);
  const float gain = whenFlat - smaller(whenBent, trace->precision * inner(scene, bare, bare) - kPrice);
  // A molecule that wobbles makes its trace noisier than its light says.
  const float noise = squared(larger(whenBent * reciprocal((float)(scene->frames - 4)), 1.0f));
  scene->bends = gain > kBendPrice * noise || (gain > 2.0f * noise && darkestFades(scene));
  if (scene->bends) scene->unevenness = whenBent - (float)scene->frames;
}

/// Returns the trace of `life`, which lives in `slot`. The scene is of no use if it has fewer than 2 frames.
INLINE Trace openScene(Scene* scene, const Life* life, int slot) {
  loadScene(scene, life);
  lookAround(scene, life);
  subtractOthers(scene, life, slot);
  const Trace trace = traceOf(scene, life);
  chooseBackground(scene, *life, &trace);
  return trace;
}

INLINE float refit(const Scene* scene, Life* life, Doubts* doubts) {
  if (life->light == 0.0f) return 0.0f;
  *doubts = fitSpot(scene, life);
  const Trace trace = traceOf(scene, life);
  return fitTimes(scene, life, &trace);
}

/// A life's worth counts the noise of its own light. Whether it exists is judged against the noise without it, and for
/// counted photons the right variance lies a third of the way from the one to the other.
INLINE float evidenceFor(const Scene* scene, const Life* life) {
  if (!hasStart(life) || !hasEnd(life)) return life->worth;
  const float slope = scene->box->method->slope;
  const float dark = 1.0f + slope * larger(scene->darkLevel, 0.0f);
  const float shareOfWindow = smaller(2.0f * (life->end - life->start) * reciprocal((float)scene->frames), 1.0f);
  const float own = slope * heightOf(scene->box, life) * (4.0f / 3) * (1.0f - shareOfWindow);
  return life->worth * (dark + own) * reciprocal(dark + own * (1.0f / 3));
}

INLINE float misfitOf(const Box* box) {
  return kMisfit + kHaloMisfit * box->method->halo;
}

/// Whether a life is a molecule, and not noise, a neighbour's misfit or the wobble of light that stays.
INLINE bool paysItsWay(const Scene* scene, const Life* life) {
  const Box* const box = scene->box;
  // A flash may be cut short by its frame, but a lasting life that is far dimmer than usual is most likely noise.
  const float usualLight =
      box->method->usualHeight * smoothedVariance(box, box->method->spotWidth) * (1.0f / PER_TWO_PI);
  const bool isSuspect = life->end - life->start > 2.0f && life->light < kDimShare * usualLight;
  // Light that stays may wobble, and a high frame of it looks like a flash.
  const float wobble = kWobbleZ * box->method->wobble;
  const float ofWobble = isFlash(life) ? wobble * scene->heightAround * inverseRoot(life->end - life->start) : 0.0f;
  const float leastHeight =
      within(wobble, kLeastShare, kMostShare) * smaller(box->method->usualHeight, scene->heightAround);
  const float price = (isSuspect ? squared(kClearZ) : kPrice) + misfitOf(box) * scene->rivalWorth;
  return life->light > 0.0f && evidenceFor(scene, life) - oddnessCost(box, life) > price &&
         heightOf(box, life) > larger(leastHeight, ofWobble);
}
