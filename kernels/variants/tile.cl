// Variant "tuned", for any settings: the tile of "local" with the vectors of "vector". Each score is computed once,
// eight at a time, and meets its nearest neighbours as a vector. Only those that survive that, about one in ten at
// most, are looked at singly.
//
// One work-group of any size takes a tile of the region. `scores` has TILE_PITCH columns, and TILE_HEIGHT rows plus
// job.radius above and below.

INLINE Sum8 scoresAt(local const Sum* place) {
  return *(local const Sum8*)place;
}

INLINE Sum8 highestOfThree(local const Sum* place) {
  const Sum8 centre = scoresAt(place);
  return max(centre, max(fromLeft(place[-1], centre), fromRight(centre, place[8])));
}

/// Which of eight scores beat the floor and the neighbours that touch them.
INLINE uint nearWinners(Job job, local const Sum* place) {
  const Sum8 centre = scoresAt(place);
  if (!anyAbove(centre, floorOf(job))) return 0;
  const Sum8 above = job.isSquare ? highestOfThree(place - TILE_PITCH) : scoresAt(place - TILE_PITCH);
  const Sum8 below = job.isSquare ? highestOfThree(place + TILE_PITCH) : scoresAt(place + TILE_PITCH);
  const Sum8 before = max(max(above, fromLeft(place[-1], centre)), (Sum8)(floorOf(job)));
  const Sum8 after = max(below, fromRight(centre, place[8]));
  return bitsOf((centre > before) & (centre >= after));
}

/// The rest of the neighbourhood, ring by ring, since the nearer rings rule out the most.
INLINE bool winsFarther(Job job, local const Sum* place) {
  bool wins = true;
  for (int ring = 2; wins && ring <= job.radius; ++ring) {
    const int side = job.isSquare ? ring : 0;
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

kernel void searchTiles(Job job, global const Sample* frames, constant Sum* weights, global const Sum* cuts,
                        global uint* marks, global uint* flags, local Sum8* scores) {
  const Pair pair = pairAt(job, frames, weights, get_group_id(2));
  const int left = job.left / 8 * 8 + get_group_id(0) * TILE_WIDTH;
  const int top = job.top + get_group_id(1) * TILE_HEIGHT;
  const uint rows = min(TILE_HEIGHT, job.bottom - top);

  for (uint i = get_local_id(0); i < (rows + 2 * job.radius) * (TILE_PITCH / 8); i += get_local_size(0)) {
    const int x = left - 8 + i % (TILE_PITCH / 8) * 8;
    const int y = top - job.radius + i / (TILE_PITCH / 8);
    const Sum8 eight = isInPicture(job, x, y) ? score8Of(sum8(pair, x, y), job.direction) : (Sum8)(NO_SCORE);
    scores[i] = ROWS_ALIGNED ? eight : x + LANES < job.width ? eight : (Sum8)(NO_SCORE);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_local_id(0); i < rows * (TILE_WIDTH / 8); i += get_local_size(0)) {
    const int column = i % (TILE_WIDTH / 8) * 8;
    const int row = i / (TILE_WIDTH / 8);
    local const Sum* place = (local const Sum*)scores + (job.radius + row) * TILE_PITCH + 8 + column;
    uint maxima = 0;
    for (uint near = nearWinners(job, place); near; near &= near - 1) {
      const int lane = lowestBit(near);
      if (qualifies(pair, cuts, left + column + lane, top + row, place[lane]) && winsFarther(job, place + lane))
        maxima |= 1 << lane;
    }
    if (maxima) mark(pair, marks, flags, left + column, top + row, maxima);
  }
}
