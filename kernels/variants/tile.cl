// Variant "tuned", for any settings: the tile of "local" with the vectors of "vector". Each score is computed once,
// eight at a time, and compared with its nearest neighbours eight at a time. Only the winners, about one in ten at
// most, are looked at singly.
//
// One work-group of any size takes a tile of the region. `scores` has TILE_PITCH columns, and TILE_HEIGHT rows plus a
// halo of params.radius above and below.

INLINE Sum8 scoresAt(local const Sum* place) {
  return *(local const Sum8*)place;
}

INLINE Sum8 highestOfThree(local const Sum* place) {
  const Sum8 centre = scoresAt(place);
  return max(centre, max(fromLeft(place[-1], centre), fromRight(centre, place[8])));
}

/// Which of eight scores beat the floor and the neighbours that touch them.
INLINE uint nearWinners(Params params, local const Sum* place) {
  const Sum8 centre = scoresAt(place);
  if (!anyAbove(centre, floorOf(params))) return 0;
  const Sum8 above = params.isSquare ? highestOfThree(place - TILE_PITCH) : scoresAt(place - TILE_PITCH);
  const Sum8 below = params.isSquare ? highestOfThree(place + TILE_PITCH) : scoresAt(place + TILE_PITCH);
  const Sum8 before = max(max(above, fromLeft(place[-1], centre)), (Sum8)(floorOf(params)));
  const Sum8 after = max(below, fromRight(centre, place[8]));
  return bitsOf((centre > before) & (centre >= after));
}

/// The rest of the neighbourhood, ring by ring, since the nearer rings rule out the most.
INLINE bool winsFarther(Params params, local const Sum* place) {
  bool wins = true;
  for (int ring = 2; wins && ring <= params.radius; ++ring) {
    const int side = params.isSquare ? ring : 0;
    Sum before = place[-ring];
    Sum after = place[ring];
    for (int i = -side; i <= side; ++i) {
      before = max(before, place[-ring * TILE_PITCH + i]);
      after = max(after, place[ring * TILE_PITCH + i]);
    }
    for (int i = 1; i < side; ++i) {
      before = max(before, max(place[-i * TILE_PITCH - ring], place[-i * TILE_PITCH + ring]));
      after = max(after, max(place[i * TILE_PITCH - ring], place[i * TILE_PITCH + ring]));
    }
    wins = *place > before && *place >= after;
  }
  return wins;
}

kernel void searchTiles(Params params, global const Sample* frames, constant Sum* weights, global const Sum* thresholds,
                        global uint* marks, global uint* flags, local Sum8* scores) {
  const Pair pair = pairAt(params, frames, weights, get_global_id(2));
  const int left = params.left / 8 * 8 + get_global_id(0) / get_local_size(0) * TILE_WIDTH;
  const int top = params.top + get_global_id(1) * TILE_HEIGHT;
  const uint rows = min(TILE_HEIGHT, params.bottom - top);

  for (uint i = get_local_id(0); i < (rows + 2 * params.radius) * (TILE_PITCH / 8); i += get_local_size(0)) {
    const int x = left - 8 + i % (TILE_PITCH / 8) * 8;
    const int y = top - params.radius + i / (TILE_PITCH / 8);
    const Sum8 eight = isInPicture(params, x, y) ? score8Of(sum8(pair, x, y), params.direction) : (Sum8)(NO_SCORE);
    scores[i] = ROWS_ALIGNED ? eight : x + LANES < params.width ? eight : (Sum8)(NO_SCORE);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_local_id(0); i < rows * (TILE_WIDTH / 8); i += get_local_size(0)) {
    const int column = i % (TILE_WIDTH / 8) * 8;
    const int row = i / (TILE_WIDTH / 8);
    local const Sum* place = (local const Sum*)scores + (params.radius + row) * TILE_PITCH + 8 + column;
    uint maxima = 0;
    for (uint near = nearWinners(params, place); near; near &= near - 1) {
      const int lane = lowestBit(near);
      if (qualifies(pair, thresholds, left + column + lane, top + row, place[lane]) &&
          winsFarther(params, place + lane))
        maxima |= 1 << lane;
    }
    if (maxima) mark(pair, marks, flags, left + column, top + row, maxima);
  }
}
