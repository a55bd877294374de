// A scene is what one fit looks at: a patch of 16 columns around a life, through the frames around its edges, with
// all other lives taken out. Each pixel keeps a free level, so the background and whatever stays lit drop out.
//
// A sample counts with its pixel's weight times its frame's trust. Both stay fixed while a scene is open, so that any
// two explanations of it can be compared by one chi-squared.

/// A number for each frame of the window.
typedef struct {
  Lanes early, late;
} Series;

/// A life's spot across the patch. Its other factor, down the patch, lies in local memory.
typedef struct {
  Lanes core, halo;
} Spot;

typedef struct {
  const Box* box;
  int left, top, rows;
  int first, frames;
  Series trust;
  Series flat, slope, bend;  // The shapes that the background may have in time, orthonormal under `trust`.
  bool isMasked;             // Saturation hides the middle of the spot.
  bool bends;                // Without it, only `flat` is allowed.
  float heightAround;        // Of the spot-like light that shines at this place, the life's own included.
  float darkLevel;           // Under the life's spot, without it.
  float lowestLevel;         // The background cannot lie lower than this.
  float unevenness;          // The chi-squared that the life leaves in its trace, beyond the noise.
  float rivalWorth;          // Of the brightest life that could leave its misfit here.
} Scene;

INLINE Series plus(Series a, float times, Series b) {
  const Series sum = {a.early + times * b.early, a.late + times * b.late};
  return sum;
}

INLINE Series scaled(float times, Series a) {
  const Series product = {times * a.early, times * a.late};
  return product;
}

INLINE float inner(const Scene* scene, Series a, Series b) {
  return total(scene->box, scene->trust.early * a.early * b.early + scene->trust.late * a.late * b.late);
}

INLINE Series without(const Scene* scene, Series series, Series shape) {
  return plus(series, -inner(scene, series, shape), shape);
}

INLINE Series unit(const Scene* scene, Series series) {
  return scaled(inverseRoot(inner(scene, series, series) + 1e-12f), series);
}

/// What the background cannot explain of a series.
INLINE Series contrast(const Scene* scene, Series series) {
  series = without(scene, series, scene->flat);
  return scene->bends ? without(scene, without(scene, series, scene->slope), scene->bend) : series;
}

INLINE void shareSeries(LOCAL float* to, Series series) {
  meet();
  store(to, series.early);
  store(to + LANES, series.late);
  meet();
}

INLINE Lanes litShares(const Life* life, Lanes planes) {
  return larger(smaller(planes + 1.0f, each(life->end)) - larger(planes, each(life->start)), each(0.0f));
}

INLINE Series litSeries(const Scene* scene, const Life* life) {
  const Lanes planes = LANE_NUMBERS + (float)scene->first;
  const Series lit = {litShares(life, planes), litShares(life, planes + (float)LANES)};
  return lit;
}

INLINE GLOBAL float* sceneRow(const Scene* scene, int frame, int row) {
  return scene->box->scratch + (frame * scene->rows + row) * LANES;
}

/// The spot of one unit of light. It is valid until the next one is placed.
INLINE Spot placeSpot(const Scene* scene, const Life* life) {
  const float halo = scene->box->method->halo;
  const float perX = reciprocal(life->widthX);
  const float perY = reciprocal(life->widthY);
  const Lanes x = (LANE_NUMBERS + ((float)scene->left - life->x)) * perX;
  const Lanes y = (LANE_NUMBERS + ((float)scene->top - life->y)) * perY;
  const float peak = PER_TWO_PI * perX * perY;
  Spot spot = {(1.0f - halo) * peak * bell(x), each(0.0f)};
  share(scene->box->shared->down, bell(y));
  if (halo > 0.0f) {
    const float narrowing = reciprocal(kHaloWidth);
    spot.halo = halo * squared(narrowing) * peak * bell(narrowing * x);
    share(scene->box->shared->haloDown, bell(narrowing * y));
  }
  return spot;
}

INLINE Lanes spotRow(const Scene* scene, Spot spot, int row) {
  const Lanes core = scene->box->shared->down[row] * spot.core;
  return scene->box->method->halo > 0.0f ? core + scene->box->shared->haloDown[row] * spot.halo : core;
}

/// Adds a life's light to the scene, or with a `sign` of -1 takes it out.
ONE_COPY void draw(const Scene* scene, const Life* life, float sign) {
  if (life->light == 0.0f) return;
  const Spot spot = placeSpot(scene, life);
  for (int row = 0; row < scene->rows; ++row) {
    store(scene->box->shared->picture + row * LANES, sign * life->light * spotRow(scene, spot, row));
  }
  const int end = endLit(life, scene->first, scene->first + scene->frames);
  for (int plane = firstLit(life, scene->first, end); plane < end; ++plane) {
    const float lit = litShare(life, plane);
    for (int row = 0; row < scene->rows; ++row) {
      GLOBAL float* const at = sceneRow(scene, plane - scene->first, row);
      store(at, load(at) + lit * load(scene->box->shared->picture + row * LANES));
    }
  }
}

/// Each frame's sum of its pixels times those of the shared picture.
ONE_COPY Series projected(const Scene* scene, float times) {
  LOCAL Shared* const shared = scene->box->shared;
  const Series zeros = {each(0.0f), each(0.0f)};
  shareSeries(shared->series[0], zeros);
  for (int frame = 0; frame < scene->frames; ++frame) {
    Lanes sum = each(0.0f);
    for (int row = 0; row < scene->rows; ++row) {
      sum = sum + load(shared->picture + row * LANES) * load(sceneRow(scene, frame, row));
    }
    const float light = total(scene->box, sum);
    if (IS_LEADER) shared->series[0][frame] = light;
  }
  meet();
  const Series series = {times * load(shared->series[0]), times * load(shared->series[0] + LANES)};
  return series;
}

/// The light of a life's spot in each frame, background included, and one over its variance in a frame of trust 1.
typedef struct {
  Series light;
  float precision;
  float perLevel;  // The light that an even level of 1 adds to it.
} Trace;

ONE_COPY Trace traceOf(const Scene* scene, const Life* life) {
  LOCAL Shared* const shared = scene->box->shared;
  const Spot spot = placeSpot(scene, life);
  Lanes sum = each(0.0f);
  Lanes even = each(0.0f);
  for (int row = 0; row < scene->rows; ++row) {
    const Lanes shape = spotRow(scene, spot, row);
    const Lanes weighted = load(shared->weights + row * LANES) * shape;
    store(shared->picture + row * LANES, weighted);
    sum = sum + weighted * shape;
    even = even + weighted;
  }
  const float precision = total(scene->box, sum) + 1e-15f;
  const float perPrecision = reciprocal(precision);
  const Trace trace = {projected(scene, perPrecision), precision, perPrecision * total(scene->box, even)};
  return trace;
}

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
INLINE void loadScene(Scene* scene, const Life* life) {
  const Box* const box = scene->box;
  const Series lit = litSeries(scene, life);
  const Lanes frames = each((float)scene->frames);
  const float perFrame = reciprocal((float)scene->frames);
  const float litPart = perFrame * total(box, whereLess(LANE_NUMBERS, frames, lit.early, each(0.0f)) +
                                                  whereLess(LANE_NUMBERS + (float)LANES, frames, lit.late, each(0.0f)));
  const Spot spot = placeSpot(scene, life);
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
  scene->isMasked = total(box, hidden) > 0.25f;
  // A frame is trusted less the more light it has under the spot.
  const float perPrecision = reciprocal(total(box, precision) + 1e-15f);
  const float least = perPrecision * total(box, atDark) + 1e-6f;
  const Series added = projected(scene, perPrecision * box->method->slope);
  scene->trust.early =
      whereLess(LANE_NUMBERS, frames, reciprocals(least + larger(added.early, each(0.0f))), each(0.0f));
  scene->trust.late =
      whereLess(LANE_NUMBERS + (float)LANES, frames, reciprocals(least + larger(added.late, each(0.0f))), each(0.0f));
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
  scene->heightAround = largestOf(box->shared->spare, highest) + largestOf(box->shared->spare, deepest);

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
  const float level = -largestOf(box->shared->spare, late);
  const float fall = -largestOf(box->shared->spare, early) - level;
  return fall > kLeastFall * root(1.0f + box->method->slope * larger(level, 0.0f));
}

/// Takes out every life but the one in `slot`. Those without an edge in the window are part of the level.
INLINE void subtractOthers(Scene* scene, const Life* life, int slot) {
  const Box* const box = scene->box;
  const float reach = (box->method->halo > 0.0f ? 6.0f : 3.5f) * box->method->spotWidth *
                      (1.0f + smaller(2.0f * box->method->sizeSpread, 1.0f));
  Nearby nearby =
      livesNear(box, (float)scene->left + 7.5f, (float)scene->top + 0.5f * (float)(scene->rows - 1), 7.5f + reach,
                0.5f * (float)scene->rows + reach, (float)scene->first, (float)(scene->first + scene->frames));
  scene->rivalWorth = 0.0f;
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    if (nearby.slot == slot || other.worth == 0.0f) continue;
    draw(scene, &other, -1.0f);
    scene->rivalWorth = larger(scene->rivalWorth, other.worth * root(overlap(life, &other)));
  }
}
