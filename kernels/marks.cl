// How maxima leave the device: as a short list in reading order, with no sorting and no list that could overflow.
//
// 1. A search kernel calls mark(), which sets one bit a maximum and counts it, both in its segment of 1,024 bits and
//    in its block of 64 segments.
// 2. The host reads the blocks' totals, and writes back where each block's maxima start in the list.
// 3. gather() turns the bits into entries, and clears them for the next search.
//
// Few maxima touch few words, so a sparse result costs almost nothing. Requires eight.cl and profile.cl.

#define SEGMENT_BITS (SEGMENT_WORDS * 32)

typedef struct __attribute__((aligned(8))) {
  ushort x;
  ushort y;
  Sum sum;
} Maximum;

/// Rows are padded, so that eight pixels side by side never straddle two words.
INLINE int bitsPerRow(Job job) {
  return (job.width + 7) / 8 * 8;
}

/// `counts` holds the totals of all blocks, and then the counts of all segments.
INLINE global uint* segmentCounts(Job job, global uint* counts) {
  return counts + job.pairCount * job.blocksPerFrame;
}

/// Bit n of `maxima` stands for the pixel (x + n, y).
INLINE void mark(Pair pair, global uint* marks, global uint* counts, int x, int y, uint maxima) {
  const uint bit = y * bitsPerRow(pair.job) + x;
  const uint segment = pair.index * pair.job.blocksPerFrame * SEGMENTS_PER_BLOCK + bit / SEGMENT_BITS;
  atomic_or(marks + segment * SEGMENT_WORDS + bit % SEGMENT_BITS / 32, maxima << bit % 32);
  atomic_add(segmentCounts(pair.job, counts) + segment, popcount(maxima));
  atomic_add(counts + segment / SEGMENTS_PER_BLOCK, popcount(maxima));
}

/// One work-item for each segment, from `firstSegment` on. `profiles` may be null.
kernel void gather(Job job, global const Sample* frames, constant Sum* weights, global uint* marks, global uint* counts,
                   int firstSegment, global Maximum* maxima, global Sum* profiles) {
  const uint segment = firstSegment + get_global_id(0);
  global const uint* inSegment = segmentCounts(job, counts);
  if (inSegment[segment] == 0) return;

  uint next = counts[segment / SEGMENTS_PER_BLOCK];
  for (uint before = segment - segment % SEGMENTS_PER_BLOCK; before < segment; ++before) next += inSegment[before];

  // Finding the words first lets neighbouring work-items do the slow part in step.
  global uint* words = marks + segment * SEGMENT_WORDS;
  uint filledWords = 0;
  for (int i = 0; i < SEGMENT_WORDS / 8; ++i) filledWords |= bitsOf(((global uint8*)words)[i] != 0) << 8 * i;

  const uint segmentsPerFrame = job.blocksPerFrame * SEGMENTS_PER_BLOCK;
  const Pair pair = pairAt(job, frames, weights, segment / segmentsPerFrame);
  for (; filledWords; filledWords &= filledWords - 1) {
    const int word = lowestBit(filledWords);
    for (uint bits = words[word]; bits; bits &= bits - 1, ++next) {
      const uint bit = segment % segmentsPerFrame * SEGMENT_BITS + word * 32 + lowestBit(bits);
      const int x = bit % bitsPerRow(job);
      const int y = bit / bitsPerRow(job);
      const Maximum maximum = {x, y, sumAt(pair, x, y)};
      maxima[next] = maximum;
      if (profiles) writeProfile(pair, x, y, maximum.sum, profiles + 9 * (size_t)next);
    }
    words[word] = 0;
  }
}
