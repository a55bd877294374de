// A scene is what one fit looks at: a patch of 16 columns around a life, through the frames around its edges, with
// all other lives taken out. Each pixel keeps a free level, so the background and whatever stays lit drop out.
//
// A sample counts with its pixel's weight times its frame's trust. Both stay fixed while a scene is open, so that any
// two explanations of it can be compared by one chi-squared.

/// A number for each frame of the window.
typedef struct {
  Lanes early, late;
} Series;

/// A life's spot across the patch. Its other factor, down the patch, lies in one of two places in local memory.
typedef struct {
  Lanes core, halo;
  int place;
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

INLINE Lanes product(const Scene* scene, Series a, Series b) {
  return scene->trust.early * a.early * b.early + scene->trust.late * a.late * b.late;
}

INLINE float inner(const Scene* scene, Series a, Series b) {
  return total(scene->box, product(scene, a, b));
}

INLINE Series without(const Scene* scene, Series series, Series shape) {
  return plus(series, -inner(scene, series, shape), shape);
}

INLINE Series unit(const Scene* scene, Series series) {
  return scaled(inverseRoot(inner(scene, series, series) + 1e-12f), series);
}

/// What the background cannot explain of a series.
INLINE Series contrast(const Scene* scene, Series series) {
  if (!scene->bends) return without(scene, series, scene->flat);
  tally(scene->box, 0, product(scene, series, scene->flat));
  tally(scene->box, 1, product(scene, series, scene->slope));
  tally(scene->box, 2, product(scene, series, scene->bend));
  LOCAL const float* const parts = totals(scene->box, 3);
  return plus(plus(plus(series, -parts[0], scene->flat), -parts[1], scene->slope), -parts[2], scene->bend);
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

/// Makes a series 0 behind the last frame.
INLINE Series inWindow(const Scene* scene, Series series) {
  const Lanes frames = each((float)scene->frames);
  const Series part = {whereLess(LANE_NUMBERS, frames, series.early, each(0.0f)),
                       whereLess(LANE_NUMBERS + (float)LANES, frames, series.late, each(0.0f))};
  return part;
}

INLINE GLOBAL float* sceneRow(const Scene* scene, int frame, int row) {
  return scene->box->scratch + (frame * scene->rows + row) * LANES;
}

/// The spot of one unit of light. It is valid until another takes its `place`.
INLINE Spot placeSpot(const Scene* scene, const Life* life, int place) {
  const float halo = scene->box->method->halo;
  const float perX = reciprocal(life->widthX);
  const float perY = reciprocal(life->widthY);
  const Lanes x = (LANE_NUMBERS + ((float)scene->left - life->x)) * perX;
  const Lanes y = (LANE_NUMBERS + ((float)scene->top - life->y)) * perY;
  const float peak = PER_TWO_PI * perX * perY;
  Spot spot = {(1.0f - halo) * peak * bell(x), each(0.0f), place};
  Lanes haloDown = each(0.0f);
  if (halo > 0.0f) {
    const float narrowing = reciprocal(kHaloWidth);
    spot.halo = halo * squared(narrowing) * peak * bell(narrowing * x);
    haloDown = bell(narrowing * y);
  }
  meet();
  store(scene->box->shared->down[place], bell(y));
  store(scene->box->shared->haloDown[place], haloDown);
  meet();
  return spot;
}

INLINE Lanes coreRow(const Scene* scene, Spot spot, int row) {
  return scene->box->shared->down[spot.place][row] * spot.core;
}

INLINE Lanes spotRow(const Scene* scene, Spot spot, int row) {
  return coreRow(scene, spot, row) + scene->box->shared->haloDown[spot.place][row] * spot.halo;
}

/// Takes a life's light out of the scene. Its spot takes place 1.
INLINE void subtract(const Scene* scene, const Life* life) {
  const Spot spot = placeSpot(scene, life, 1);
  const int end = endLit(life, scene->first, scene->first + scene->frames);
  for (int plane = firstLit(life, scene->first, end); plane < end; ++plane) {
    const float light = litShare(life, plane) * life->light;
    for (int row = 0; row < scene->rows; ++row) {
      GLOBAL float* const at = sceneRow(scene, plane - scene->first, row);
      store(at, load(at) - light * spotRow(scene, spot, row));
    }
  }
}

/// Each frame's sum of its pixels times those of the shared picture.
INLINE Series projected(const Scene* scene, float times) {
  // Two frames at a time, so that no addition waits for the one before. The last may be done twice.
  for (int frame = 0; frame < scene->frames; frame += 2) {
    const int next = frame + 1 < scene->frames ? frame + 1 : frame;
    Lanes sum = each(0.0f);
    Lanes nextSum = each(0.0f);
    for (int row = 0; row < scene->rows; ++row) {
      const Lanes weight = load(scene->box->shared->picture + row * LANES);
      sum = sum + weight * load(sceneRow(scene, frame, row));
      nextSum = nextSum + weight * load(sceneRow(scene, next, row));
    }
    tally(scene->box, frame, sum);
    tally(scene->box, next, nextSum);
  }
  LOCAL const float* const sums = totals(scene->box, scene->frames);
  const Series series = {load(sums), load(sums + LANES)};
  return scaled(times, inWindow(scene, series));
}
