// The search for candidates follows one tile of the picture through time, so that its planes stay in a core's cache.
#include "core/backends/cpu/event_search.h"

#include <bit>

#include "core/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/backends/cpu/event_search.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace framepeak::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

class TileSearch {
 public:
  /// Candidates are sought in `tile`. The planes hold a halo of two more pixels on each side, for a peak's neighbours
  /// and their slopes. That halo lies inside the picture.
  TileSearch(const CandidateSearch& search, const Footage& footage, Region tile)
      : search_(search),
        footage_(footage),
        shape_(footage.shape()),
        area_{tile.x - 2, tile.y - 2, tile.width + 4, tile.height + 4},
        pitch_(static_cast<int>(hwy::RoundUpTo(area_.width, kMostLanes))),
        planeSize_(static_cast<std::size_t>(pitch_) * area_.height + kMostLanes),
        memory_(hwy::AllocateAligned<float>(planeSize_ * kPlanes + pitch_ + 4 * kMostLanes)),
        highPlaces_(planeSize_ / hn::Lanes(Tag())) {
    if (!memory_) throw std::bad_alloc();
    std::fill_n(memory_.get(), planeSize_ * kPlanes + pitch_ + 4 * kMostLanes, 0.0F);
  }

  void run(FrameRange frames, std::vector<Candidate>& found) {
    const FrameRange needed = CandidateSearch::framesFor(frames);
    for (int t = needed.first; t < needed.end(); ++t) {
      if (t >= footage_.held().first && t < footage_.held().end()) {
        switch (shape_.type) {
          case SampleType::UInt8:
            smooth<std::uint8_t>(t);
            break;
          case SampleType::UInt16:
            smooth<std::uint16_t>(t);
            break;
          case SampleType::Int16:
            smooth<std::int16_t>(t);
            break;
          case SampleType::Float32:
            smooth<float>(t);
        }
      }
      if (t > needed.first) subtract(t - 1);
      // Each span is searched as soon as its step after the frame is known.
      for (int span = 0; span < CandidateSearch::kSpans; ++span) {
        const int frame = t - 1 - (1 << span);
        if (frame >= frames.first && frame < frames.end() && footage_.changeAfter(frame).isCut == 0) {
          findPeaks(span, frame, found);
        }
      }
    }
  }

 private:
  static constexpr int kMostLanes = 16;
  using Tag = hn::CappedTag<float, kMostLanes>;
  using Vector = hn::Vec<Tag>;

  /// How many planes are kept of the smoothed frames, the variances, and the steps of each span.
  static constexpr std::array<int, 5> kRings{2, 5, 3, 5, 3};
  static constexpr std::array<int, 5> kRingStarts{0, 2, 7, 10, 15};
  static constexpr int kPlanes = 18;

  [[nodiscard]] float* plane(int ring, int frame) const {
    return &memory_[planeSize_ * (kRingStarts[ring] + (frame + 30) % kRings[ring])];
  }
  [[nodiscard]] float* smoothed(int frame) const { return plane(0, frame); }
  [[nodiscard]] float* variances(int frame) const { return plane(1, frame); }
  [[nodiscard]] float* steps(int span, int frame) const { return plane(2 + span, frame); }

  template <class Sample>
  static HWY_INLINE auto load(const Sample* samples) {
    if constexpr (std::is_same_v<Sample, float>) {
      return hn::LoadU(Tag(), samples);
    } else {
      return hn::PromoteTo(hn::Rebind<std::int32_t, Tag>(), hn::LoadU(hn::Rebind<Sample, Tag>(), samples));
    }
  }
  template <class Values>
  static HWY_INLINE Vector toFloats(Values values) {
    if constexpr (std::is_same_v<Values, Vector>) {
      return values;
    } else {
      return hn::ConvertTo(Tag(), values);
    }
  }

  /// The usual reaches get loops that the compiler can unroll.
  template <class Sample>
  void smooth(int frame) {
    if (search_.reach == 3) return smoothWith<Sample, 3>(frame);
    if (search_.reach == 4) return smoothWith<Sample, 4>(frame);
    smoothWith<Sample, 0>(frame);
  }

  template <class Sample, int kReach>
  void smoothWith(int frame) {
    const Tag tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    const int reach = kReach > 0 ? kReach : search_.reach;
    const auto down = search_.down;
    const auto across = search_.across;
    const auto* const picture = reinterpret_cast<const Sample*>(footage_.shot(frame).pixels) + area_.x;
    float* const columns = &memory_[planeSize_ * kPlanes + kMostLanes];
    const int first = std::max(-reach, -area_.x);
    const int end = std::min(area_.width + reach, shape_.width - area_.x);
    const int pitch = pitch_;
    float* out = smoothed(frame);
    for (int y = area_.y; y < area_.bottom(); ++y, out += pitch) {
      std::array<const Sample*, 2 * CandidateSearch::kMostReach + 1> rows;
      for (int k = -reach; k <= reach; ++k) {
        rows[reach + k] = picture + static_cast<std::size_t>(std::clamp(y + k, 0, shape_.height - 1)) * shape_.width;
      }
      if (frame + 1 < footage_.held().end()) {
        const auto* const coming =
            reinterpret_cast<const Sample*>(footage_.shot(frame + 1).pixels) + area_.x + (rows[reach] - picture);
        for (int x = 0; x < area_.width; x += 64 / sizeof(Sample)) hwy::Prefetch(coming + x);
      }
      for (int next = first; next < end && end - first >= lanes; next += lanes) {
        const int x = std::min(next, end - lanes);  // The last vector overlaps the one before.
        Vector sum = hn::Mul(hn::Set(tag, down[0]), toFloats(load(rows[reach] + x)));
#pragma GCC unroll 4
        for (int k = 1; k <= reach; ++k) {
          const Vector both = toFloats(hn::Add(load(rows[reach - k] + x), load(rows[reach + k] + x)));
          sum = hn::Add(sum, hn::Mul(hn::Set(tag, down[k]), both));
        }
        hn::StoreU(sum, tag, columns + x);
      }
      for (int x = first; x < end && end - first < lanes; ++x) {
        columns[x] = down[0] * rows[reach][x];
        for (int k = 1; k <= reach; ++k) columns[x] += down[k] * (rows[reach - k][x] + rows[reach + k][x]);
      }
      for (int x = -reach; x < first; ++x) columns[x] = columns[first];
      for (int x = end; x < area_.width + reach; ++x) columns[x] = columns[end - 1];
      for (int x = 0; x < pitch; x += lanes) {
        Vector sum = hn::Mul(hn::Set(tag, across[0]), hn::Load(tag, columns + x));
#pragma GCC unroll 4
        for (int k = 1; k <= reach; ++k) {
          const Vector both = hn::Add(hn::LoadU(tag, columns + x - k), hn::LoadU(tag, columns + x + k));
          sum = hn::Add(sum, hn::Mul(hn::Set(tag, across[k]), both));
        }
        hn::Store(sum, tag, out + x);
      }
    }
  }

  /// Makes the difference of `frame`, and from it the steps of the longer spans that it completes.
  void subtract(int frame) {
    const Tag tag;
    const FrameChange change = footage_.changeAfter(frame);
    const float* const earlier = smoothed(frame);
    const float* const later = smoothed(frame + 1);
    float* const variance = variances(frame);
    const std::array ones{steps(0, frame - 2), steps(0, frame - 1), steps(0, frame)};
    const std::array twos{steps(1, frame - 5), steps(1, frame - 3), steps(1, frame - 1)};
    float* const four = steps(2, frame - 3);
    const Vector darkest = hn::Set(tag, search_.darkest);
    const Vector slope = hn::Set(tag, search_.slope);
    const int pitch = pitch_;
    const auto sumAt = [&](int i) HWY_ATTR { return hn::Add(hn::LoadU(tag, earlier + i), hn::LoadU(tag, later + i)); };
    const auto widen = [&](const std::array<float*, 3>& shorter, Vector newest, int i) HWY_ATTR {
      const Vector middle = hn::Load(tag, shorter[1] + i);
      hn::Store(newest, tag, shorter[2] + i);
      return hn::Add(hn::Add(hn::Load(tag, shorter[0] + i), newest), hn::Add(middle, middle));
    };
    for (int i = pitch, end = pitch * (area_.height - 1); i < end; i += static_cast<int>(hn::Lanes(tag))) {
      const Vector sum = sumAt(i);
      Vector step = hn::Sub(hn::Sub(hn::Load(tag, earlier + i), hn::Load(tag, later + i)),
                            hn::Add(hn::Mul(hn::Set(tag, change.gain), sum), hn::Set(tag, change.offset)));
      if (change.moves()) {
        step = hn::Sub(step, hn::Add(hn::Mul(hn::Set(tag, change.x), hn::Sub(sumAt(i + 1), sumAt(i - 1))),
                                     hn::Mul(hn::Set(tag, change.y), hn::Sub(sumAt(i + pitch), sumAt(i - pitch)))));
      }
      if (change.isCut != 0) step = hn::Zero(tag);
      const Vector light = hn::Sub(sum, darkest);
      hn::Store(hn::Add(hn::Set(tag, 1), hn::Mul(slope, hn::IfThenElseZero(hn::Gt(light, hn::Zero(tag)), light))), tag,
                variance + i);
      hn::Store(widen(twos, widen(ones, step, i), i), tag, four + i);
    }
  }

  void findPeaks(int span, int frame, std::vector<Candidate>& found) {
    for (const int sign : {1, -1}) {
      if (search_.direction == (sign > 0 ? Direction::Rising : Direction::Falling)) continue;
      const Tag tag;
      const auto lanes = static_cast<int>(hn::Lanes(tag));
      const float* const variance = variances(frame);
      const float* const here = steps(span, frame);
      const std::array<const float*, 5> before{steps(span, frame - 1), here - pitch_, here - 1, here - pitch_ - 1,
                                               here - pitch_ + 1};
      const std::array<const float*, 5> after{steps(span, frame + 1), here + pitch_, here + 1, here + pitch_ + 1,
                                              here + pitch_ - 1};
      const Vector threshold = hn::Set(tag, search_.thresholds[span]);
      const Vector flip = hn::Set(tag, sign > 0 ? 0.0F : -0.0F);
      const auto heightAt = [&](int i) HWY_ATTR { return hn::Xor(flip, hn::Load(tag, here + i)); };
      const auto isHighAt = [&](int i) HWY_ATTR {
        return hn::Gt(hn::Mul(heightAt(i), hn::Abs(heightAt(i))), hn::Mul(threshold, hn::Load(tag, variance + i)));
      };
      // The high vectors are listed first, with no branch, as the processor could not guess which they are.
      int* listEnd = highPlaces_.data();
      for (int i = 2 * pitch_, end = pitch_ * (area_.height - 2); i < end; i += lanes) {
        *listEnd = i;
        listEnd += hn::AllFalse(tag, isHighAt(i)) ? 0 : 1;
      }
      for (const int i : std::span(highPlaces_.data(), listEnd)) {
        const Vector height = heightAt(i);
        auto isPeak = isHighAt(i);
#pragma GCC unroll 5
        for (int k = span == 0 ? 1 : 0; k < 5; ++k) {
          isPeak = hn::AndNot(hn::Or(hn::Ge(hn::Xor(flip, hn::LoadU(tag, before[k] + i)), height),
                                     hn::Gt(hn::Xor(flip, hn::LoadU(tag, after[k] + i)), height)),
                              isPeak);
        }
        if (hn::AllFalse(tag, isPeak)) continue;
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(tag, isPeak, bytes.data());
        for (unsigned bits = bytes[0] | bytes[1] << 8; bits != 0; bits &= bits - 1) {
          const int x = i % pitch_ + std::countr_zero(bits);
          if (x < 2 || x >= area_.width - 2) continue;
          found.push_back({frame, static_cast<std::uint16_t>(area_.y + i / pitch_),
                           static_cast<std::uint16_t>(area_.x + x), static_cast<std::uint16_t>(1 << span),
                           static_cast<std::int16_t>(sign)});
        }
      }
    }
  }

  const CandidateSearch& search_;
  const Footage& footage_;
  FrameShape shape_;
  Region area_;
  int pitch_;
  std::size_t planeSize_;
  hwy::AlignedFreeUniquePtr<float[]> memory_;  ///< The planes, then one row with margins.
  std::vector<int> highPlaces_;
};

void searchTile(const CandidateSearch& search, const Footage& footage, Region tile, FrameRange frames,
                std::vector<Candidate>& found) {
  TileSearch(search, footage, tile).run(frames, found);
}

}  // namespace framepeak::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace framepeak::cpu {

HWY_EXPORT(searchTile);

std::vector<Candidate> findCandidates(const CandidateSearch& search, const Footage& footage, FrameRange frames,
                                      int threads) {
  constexpr int kTileWidth = 252;
  constexpr int kTileHeight = 32;
  constexpr int kEdge = CandidateSearch::kEdge;
  const FrameShape shape = footage.shape();
  std::vector<Region> tiles;
  for (int y = kEdge; y < shape.height - kEdge; y += kTileHeight) {
    for (int x = kEdge; x < shape.width - kEdge; x += kTileWidth) {
      tiles.push_back(
          {x, y, std::min(kTileWidth, shape.width - kEdge - x), std::min(kTileHeight, shape.height - kEdge - y)});
    }
  }
  if (tiles.empty()) return {};
  // With few tiles, time is split too. Each run pays for the frames around it.
  const auto tileCount = static_cast<int>(tiles.size());
  const int runs = std::clamp(std::min(3 * threads / tileCount, frames.count / 32), 1, frames.count);
  std::vector<std::vector<Candidate>> parts(tiles.size() * runs);
  const auto searchPart = [&](int i) {
    std::vector<Candidate> found;
    HWY_DYNAMIC_DISPATCH(searchTile)(search, footage, tiles[i % tileCount], frames.share(i / tileCount, runs), found);
    parts[i] = std::move(found);
  };
  parallelFor(tileCount * runs, searchPart, threads);
  std::vector<Candidate> candidates;
  for (const std::vector<Candidate>& part : parts) candidates.insert(candidates.end(), part.begin(), part.end());
  sortCandidates(candidates, frames);
  return candidates;
}

}  // namespace framepeak::cpu
#endif
