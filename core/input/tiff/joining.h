#pragma once

#include "core/input/tiff/file_set.h"
#include "core/input/tiff/input_index.h"

namespace framepeak::tiff {

struct PlacedSet : FileSet {
  Coordinates place;  ///< From its file's name.
};

/// Moves the files of `sets` into `data`, appending each set to those with the same place in their names. With
/// `trustChannelNames`, pages that name the same channel share a track, wherever they stand in their files.
void joinSets(std::vector<PlacedSet>& sets, bool trustChannelNames, InputIndex& data);

}  // namespace framepeak::tiff
