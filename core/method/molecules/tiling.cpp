#include "core/method/molecules/tiling.h"

namespace framepeak {
namespace {

constexpr int kOverlap = 2 * lives::LANES;  // A patch's width on each side of a seam.
constexpr int kLargestSide = lives::MOST_SIDE;
constexpr int kMostCells = kLargestSide / lives::CELL_SIDE * (kLargestSide / lives::CELL_SIDE) * lives::CELLS_DEEP;
static_assert(kMostCells * lives::CELL_SLOTS <= 1 << lives::SLOT_BITS);

struct Cut {
  int first, size, ownFirst, ownEnd;
};

std::vector<Cut> cutsOf(int side) {
  const int count = side <= kLargestSide ? 1 : (side - kOverlap - 1) / (kLargestSide - kOverlap) + 1;
  const int size = (side + (count - 1) * kOverlap + count - 1) / count;
  std::vector<Cut> cuts{{0, size, 0, side}};
  for (int i = 1; i < count; ++i) {
    const int first = (side - size) * i / (count - 1);
    const int seam = (cuts.back().first + size + first) / 2;
    cuts.back().ownEnd = seam;
    cuts.push_back({first, size, seam, side});
  }
  return cuts;
}

}  // namespace

std::vector<Tile> tilesOf(FrameShape shape, Region wanted) {
  std::vector<Tile> tiles;
  for (const Cut& down : cutsOf(shape.height)) {
    for (const Cut& across : cutsOf(shape.width)) {
      if (across.ownEnd <= wanted.x || across.ownFirst >= wanted.right()) continue;
      if (down.ownEnd <= wanted.y || down.ownFirst >= wanted.bottom()) continue;
      tiles.push_back({{across.first, down.first, across.size, down.size},
                       {across.ownFirst, down.ownFirst, across.ownEnd - across.ownFirst, down.ownEnd - down.ownFirst}});
    }
  }
  return tiles;
}

Region united(Region a, Region b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

}  // namespace framepeak
