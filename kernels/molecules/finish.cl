// The last look at each life, which gives its errors and what the calibration wants to know.

/// The share of a life's worth that its picture leaves unexplained near it, beyond the noise.
INLINE float misfitIn(const Scene* scene, const Fit* fit, float frames) {
  const Box* const box = scene->box;
  const float least = kNearShare * PER_TWO_PI * reciprocal(fit->life.widthX * fit->life.widthY);
  Lanes squares = each(0.0f);
  Lanes pixels = each(0.0f);
  for (int row = 0; row < scene->rows; ++row) {
    const Lanes weight = load(box->shared->weights + row * LANES);
    const Lanes left = load(box->shared->picture + row * LANES) - fit->life.light * spotRow(scene, fit->spot, row);
    const Lanes nearness = weight * larger(coreRow(scene, fit->spot, row) - least, each(0.0f));
    squares = squares + whereLess(each(0.0f), nearness, weight * left * left, each(0.0f));
    pixels = pixels + whereLess(each(0.0f), nearness, each(1.0f), each(0.0f));
  }
  return total(box, frames * squares - pixels) * reciprocal(fit->life.worth);
}

/// By how much the light that the picture leaves over would have the halo grow.
INLINE float haloStepOf(const Scene* scene, const Fit* fit) {
  const Box* const box = scene->box;
  const Life* const life = &fit->life;
  const Spot spot = fit->spot;
  const float perX = reciprocal(life->widthX);
  const float perY = reciprocal(life->widthY);
  const float narrowing = reciprocal(kHaloWidth);
  const Lanes x = (LANE_NUMBERS + ((float)scene->left - life->x)) * perX;
  const Lanes haloAcross = PER_TWO_PI * perX * perY * squared(narrowing) * bell(narrowing * x);
  share(box->shared->spare, bell(narrowing * perY * (LANE_NUMBERS + ((float)scene->top - life->y))));
  // The sums of products of the spot (s), its change with size (z), the halo (h) and what is left (l).
  Lanes ss = each(0.0f), sz = ss, zz = ss, sh = ss, zh = ss, hh = ss, sl = ss, zl = ss, hl = ss;
  for (int row = 0; row < scene->rows; ++row) {
    const Lanes weight = load(box->shared->weights + row * LANES);
    const Lanes s = spotRow(scene, spot, row);
    const Lanes z = coreRow(scene, spot, row) * (x * x + squared(((float)(scene->top + row) - life->y) * perY));
    const Lanes h = box->shared->spare[row] * haloAcross;
    const Lanes l =
        whereLess(each(0.0f), weight, load(box->shared->picture + row * LANES) - life->light * s, each(0.0f));
    ss = ss + weight * s * s;
    sz = sz + weight * s * z;
    zz = zz + weight * z * z;
    sh = sh + weight * s * h;
    zh = zh + weight * z * h;
    hh = hh + weight * h * h;
    sl = sl + weight * s * l;
    zl = zl + weight * z * l;
    hl = hl + weight * h * l;
  }
  // Light and size would take up some of a halo, so only the rest of it counts.
  const float spotSum = total(box, ss), bothSum = total(box, sz), sizeSum = total(box, zz);
  const float bySpot = total(box, sh), bySize = total(box, zh);
  const float perDeterminant = reciprocal(larger(spotSum * sizeSum - squared(bothSum), 1e-30f));
  const float asSpot = (bySpot * sizeSum - bySize * bothSum) * perDeterminant;
  const float asSize = (bySize * spotSum - bySpot * bothSum) * perDeterminant;
  const float grip = larger(total(box, hh) - asSpot * bySpot - asSize * bySize, 1e-15f);
  const float added =
      (total(box, hl) - asSpot * total(box, sl) - asSize * total(box, zl)) * reciprocal(grip * life->light);
  return added * (1.0f - box->method->halo);
}

/// The square of the share by which a life's light changes from frame to frame. A spot that creeps makes as much of a
/// difference as some wobble would, so the greater of the two counts.
INLINE float wobbleOf(const Scene* scene, const Fit* fit) {
  const Box* const box = scene->box;
  const Life* const life = &fit->life;
  const Series lit = litSeries(scene, life);
  const Series shape = unit(scene, fit->lit);
  const Series ones = {each(1.0f), each(1.0f)};
  const Series dark = plus(ones, -1.0f, lit);
  const Series litPart = inWindow(scene, lit);
  const float litFrames = total(box, litPart.early + litPart.late);
  const float litPerDark =
      larger(litFrames - 1.0f, 0.0f) * reciprocal(larger((float)scene->frames - litFrames - 1.0f, 1.0f));
  const float perLight = reciprocal(squared(life->light) * inner(scene, lit, lit) + 1e-9f);
  const Lanes x = (LANE_NUMBERS + ((float)scene->left - life->x)) * reciprocal(life->widthX);
  float wobble = 0.0f;
  float creep = 0.0f;
  for (int kind = 0; kind < 3; ++kind) {
    Lanes sum = each(0.0f);
    for (int row = 0; row < scene->rows; ++row) {
      const float y = ((float)(scene->top + row) - life->y) * reciprocal(life->widthY);
      const Lanes change = spotRow(scene, fit->spot, row) * (kind == 0 ? each(1.0f) : kind == 1 ? x : each(y));
      store(box->shared->picture + row * LANES, load(box->shared->weights + row * LANES) * change);
      sum = sum + load(box->shared->picture + row * LANES) * change;
    }
    const float variance = reciprocal(total(box, sum) + 1e-15f);
    const Series left = without(scene, contrast(scene, projected(scene, variance)), shape);
    // What is left in the dark frames is noise and neighbours, of which the lit frames have as much.
    const Series square = {left.early * left.early, left.late * left.late};
    const float change = (inner(scene, square, lit) - litPerDark * inner(scene, square, dark)) * perLight;
    if (kind == 0) wobble = change;
    if (kind > 0) creep += change;
  }
  return larger(wobble, kCreepWeight * 0.5f * creep);
}

/// Follows a life's light to those that shine at the same place just before and after it.
INLINE void followLight(const Box* box, const Life* life, int slot, FinishedLife* result) {
  const float reach = 2.0f * life->widthX;
  float worth = life->worth;
  result->litSince = life->start;
  result->litUntil = life->end;
  Nearby nearby =
      livesNear(box, life->x, life->y, reach, reach, firstEdge(life) - (float)WINDOW, lastEdge(life) + (float)WINDOW);
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    const float distance = squared(other.x - life->x) + squared(other.y - life->y);
    if (nearby.slot == slot || distance > squared(reach)) continue;
    // Flashes at the very same place with no dark frame between them are one molecule, whose brightness changed.
    const float doubt =
        2.0f * life->widthX * life->widthY * (reciprocal(life->worth) + reciprocal(other.worth) + 0.001f);
    if ((isFlash(life) || isFlash(&other)) && other.light > kDimShare * life->light &&
        smaller(other.widthX, other.widthY) > kNarrowestRow &&
        distance < smaller(squared(kSamePlace) * doubt, squared(0.5f * life->widthX)) &&
        other.start < life->end + 0.7f && life->start < other.end + 0.7f) {
      const float toOther = other.worth * reciprocal(other.worth + worth);
      result->life.x += toOther * (other.x - result->life.x);
      result->life.y += toOther * (other.y - result->life.y);
      result->uncertainty *= root(1.0f - toOther);
      worth += other.worth;
      result->litSince = smaller(result->litSince, other.start);
      result->litUntil = larger(result->litUntil, other.end);
      continue;
    }
    if (other.light > 2.0f * life->light || 2.0f * other.light < life->light) continue;
    if (larger(life->end - life->start, other.end - other.start) <= kCarriedFrames) continue;
    if (hasEnd(life) && apart(other.start, life->end) < 1.0f) result->litUntil = larger(result->litUntil, other.end);
    if (hasStart(life) && apart(other.end, life->start) < 1.0f)
      result->litSince = smaller(result->litSince, other.start);
    // A long life is two steps, which were fitted apart.
    if (!hasStart(life) && !hasEnd(&other) && other.start < life->end && 4.0f * distance < squared(reach)) {
      result->litSince = larger(result->litSince, other.start);
    }
  }
}

/// Two lives can cancel, and then each seems to explain much. Returns the share of this one that no other undoes.
INLINE float uncancelledShare(const Scene* scene, const Life* life) {
  const Series own = unit(scene, contrast(scene, litSeries(scene, life)));
  const float reach = 2.0f * life->widthX;
  float most = 0.0f;
  Nearby nearby =
      livesNear(scene->box, life->x, life->y, reach, reach, (float)scene->first, (float)(scene->first + scene->frames));
  while (nextLife(scene->box, &nearby)) {
    const Life other = scene->box->lives[nearby.slot];
    const float alike = inner(scene, own, unit(scene, contrast(scene, litSeries(scene, &other))));
    most = larger(most, -alike * overlapInSpace(life, &other) * smaller(other.light * reciprocal(life->light), 1.0f));
  }
  return 1.0f - squared(most);
}

/// One task: all that the host gets of the life in `slot`.
INLINE FinishedLife finishLife(const Box* box, int boxIndex, int slot) {
  FinishedLife result = {box->lives[slot], boxIndex, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
  Life life = result.life;

  Scene scene;
  scene.box = box;
  frameScene(&scene, &life, &life, (float)WINDOW);
  result.life.light = 0.0f;
  if (scene.frames < 2) return result;
  Life none = life;
  none.light = 0.0f;
  openScene(&scene, &life, slot, &none, -1);
  Fit fit = fitOf(&scene, &life, 0);
  Fit other = fit;
  other.life = none;
  const Doubts doubts = refit(&scene, &fit, &other).doubts;
  life = fit.life;
  if (!paysItsWay(&scene, &life)) return result;
  result.misfit = misfitIn(&scene, &fit, formPicture(&scene, &fit, &other));
  if (box->method->isCalibrating) {
    result.haloStep = haloStepOf(&scene, &fit);
    result.wobble = wobbleOf(&scene, &fit);
  }

  result.crowding = neighboursOf(box, &life, slot).overlap;
  result.uncertainty = root(0.5f * (doubts.varianceX + doubts.varianceY));
  result.sizeError = root(doubts.varianceOfSize);
  result.background = scene.darkLevel;
  result.backgroundVariance = 1.0f + box->method->slope * larger(scene.darkLevel, 0.0f);
  result.life = life;
  followLight(box, &life, slot, &result);
  result.life.worth = evidenceFor(&scene, &life) * uncancelledShare(&scene, &life) - oddnessCost(box, &life);
  return result;
}
