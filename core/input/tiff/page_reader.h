#pragma once

#include "core/input/tiff/stack.h"

namespace framepeak::tiff {

/// Which samples of each pixel make a frame: one, or the rounded mean of three.
struct SampleChoice {
  int first = 0;
  int count = 1;
};

/// Fills `frame`, which has `stack.format.frameShape()`, from a page of `stack`, whose file is `file`. A plain page
/// of grey pixels takes one read and nothing else. Safe on any number of threads. Throws Error.
void readPage(const File& file, const Stack& stack, Page page, SampleChoice choice, std::span<std::byte> frame);

}  // namespace framepeak::tiff
