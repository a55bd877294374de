// Variant "local": a work-group puts the scores of its tile and a halo around it into local memory, which lies on
// the chip, and compares neighbours there. There is one work-item a pixel, as in "plain", but no picture of scores goes
// through global memory.
//
// It covers every setting. `tile` has room for the group's pixels plus a halo of params.radius on each side.

kernel void searchLocal(Params params, global const Sample* frames, constant Sum* weights, global const Sum* thresholds,
                        global uint* marks, global uint* flags, local Sum* tile) {
  const Pair pair = pairAt(params, frames, weights, get_global_id(2));
  const int2 size = (int2)(get_local_size(0), get_local_size(1));
  const int2 item = (int2)(get_local_id(0), get_local_id(1));
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 corner = pixel - item - params.radius;
  const int2 span = size + 2 * params.radius;

  for (int i = item.y * size.x + item.x; i < span.x * span.y; i += size.x * size.y) {
    const int2 at = corner + (int2)(i % span.x, i / span.x);
    tile[i] = isInPicture(params, at.x, at.y) ? scoreAt(pair, at.x, at.y) : NO_SCORE;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // Every item must get here, so none may return earlier.

  local const Sum* centre = tile + (item.y + params.radius) * span.x + item.x + params.radius;
  bool wins = *centre > floorOf(params);
  for (int dy = -params.radius; wins && dy <= params.radius; ++dy) {
    for (int dx = -reachInRow(params, dy); dx <= reachInRow(params, dy); ++dx)
      wins &= beats(*centre, centre[dy * span.x + dx], dx, dy);
  }
  if (wins && qualifies(pair, thresholds, pixel.x, pixel.y, *centre)) mark(pair, marks, flags, pixel.x, pixel.y, 1);
}
