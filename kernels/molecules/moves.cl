// A life's turn. It looks for a better explanation of its scene, alone or with its closest neighbour, and bids for it
// with what that would gain. It changes no life, so all turns can be taken at once; books.cl then settles the bids.

typedef enum { SPLIT, SPLIT_IN_TIME, KEEP_BOTH, MERGE, SWAP_ENDS, NEST, ATTEMPTS } Attempt;

INLINE Life noLife(void) {
  const Life none = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
  return none;
}

/// The slot of the life that overlaps `life` most, if by more than `*most`, which becomes that overlap. Otherwise -1.
INLINE int closestTo(const Box* box, const Life* life, int slot, float* most) {
  int closest = -1;
  Nearby nearby = livesOverlapping(box, life);
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    if (nearby.slot == slot || other.worth == 0.0f) continue;
    const float alike = overlap(life, &other);
    if (alike > *most) {
      *most = alike;
      closest = nearby.slot;
    }
  }
  return closest;
}

INLINE void swap(Life* a, Life* b) {
  const Life first = *a;
  *a = *b;
  *b = first;
}

INLINE bool isSpell(const Life* life) {
  return life->end - life->start >= 1.0f && (hasStart(life) || hasEnd(life));
}

/// Turns `a` and `b` into the first guess of an attempt. Returns false if it does not apply to them.
INLINE bool guess(const Scene* scene, Attempt attempt, float slant, Life* a, Life* b) {
  const Box* const box = scene->box;
  const bool isWide = larger(a->widthX, a->widthY) > box->method->spotWidth * (1.0f + 1.5f * box->method->sizeSpread);
  const bool areAlike = attempt > KEEP_BOTH && overlapInSpace(a, b) > 0.5f;
  if (attempt == SPLIT) {
    const float usual = box->method->spotWidth;
    const float x = root(larger(squared(a->widthX) - squared(usual), 0.1f));
    const float y = root(larger(squared(a->widthY) - squared(usual), 0.1f)) * (slant < 0.0f ? -1.0f : 1.0f);
    a->widthX = a->widthY = usual;
    a->light *= 0.5f;
    *b = *a;
    a->x -= x;
    a->y -= y;
    b->x += x;
    b->y += y;
    return isWide && !scene->isMasked && a->worth > 3.0f * kPrice;
  }
  if (attempt == SPLIT_IN_TIME) {
    *b = *a;
    if (isFlash(a)) {
      a->end = b->start = (float)roundedDown(0.5f * (a->start + a->end) + 0.5f);
    } else {
      a->light = b->light = 0.5f * a->light;
      if (hasEnd(a)) a->end -= 2.0f, b->end += 2.0f;
      if (hasStart(a)) a->start -= 2.0f, b->start += 2.0f;
    }
    return (isWide || scene->unevenness > kLargeGain) && isSpell(a) && isSpell(b) && a->worth > 3.0f * kPrice;
  }
  if (attempt == MERGE) {
    const float toB = b->worth * reciprocal(a->worth + b->worth);
    const float x = a->x + toB * (b->x - a->x);
    const float y = a->y + toB * (b->y - a->y);
    const bool isFaint = smaller(a->worth, b->worth) < 4.0f * kPrice;
    if (toB > 0.5f) *a = *b;
    if (scene->isMasked) a->widthX = a->widthY = box->method->spotWidth;
    a->x = x;
    a->y = y;
    b->light = 0.0f;
    return areAlike || isFaint;
  } else if (attempt == SWAP_ENDS) {
    const float end = a->end;
    a->end = b->end;
    b->end = end;
    return areAlike && apart(a->end, b->end) > 0.5f && apart(a->start, b->start) > 0.5f && isSpell(a) && isSpell(b);
  } else if (attempt == NEST) {
    // The dimmer one shines on through the brighter one, which then needs less light.
    if (a->light < b->light) swap(a, b);
    Life bright = *a;
    Life dim = *b;
    const bool isNew = bright.start < dim.start - 0.5f || bright.end > dim.end + 0.5f;
    dim.start = smaller(dim.start, bright.start);
    dim.end = larger(dim.end, bright.end);
    bright.light = larger(bright.light - dim.light, 0.3f * bright.light);
    *a = bright;
    *b = dim;
    return areAlike && isNew && isSpell(b);
  }
  return true;
}

INLINE float priceOf(const Box* box, const Life* a, const Life* b) {
  const int count = (a->light > 0.0f ? 1 : 0) + (b->light > 0.0f ? 1 : 0);
  if (count < 2) return (float)count * kPrice;
  // Two lives in one place can follow the wobble of one molecule, which is no reason to count two.
  const float worthOfFrame = larger(a->worth * reciprocal(smaller(a->end - a->start, 8.0f)),
                                    b->worth * reciprocal(smaller(b->end - b->start, 8.0f)));

  return 2.0f * kPrice + misfitOf(box) * (a->worth + b->worth) +
         kWobblePrice * squared(box->method->wobble) * worthOfFrame * squared(overlapInSpace(a, b));
}

/// Fits two lives in turn, each with the other taken out. Returns their value less their price.
INLINE float fitBoth(const Scene* scene, Life* a, Life* b, int fits) {
  float value = 0.0f;
  for (int fit = 0; fit < fits; ++fit) {
    Doubts doubts;
    draw(scene, b, -1.0f);
    value = refit(scene, a, &doubts);
    draw(scene, b, 1.0f);
    if (b->light > 0.0f && (fit + 1 < fits || a->light == 0.0f)) {
      swap(a, b);
      value = -SPOILT;
    }
  }
  if (b->light > 0.0f) {
    const Trace trace = traceOf(scene, b);
    value += valueOf(scene, b, &trace);
  }
  return value - priceOf(scene->box, a, b);
}

/// Tries to explain the scene with one life more or fewer, or with the two arranged otherwise. `move` starts as the
/// life alone, with `value`. Returns what the best attempt gains on that.
INLINE float rearrange(const Scene* scene, Move* move, float value, float slant, Life partner, int partnerSlot,
                       bool maySplit) {
  const Box* const box = scene->box;
  const Life own = move->own;
  float standing = value - kPrice;
  float best = 1.0f;  // A change of one standard error.
  for (int attempt = maySplit ? SPLIT : KEEP_BOTH; attempt < (partnerSlot < 0 ? KEEP_BOTH : ATTEMPTS); ++attempt) {
    if (attempt == KEEP_BOTH) {
      draw(scene, &partner, 1.0f);
      const Trace trace = traceOf(scene, &partner);
      standing = value + valueOf(scene, &partner, &trace) - priceOf(box, &own, &partner);
    }
    Life a = own;
    Life b = partner;
    if (!guess(scene, (Attempt)attempt, slant, &a, &b)) continue;
    const float gain = fitBoth(scene, &a, &b, attempt == MERGE && !scene->isMasked ? 2 : 4) - standing;
    if (gain > best && (attempt >= KEEP_BOTH || (paysItsWay(scene, &a) && paysItsWay(scene, &b)))) {
      best = gain;
      move->own = a;
      move->other = b;
      move->partner = attempt < KEEP_BOTH ? -1 : partnerSlot;
    }
  }
  return best > 1.0f ? best : 0.0f;
}

/// The gain's highest bits, and the slot to tell equal gains apart.
INLINE unsigned int bidOf(float gain, int slot) {
  return (bitsOf(larger(gain, 1e-3f)) >> (SLOT_BITS - 1)) << SLOT_BITS | (unsigned int)slot;
}

INLINE void bidOn(const Box* box, int slot, unsigned int bid, int turn) {
  raiseTo(&box->marks[slot].bids[turn % 2], bid);
  raiseTo(&box->cells[slot / CELL_SLOTS].touchedIn, turn);
}

INLINE void makeRestless(const Box* box, int slot, unsigned int why, int turn) {
  raiseTo(&box->marks[slot].isRestless, why);
  raiseTo(&box->cells[slot / CELL_SLOTS].touchedIn, turn);
}

/// Bids on every life that the move would disturb, and wakes those that it would change notably.
INLINE void placeBid(const Box* box, const Move* move, const Life* place, int slot, float gain, int turn) {
  const unsigned int bid = bidOf(gain, slot);
  box->moves[slot] = *move;
  bidOn(box, slot, bid, turn);
  if (move->partner >= 0) bidOn(box, move->partner, bid, turn);
  if (gain <= kNotableGain + 0.1f * kMisfit * place->worth && (move->other.light > 0.0f) == (move->partner >= 0))
    return;
  makeRestless(box, slot, WOKEN, turn);
  Nearby nearby = livesOverlapping(box, place);
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    const float alike = clash(place, &other);
    if (alike > kClash) bidOn(box, nearby.slot, bid, turn);
    if (squared(overlap(place, &other)) * gain > 3.0f * kLargeGain || alike > kClash)
      makeRestless(box, nearby.slot, WOKEN, turn);
  }
}

/// Of lives that would claim the same light, the one that has waited longest goes first, and then the brightest.
INLINE bool mustWait(const Box* box, const Life* life, int slot) {
  const int waited = box->marks[slot].waited;
  Nearby nearby = livesOverlapping(box, life);
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    const int longer = box->marks[nearby.slot].waited - waited;
    if ((longer > 0 || (longer == 0 && other.light > life->light)) && clash(life, &other) > kClash) return true;
  }
  return false;
}

/// One task: the turn of the life in `slot`.
INLINE void takeTurn(const Box* box, int slot, int turn, bool maySplit) {
  const Life old = box->lives[slot];
  if (mustWait(box, &old, slot)) {
    if (IS_LEADER) makeRestless(box, slot, WAITS, turn);
    return;
  }
  const bool isProposal = old.worth == 0.0f;
  float closest = kCoupled;
  const int partnerSlot = isProposal ? -1 : closestTo(box, &old, slot, &closest);
  const Life partner = box->lives[partnerSlot < 0 ? slot : partnerSlot];
  Move move = {old, noLife(), -1, 0.0f};
  Scene scene;
  scene.box = box;
  frameScene(&scene, &old, &partner, kFlank);
  float gain = 0.0f;
  bool isKept = false;
  if (scene.frames >= 2) {
    const Trace trace = openScene(&scene, &old, slot);
    const float before = isProposal ? 0.0f : valueOf(&scene, &old, &trace);
    float value = isProposal ? fitTimes(&scene, &move.own, &trace) : before;
    Doubts doubts = {0.0f, 0.0f, 0.0f, 0.0f};
    for (int fit = 0; fit < 3 && (fit > 0 || !isProposal || value > 0.5f * kPrice); ++fit) {
      const float last = value;
      value = refit(&scene, &move.own, &doubts);
      if (value - last < kLargeGain) break;
    }
    isKept = paysItsWay(&scene, &move.own);
    gain = value - before;
    if (isKept && !isProposal && gain < old.worth) {
      gain += rearrange(&scene, &move, value, doubts.slant, partner, partnerSlot, maySplit);
    }
  }
  if (!isKept) {
    // A proposal just goes. A life that goes leaves its light to its neighbours, which must wait for that.
    gain = isProposal ? 0.0f : larger(old.worth, kLargeGain);
    move.own = noLife();
  }
  Life place = old;
  if (move.own.light > 0.0f) place = move.own;
  move.gain = gain;
  if (IS_LEADER) placeBid(box, &move, &place, slot, gain, turn);
}
