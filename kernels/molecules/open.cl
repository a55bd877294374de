// Opening a scene: choosing its pixels, weighing them, taking the other lives out, and shaping the background.

/// Chooses the patch and the window, which also hold `other` as far as they can. That may be `life` itself.
INLINE void frameScene(Scene* scene, const Life* life, const Life* other, float darkFrames) {
  SETTINGS Method* const method = scene->box->method;

  const float reach = method->halo > 0.0f ? (float)LANES : 3.0f * larger(life->widthY, method->spotWidth);
  const int rows = wholeWithin((int)(2.0f * reach + apart(life->y, other->y)) + 2, 0, LANES);
  scene->rows = rows < method->height ? rows : method->height;
  scene->top = wholeWithin(roundedDown(0.5f * (life->y + other->y) + 1.0f - 0.5f * (float)rows), 0,
                           method->height - scene->rows);
  scene->left = wholeWithin(roundedDown(0.5f * (life->x + other->x)) + 1 - LANES / 2, 0,
                            method->width > LANES ? method->width - LANES : 0);

  const bool areFlashes = isFlash(life) && isFlash(other);
  const int first =
      roundedDown(larger(smaller(firstEdge(life), firstEdge(other)), lastEdge(life) - 0.75f * (float)WINDOW));
  const int end =
      -roundedDown(-smaller(larger(lastEdge(life), lastEdge(other)), (float)first + 0.75f * (float)WINDOW + 1.0f));
  const int room = (WINDOW - (end - first)) / 2;
  const int flank = areFlashes ? wholeWithin((int)darkFrames + (end - first) / 2, 0, room) : room;
  GLOBAL const Plane* const plane = scene->box->planes + homePlane(life);
  scene->first = wholeWithin(first - flank, plane->shotFirst, plane->shotEnd);
  scene->frames = wholeWithin(end + flank, scene->first, plane->shotEnd) - scene->first;
}

/// Copies the pixels, and weighs each by its noise in the frames that say most about `life`.
INLINE void loadScene(Scene* scene, const Life* life, Spot spot) {
  const Box* const box = scene->box;
  const Series lit = inWindow(scene, litSeries(scene, life));
  const float perFrame = reciprocal((float)scene->frames);
  const float litPart = perFrame * total(box, lit.early + lit.late);
  const Lanes isInside =
      whereLess(LANE_NUMBERS, each((float)(box->method->width - scene->left)), each(1.0f), each(0.0f));
  Lanes precision = each(0.0f);
  Lanes atDark = each(0.0f);
  Lanes hidden = each(0.0f);
  for (int row = 0; row < scene->rows; ++row) {
    Lanes sum = each(0.0f);
    Lanes highest = each(0.0f);
    for (int frame = 0; frame < scene->frames; ++frame) {
      const Lanes level = load(box->light + voxel(box, scene->left, scene->top + row, scene->first + frame));
      store(sceneRow(scene, frame, row), level);
      sum = sum + level;
      highest = larger(highest, level);
    }
    const Lanes shape = spotRow(scene, spot, row);
    const Lanes noise = load(box->noise + (scene->top + row) * box->method->pitch + scene->left);
    const Lanes level = perFrame * sum + larger(1.0f - 2.0f * litPart, 0.0f) * life->light * shape;
    const Lanes weight = whereLess(highest, each(box->method->saturated),
                                   isInside * reciprocals(varianceAt(box, level) + noise), each(0.0f));
    store(box->shared->weights + row * LANES, weight);
    store(box->shared->picture + row * LANES, weight * shape * weight * shape);
    precision = precision + weight * shape * shape;
    hidden = hidden + whereLess(highest, each(box->method->saturated), each(0.0f), shape);
    atDark = atDark + weight * shape * weight * shape * (1.0f + noise);
  }
  tally(box, 0, hidden);
  tally(box, 1, precision);
  tally(box, 2, atDark);
  LOCAL const float* const sums = totals(box, 3);
  scene->isMasked = sums[0] > 0.25f;
  // A frame is trusted less the more light it has under the spot.
  const float perPrecision = reciprocal(sums[1] + 1e-15f);
  const float least = perPrecision * sums[2] + 1e-6f;
  const Series added = projected(scene, perPrecision * box->method->slope);
  const Series trust = {reciprocals(least + larger(added.early, each(0.0f))),
                        reciprocals(least + larger(added.late, each(0.0f)))};
  scene->trust = inWindow(scene, trust);
}

/// Reads off the smoothed volume how much light shines around a life for three frames, before or after its edges.
INLINE void lookAround(Scene* scene, const Life* life) {
  const Box* const box = scene->box;
  const int last = scene->first + scene->frames - 1;
  const int before = firstLit(life, scene->first, last + 1) - 1;
  const int behind = endLit(life, scene->first, last + 1);
  const int early = wholeWithin(hasStart(life) ? before : behind - 2, scene->first, last);
  const int late = wholeWithin(hasEnd(life) ? behind : before + 2, scene->first, last);
  const int earlier = wholeWithin(early - 2, scene->first, last);
  const int later = wholeWithin(late + 2, scene->first, last);
  const Lanes x = LANE_NUMBERS + ((float)scene->left - life->x);
  const float reach = squared(2.0f * box->method->spotWidth);
  const Lanes isInside =
      whereLess(LANE_NUMBERS, each((float)(box->method->width - scene->left)), each(1.0f), each(0.0f));
  Lanes highest = each(-SPOILT);
  Lanes deepest = each(-SPOILT);
  for (int row = 0; row < scene->rows; ++row) {
    GLOBAL const float* const at = box->smooth + voxel(box, scene->left, scene->top + row, 0);
    const int size = box->method->pitch;
    const Lanes level = larger(smaller(load(at + earlier * size), load(at + early * size)),
                               smaller(load(at + late * size), load(at + later * size)));
    highest = larger(highest, whereLess(x * x + squared((float)(scene->top + row) - life->y), reach * isInside, level,
                                        each(-SPOILT)));
    deepest = larger(deepest, whereLess(each(0.0f), isInside, 0.0f - level, each(-SPOILT)));
  }
  scene->heightAround = largest(box, highest) + largest(box, deepest);

  const int column = wholeWithin(roundedDown(life->x + 0.5f), 0, box->method->width - 1);
  const int row = wholeWithin(roundedDown(life->y + 0.5f), 0, box->method->height - 1);
  scene->lowestLevel = 0.0f;
  for (int other = scene->first; other <= last; ++other)
    scene->lowestLevel = smaller(scene->lowestLevel, box->smooth[voxel(box, column, row, other)]);
  const bool looksLater = life->end < (float)last;
  const int dark = looksLater ? endLit(life, scene->first, last) : firstLit(life, scene->first + 1, last + 1) - 1;
  const int further = wholeWithin(dark + (looksLater ? 1 : -1), scene->first, last);
  scene->darkLevel =
      0.5f * (box->smooth[voxel(box, column, row, dark)] + box->smooth[voxel(box, column, row, further)]);
}

/// A glow fades everywhere, while between molecules that bleach there are places that stay as they are.
INLINE bool darkestFades(const Scene* scene) {
  const Box* const box = scene->box;
  const Lanes columns = each((float)(box->method->width - scene->left));
  Lanes early = each(-SPOILT);  // Both are negated.
  Lanes late = early;
  for (int row = 0; row < scene->rows; ++row) {
    GLOBAL const float* const first = box->smooth + voxel(box, scene->left, scene->top + row, scene->first);
    GLOBAL const float* const last = first + (scene->frames - 1) * box->method->pitch;
    early = larger(early,
                   whereLess(LANE_NUMBERS, columns, -0.5f * (load(first) + load(first + box->method->pitch)), early));
    late = larger(late, whereLess(LANE_NUMBERS, columns, -0.5f * (load(last) + load(last - box->method->pitch)), late));
  }
  const float level = -largest(box, late);
  const float fall = -largest(box, early) - level;
  return fall > kLeastFall * root(1.0f + box->method->slope * larger(level, 0.0f));
}

/// Takes out every life but those in the two slots. Those without an edge in the window are part of the level.
INLINE void subtractOthers(Scene* scene, const Life* life, int slot, const Life* partner, int partnerSlot) {
  const Box* const box = scene->box;
  const float reach = (box->method->halo > 0.0f ? 6.0f : 3.5f) * box->method->spotWidth *
                      (1.0f + smaller(2.0f * box->method->sizeSpread, 1.0f));
  Nearby nearby =
      livesNear(box, (float)scene->left + 7.5f, (float)scene->top + 0.5f * (float)(scene->rows - 1), 7.5f + reach,
                0.5f * (float)scene->rows + reach, (float)scene->first, (float)(scene->first + scene->frames));
  // A plain Gaussian sees nothing of the patch's corners, but a halo does, and so does the search for one.
  const bool hasWideView = box->method->halo > 0.0f || box->method->isCalibrating;
  scene->rivalWorth = 0.0f;
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    if (nearby.slot == slot || other.worth == 0.0f) continue;
    if (!hasWideView && overlapInSpace(life, &other) + overlapInSpace(partner, &other) == 0.0f) continue;
    if (nearby.slot != partnerSlot) subtract(scene, &other);
    scene->rivalWorth = larger(scene->rivalWorth, other.worth * root(overlap(life, &other)));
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
INLINE void chooseBackground(Scene* scene, const Life* life, const Trace* trace) {
  scene->unevenness = 0.0f;
  if (scene->frames < 8) return;
  const Series lit = litSeries(scene, life);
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

/// What a scene's life is like when its times and its light are fitted.
typedef struct {
  Life life;
  float value;
} Opening;

/// The scene must be framed, and have 2 frames at least. The life and its partner, which may have no light, stay in it.
INLINE Opening openScene(Scene* scene, const Life* life, int slot, const Life* partner, int partnerSlot) {
  Opening opening;
  Fit own, other;
  own.spot = placeSpot(scene, life, 0);
  loadScene(scene, life, own.spot);
  lookAround(scene, life);
  subtractOthers(scene, life, slot, partner, partnerSlot);
  other.life = *partner;
  other.spot = placeSpot(scene, partner, 1);
  const Trace trace = traceOf(scene, &own, &other);

  const Series ones = {each(1.0f), each(1.0f)};
  scene->flat = unit(scene, ones);
  scene->bends = false;
  for (;;) {
    own.life = *life;
    opening.value = fitTimes(scene, &own, &trace);
    opening.life = own.life;
    if (scene->bends) break;
    chooseBackground(scene, &own.life, &trace);
    if (!scene->bends) break;
  }
  return opening;
}
