#pragma once

#include <vector>

#include "core/input/tiff/file.h"

namespace framepeak::tiff {

/// A stretch of a file's bytes.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
};

/// A hash of samples of a file's pixels. It tells a recording that has grown from a longer movie saved in its place.
class Fingerprint {
 public:
  static constexpr std::size_t kMostSamples = 64;
  static constexpr std::uint64_t kSampleBytes = 4096;

  Fingerprint() = default;
  /// No sample may be longer than kSampleBytes.
  Fingerprint(const File& file, std::vector<Extent> samples) : samples_(std::move(samples)), hash_(hashOf(file)) {}

  [[nodiscard]] bool matches(const File& file) const { return !samples_.empty() && hashOf(file) == hash_; }

 private:
  [[nodiscard]] std::size_t hashOf(const File& file) const;

  std::vector<Extent> samples_;
  std::size_t hash_ = 0;
};

}  // namespace framepeak::tiff
