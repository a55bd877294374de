// Whether a life that has been fitted is a molecule.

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
