// A life's turn. It looks for a better explanation of its scene, alone or with its closest neighbour, and bids for it
// with what that would gain. It changes no life, so all turns can be taken at once; books.cl then settles the bids.

typedef enum { ALONE, KEEP_BOTH, MERGE, SWAP_ENDS, NEST, SPLIT, SPLIT_IN_TIME, ATTEMPTS } Attempt;

INLINE Life noLife(void) {
  const Life none = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
  return none;
}

/// What a life must know of those around it.
typedef struct {
  int closest;    // The slot of the one that overlaps it most, or -1,
  float overlap;  // and by how much.
  bool mustWait;  // Of lives that claim the same light, the one that has waited longest goes first, then the brightest.
} Neighbours;

INLINE Neighbours neighboursOf(const Box* box, const Life* life, int slot) {
  const int waited = box->marks[slot].waited;
  Neighbours neighbours = {-1, 0.0f, false};
  Nearby nearby = livesOverlapping(box, life);
  while (nextLife(box, &nearby)) {
    const Life other = box->lives[nearby.slot];
    const int longer = box->marks[nearby.slot].waited - waited;
    if ((longer > 0 || (longer == 0 && other.light > life->light)) && clash(life, &other) > kClash)
      neighbours.mustWait = true;
    const float alike = overlap(life, &other);
    if (nearby.slot != slot && other.worth > 0.0f && alike > neighbours.overlap) {
      neighbours.overlap = alike;
      neighbours.closest = nearby.slot;
    }
  }
  return neighbours;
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
  const bool areAlike = attempt > KEEP_BOTH && attempt < SPLIT && overlapInSpace(a, b) > 0.5f;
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
  }
  if (attempt == SWAP_ENDS) {
    const float end = a->end;
    a->end = b->end;
    b->end = end;
    return areAlike && apart(a->end, b->end) > 0.5f && apart(a->start, b->start) > 0.5f && isSpell(a) && isSpell(b);
  }
  if (attempt == NEST) {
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
  if (attempt == KEEP_BOTH) swap(a, b);  // The life itself has just been fitted.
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

/// What came of an attempt.
typedef struct {
  Refit first, last;
  float value;  // Of both lives together.
} Outcome;

/// Fits `a` beside `b`, and in every attempt but ALONE then the two in turn. A new arrangement is given up as soon as
/// one more step like its last would not take it over `bar`.
INLINE Outcome fitBoth(const Scene* scene, Attempt attempt, Life* a, Life* b, float bar) {
  const bool isNew = attempt > KEEP_BOTH;
  Fit fitted = fitOf(scene, a, 0);
  Fit other = fitOf(scene, b, 1);
  Outcome outcome;
  float otherAlone = 0.0f;
  for (int fits = 1;; ++fits) {
    outcome.last = refit(scene, &fitted, &other);
    if (fits == 1) outcome.first = outcome.last;
    outcome.value = outcome.last.value + otherAlone;
    const float gained = outcome.last.value - outcome.last.doubts.value;
    const bool isHopeless = isNew && (fits > 1 || attempt == MERGE) &&
                            outcome.value + gained - priceOf(scene->box, &fitted.life, &other.life) < bar;
    if (fits == (isNew ? kFits : kFits - 1) || isHopeless || (attempt == ALONE && gained < kLargeGain)) break;
    if (attempt != ALONE && other.life.light > 0.0f) {
      const Fit next = other;
      other = fitted;
      fitted = next;
      otherAlone = outcome.last.alone;
    }
    if (fitted.life.light == 0.0f) break;
  }
  *a = fitted.life;
  *b = other.life;
  return outcome;
}

/// Fits `move->own`, and tries to explain the scene with one life more or fewer, or with it and its partner arranged
/// otherwise. `move` becomes the best, or no life if it does not pay its way.
///
/// All attempts go through one loop, so that a GPU, which inlines every call, has one copy of the fit to fetch.
INLINE void improve(const Scene* scene, Move* move, Life partner, int partnerSlot, bool isProposal, bool maySplit) {
  const Box* const box = scene->box;
  Life own = move->own;
  Refit alone = {{0.0f, 0.0f, 0.0f, 0.0f, 0.0f}, 0.0f, 0.0f};
  float standing = 0.0f;  // The value of things as they are, less their price.
  float best = 1.0f;      // A change of one standard error.
  for (int attempt = ALONE; attempt < ATTEMPTS; ++attempt) {
    if (attempt == KEEP_BOTH && partnerSlot < 0) attempt = SPLIT;
    if (attempt == SPLIT) {
      if (!maySplit) break;
      if (partnerSlot >= 0) subtract(scene, &partner);
      standing = alone.value - kPrice;
    }
    Life a = own;
    Life b = partner;
    if (!guess(scene, (Attempt)attempt, alone.doubts.slant, &a, &b)) continue;
    const Outcome outcome = fitBoth(scene, (Attempt)attempt, &a, &b, standing + best);
    if (attempt == ALONE) {
      const float worth = own.worth;
      alone = outcome.last;
      move->own = own = a;
      move->gain = alone.value - (isProposal ? 0.0f : outcome.first.doubts.value);
      if (!paysItsWay(scene, &own)) move->own.light = 0.0f;
      // A life that has just changed this much first lets its neighbours follow.
      if (move->own.light == 0.0f || isProposal || move->gain >= worth) return;
      continue;
    }
    if (attempt == KEEP_BOTH) standing = alone.alone + outcome.first.doubts.value - priceOf(box, &own, &partner);
    const float gain = outcome.value - priceOf(box, &a, &b) - standing;
    if (gain > best && (attempt < SPLIT || (paysItsWay(scene, &a) && paysItsWay(scene, &b)))) {
      best = gain;
      move->own = a;
      move->other = b;
      move->partner = attempt < SPLIT ? partnerSlot : -1;
    }
  }
  if (best > 1.0f) move->gain += best;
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
INLINE void placeBid(const Box* box, const Move* move, const Life* place, int slot, int turn) {
  const float gain = move->gain;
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

/// One task: the turn of the life in `slot`.
INLINE void takeTurn(const Box* box, int slot, int turn, bool maySplit) {
  const Life old = box->lives[slot];
  const Neighbours neighbours = neighboursOf(box, &old, slot);
  if (neighbours.mustWait) {
    if (IS_LEADER) makeRestless(box, slot, WAITS, turn);
    return;
  }
  const bool isProposal = old.worth == 0.0f;
  const int partnerSlot = isProposal || neighbours.overlap <= kCoupled ? -1 : neighbours.closest;
  Life partner = box->lives[partnerSlot < 0 ? slot : partnerSlot];
  if (partnerSlot < 0) partner.light = 0.0f;
  Move move = {noLife(), noLife(), -1, 0.0f};
  Scene scene;
  scene.box = box;
  frameScene(&scene, &old, &partner, kFlank);
  if (scene.frames >= 2) {
    const Opening opening = openScene(&scene, &old, slot, &partner, partnerSlot);
    if (!isProposal || opening.value > 0.5f * kPrice) {
      move.own = old;
      if (isProposal) move.own = opening.life;
      improve(&scene, &move, partner, partnerSlot, isProposal, maySplit);
    }
  }
  // A proposal just goes. A life that goes leaves its light to its neighbours, which must wait for that.
  if (move.own.light == 0.0f && move.partner < 0) move.gain = isProposal ? 0.0f : larger(old.worth, kLargeGain);
  Life place = old;
  if (move.own.light > 0.0f) place = move.own;
  if (IS_LEADER) placeBid(box, &move, &place, slot, turn);
}
