// The kernels that do not search: the whole response, the RMS of the difference, and a copy that measures memory.
//
// Requires vectors.cl.

/// Writes the sums of the first pair. One work-item takes eight pixels.
kernel void respond(Params params, global const Sample* frames, constant Sum* weights, global Sum* response) {
  const int x = get_global_id(0) * 8;
  const int y = get_global_id(1);
  if (x >= params.width) return;
  Sum8 sums = sum8(pairAt(params, frames, weights, 0), x, y);
#if IS_FLOAT
  sums = isnan(sums) ? (Sum8)(as_float(0x7fc00000)) : sums;  // Devices make different NaNs.
#endif
  Sum lanes[8];
  vstore8(sums, 0, lanes);
  for (int lane = 0; lane < min(8, params.width - x); ++lane) response[y * params.width + x + lane] = lanes[lane];
}

#if IS_FLOAT
/// The squares of floats span twice a float's range, so large, middling and small ones are summed apart, scaled by
/// 2^-160, 1 and 2^160. The fourth number counts them.
typedef float4 Squares;

INLINE Squares squaresOf(float8 values, int8 wanted) {
  const float8 size = wanted & isfinite(values) ? fabs(values) : 0.0f;
  const float8 large = size > 0x1p40f ? size * 0x1p-80f : 0.0f;
  const float8 middling = (size <= 0x1p40f) & (size >= 0x1p-40f) ? size : 0.0f;
  const float8 small = size < 0x1p-40f ? size * 0x1p80f : 0.0f;
  return (Squares)(TOTAL(large * large), TOTAL(middling * middling), TOTAL(small * small),
                   popcount(bitsOf(wanted & isfinite(values))));
}
#else
/// Exact: 64 bits hold the squares of four thousand million 16-bit differences.
typedef ulong Squares;

INLINE Squares squaresOf(int8 values, int8 wanted) {
  const uint8 size = abs(values & wanted);
  return TOTAL(convert_ulong8(size * size));
}
#endif

/// A parallel reduction. Each work-group sums the squared differences of `rows` rows of the region: every item adds up
/// its share, and then half of the items add the other half's, until one is left. The host adds the groups.
/// The group's size must be a power of two, and at most REDUCTION_ITEMS.
kernel void sumSquares(Params params, global const Sample* frames, constant Sum* weights, int rows,
                       global Squares* totals) {
  local Squares shares[REDUCTION_ITEMS];
  const Pair pair = pairAt(params, frames, weights, get_group_id(1));
  const int item = get_local_id(0);
  const int top = params.top + get_group_id(0) * rows;
  const int eightsPerRow = (params.right + 7) / 8 - params.left / 8;

  Squares share = 0;
  for (int i = item; i < min(rows, params.bottom - top) * eightsPerRow; i += get_local_size(0)) {
    const int x = (params.left / 8 + i % eightsPerRow) * 8;
    share += squaresOf(difference8(pair, x, top + i / eightsPerRow),
                       (x + LANES >= params.left) & (x + LANES < params.right));
  }
  shares[item] = share;
  for (int working = get_local_size(0) / 2; working > 0; working /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < working) shares[item] += shares[item + working];
  }
  if (item == 0) totals[pair.index * get_num_groups(0) + get_group_id(0)] = shares[0];
}

kernel void copy(global const uint4* from, global uint4* to) {
  to[get_global_id(0)] = from[get_global_id(0)];
}
