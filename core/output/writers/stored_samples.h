#pragma once

#include "core/model/sink.h"
#include "core/output/writers/tiff_layout.h"

namespace framepeak {

/// Puts a frame's response into sample number `sample` of each pixel of `page`, starting with sample 0.
/// For an integer type it is rounded, halves away from zero, and clamped to what the type's bits hold.
void storeSamples(const FrameResult& result, const TiffLayout& layout, int sample, std::span<std::byte> page);

}  // namespace framepeak
