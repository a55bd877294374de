#pragma once

#include <vector>

#include "core/method/molecules/lives.h"
#include "core/model/frame.h"

/// How a movie is cut into boxes. The cuts depend on nothing but its size, and no box knows of another. That is why
/// every range, shard, memory budget and device gives the same rows.
namespace framepeak {

/// The result frames whose rows come from one box. Block `b` begins at result frame `b * kBlockFrames`.
inline constexpr int kBlockFrames = lives::BOX_FRAMES - lives::WINDOW;

/// The frames that the boxes of a block look at. The movie may not have them all.
[[nodiscard]] inline FrameRange framesOfBlock(int block) {
  return {block * kBlockFrames + 1 - lives::WINDOW / 2, lives::BOX_FRAMES};
}

struct Tile {
  Region area;  ///< What its boxes look at. All tiles of a picture have the same size.
  Region own;   ///< Where their rows lie.
};

/// The tiles that own a part of `wanted`, in reading order.
[[nodiscard]] std::vector<Tile> tilesOf(FrameShape shape, Region wanted);

/// The smallest region that holds both.
[[nodiscard]] Region united(Region a, Region b);

}  // namespace framepeak
