// Stream compaction: maxima leave the device as a short list in reading order, with no sorting and no overflow.
//
// 1. A search kernel calls mark(), which sets one bit for each maximum and flags its segment of 1,024 bits.
// 2. countMarks() counts the bits of the flagged segments, and sums them over each block of 64 segments.
// 3. prefixSum() turns the blocks' totals into the places where their maxima start in the list.
// 4. compact() turns the bits into entries.
//
// Few maxima touch few words, so a sparse result costs almost nothing. Requires vectors.cl and profile.cl.

#define SEGMENT_BITS (SEGMENT_WORDS * 32)

typedef struct __attribute__((aligned(8))) {
  ushort x;
  ushort y;
  Sum sum;
} Maximum;

/// Rows are padded, so that eight pixels side by side never straddle two words.
INLINE int bitsPerRow(Params params) {
  return (params.width + 7) / 8 * 8;
}

/// The word of `marks` that has a pixel's bit.
INLINE uint wordOf(Pair pair, int x, int y) {
  return pair.index * pair.params.blocksPerFrame * SEGMENTS_PER_BLOCK * SEGMENT_WORDS +
         (y * bitsPerRow(pair.params) + x) / 32U;
}

/// Bit n of `maxima` stands for the pixel (x + n, y).
INLINE void mark(Pair pair, global uint* marks, global uint* flags, int x, int y, uint maxima) {
  atomic_or(marks + wordOf(pair, x, y), maxima << (y * bitsPerRow(pair.params) + x) % 32U);
  // Counting here would make thousands of work-items queue for one counter.
  flags[wordOf(pair, x, y) / SEGMENT_WORDS] = 1;
}

/// Does the work of clEnqueueFillBuffer, whose writes Oclgrind's check for uninitialised values cannot follow.
kernel void clear(global uint4* words) {
  words[get_global_id(0)] = 0;
}

/// One work-group for each block, of any size. A flag becomes 1 plus the number of maxima before it in its block.
kernel void countMarks(global const uint8* marks, global uint* flags, global uint* totals) {
  local uint counts[SEGMENTS_PER_BLOCK];
  const uint first = get_group_id(0) * SEGMENTS_PER_BLOCK;
  for (uint i = get_local_id(0); i < SEGMENTS_PER_BLOCK; i += get_local_size(0)) {
    uint8 bits = 0;
    if (flags[first + i]) {
      for (int part = 0; part < SEGMENT_WORDS / 8; ++part)
        bits += popcount(marks[(first + i) * (SEGMENT_WORDS / 8) + part]);
    }
    counts[i] = TOTAL(bits);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_local_id(0); i < SEGMENTS_PER_BLOCK; i += get_local_size(0)) {
    if (counts[i] == 0 && i < SEGMENTS_PER_BLOCK - 1) continue;
    uint before = 0;
    for (uint other = 0; other < i; ++other) before += counts[other];
    if (counts[i]) flags[first + i] = 1 + before;
    if (i == SEGMENTS_PER_BLOCK - 1) totals[get_group_id(0)] = before + counts[i];
  }
}

/// An exclusive prefix sum: each total becomes the sum of those before it, and the grand total is appended. It takes
/// one work-group of at most PREFIX_SUM_ITEMS, in which each item has a stretch of the blocks.
kernel void prefixSum(global uint* totals, uint blocks) {
  local uint sums[PREFIX_SUM_ITEMS];
  const uint item = get_local_id(0);
  const uint length = (blocks + get_local_size(0) - 1) / get_local_size(0);
  const uint end = min((item + 1) * length, blocks);
  uint mine = 0;
#pragma unroll 8
  for (uint i = item * length; i < end; ++i) mine += totals[i];

  // Each round doubles the number of earlier items whose sums an item has added.
  uint upToMine = mine;
  for (uint back = 1; back < get_local_size(0); back *= 2) {
    sums[item] = upToMine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= back) upToMine += sums[item - back];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  uint start = upToMine - mine;
#pragma unroll 8
  for (uint i = item * length; i < end; ++i) {
    const uint total = totals[i];
    totals[i] = start;
    start += total;
  }
  if (item == get_local_size(0) - 1) totals[blocks] = start;
}

/// sumAt(), with the usual reach as a constant. The compiler then unrolls the loops, and the loads travel together.
INLINE Sum unrolledSumAt(Pair pair, int x, int y) {
  Pair usual = pair;
  usual.params.maskReach = 1;
  return pair.params.maskReach == 1 ? sumAt(usual, x, y) : sumAt(pair, x, y);
}

/// Lists the maxima of the blocks from `firstBlock` to before `endBlock`, unless there are more than `room`. With few
/// maxima, one work-item takes a segment and clears it for the next search. With many, `isDense` gives each word a
/// work-item, and the host clears. `profiles` may be null.
///
/// A search may leave in `sums`, for each word of `marks`, the sum of one of its maxima. Most words have only one,
/// which then needs no second trip to the frames. Otherwise `sums` is null.
kernel void compact(Params params, global const Sample* frames, constant Sum* weights, global uint* marks,
                    global uint* flags, global const uint* starts, uint firstBlock, uint endBlock, uint room,
                    int isDense, global const Sum* sums, global Maximum* maxima, global Sum* profiles) {
  const uint segment =
      firstBlock * SEGMENTS_PER_BLOCK + (isDense ? get_global_id(0) / SEGMENT_WORDS : get_global_id(0));
  if (!flags[segment] || starts[endBlock] - starts[firstBlock] > room) return;
  uint next = starts[segment / SEGMENTS_PER_BLOCK] - starts[firstBlock] + flags[segment] - 1;

  // Finding the words that have marks first keeps neighbouring work-items from diverging in the slow loop below.
  global uint* words = marks + segment * SEGMENT_WORDS;
  uint myWords = 0;
  if (isDense) {
    const uint word = get_global_id(0) % SEGMENT_WORDS;
    for (uint before = 0; before < word; ++before) next += popcount(words[before]);
    myWords = 1U << word;
  } else {
    for (int i = 0; i < SEGMENT_WORDS / 8; ++i) myWords |= bitsOf(((global uint8*)words)[i] != 0) << 8 * i;
    flags[segment] = 0;
  }

  const uint segmentsPerFrame = params.blocksPerFrame * SEGMENTS_PER_BLOCK;
  const Pair pair = pairAt(params, frames, weights, segment / segmentsPerFrame);
  for (; myWords; myWords &= myWords - 1) {
    const int word = lowestBit(myWords);
    const bool isKnown = sums && popcount(words[word]) == 1;
    for (uint bits = words[word]; bits; bits &= bits - 1, ++next) {
      const uint bit = segment % segmentsPerFrame * SEGMENT_BITS + word * 32 + lowestBit(bits);
      const int x = bit % bitsPerRow(params);
      const int y = bit / bitsPerRow(params);
      const Maximum maximum = {x, y, isKnown ? sums[segment * SEGMENT_WORDS + word] : unrolledSumAt(pair, x, y)};
      maxima[next] = maximum;
      if (profiles) writeProfile(pair, x, y, maximum.sum, profiles + 9 * (size_t)next);
    }
    if (!isDense) words[word] = 0;
  }
}
