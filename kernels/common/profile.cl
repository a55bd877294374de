// What the host needs to refine a maximum's position: nine gauss5 sums, at it and around it.
//
// Requires method.cl.

INLINE Sum smooth5(const Sum* v) {
  return v[0] + 4 * v[1] + 6 * v[2] + 4 * v[3] + v[4];
}

/// What a pixel says about the place of a spot whose sum is `peak`. Repeated edge pixels would pull the spot outwards,
/// and a neighbour that switches the other way would push it aside, so both count as no change.
INLINE Sum spotAt(Pair pair, int x, int y, Sum peak) {
  const Sum value = differenceAt(pair, x, y);
  const bool belongs = isInPicture(pair.params, x, y) && (value < 0) == (peak < 0);
  return belongs || !pair.params.partner ? value : 0;
}

INLINE void writeProfile(Pair pair, int x, int y, Sum peak, global Sum* profile) {
  Sum down[3][7];
#pragma unroll
  for (int column = 0; column < 7; ++column) {
    Sum d[7];
#pragma unroll
    for (int i = 0; i < 7; ++i) d[i] = spotAt(pair, x + column - 3, y + i - 3, peak);
    for (int i = 0; i < 3; ++i) down[i][column] = smooth5(d + i);
  }
#pragma unroll
  for (int i = 0; i < 9; ++i) {
    const Sum total = smooth5(down[i / 3] + i % 3);
    profile[i] = IS_FINITE(total) ? total : NO_SCORE;
  }
}
