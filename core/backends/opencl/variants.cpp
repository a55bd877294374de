#include "core/backends/opencl/variants.h"

#include "core/backends/opencl/kernel_source.h"
#include "core/base/error.h"

namespace framepeak::opencl {
namespace {

/// Only then can a kernel carry a frame from one pair to the next, and rule out most pixels by the floor alone.
/// A positive float has positive bits too.
bool canFollowTime(const Params& params) {
  return params.partner == 1 && params.radius == 1 && params.floorBits > 0;
}

std::vector<KernelVariant> releasedVariants() {
  using enum Pass::Arguments;
  using enum LaunchShape::Layout;
  constexpr std::size_t kFastest = LaunchShape::kFastestGroup;
  return {
      {"plain",
       Text::tr("Two kernels, one work-item a pixel, with every score stored in between."),
       {"variants/plain.cl"},
       {{"scoreAll", StoreScores}, {"searchPlain", SearchScores}}},
      {"vector",
       Text::tr("One kernel that loads eight pixels at once."),
       {"variants/vector.cl"},
       {{.entry = "searchVectors", .shape = {.width = 8, .groupSize = 32}, .recomputesNeighbours = true}}},
      {"local",
       Text::tr("One kernel that keeps a tile of scores in local memory."),
       {"variants/local.cl"},
       {{"searchLocal", SearchTile, {.groupWidth = 32}}}},
      {"image",
       Text::tr("One kernel that reads images through a sampler."),
       {"variants/image.cl"},
       {{.entry = "searchImages", .arguments = SearchImages, .recomputesNeighbours = true}}},
      {BackendOptions::kTuned,
       Text::tr("Vectors and tiles together; with the default mask or none, each frame is read only once."),
       {"variants/tile.cl", "variants/through_time.cl", "variants/smooth_once.cl"},
       {{.entry = "searchThroughTime",
         .shape = {Samples, 8, 1, 32, kFastest},
         .recomputesNeighbours = true,
         .suits = [](const Params& params) { return canFollowTime(params) && params.maskReach == 0; }},
        {.entry = "searchSmoothed",
         .arguments = SearchList,
         .shape = {Patches, 8, PATCH_ROWS, PATCH_PAIRS, kFastest},
         .suits = [](const Params& params) { return canFollowTime(params) && params.isGauss3OnIntegers != 0; }},
        {"searchTiles", SearchTile, {Tiles, TILE_WIDTH, TILE_HEIGHT, 1, kFastest}}}},
  };
}

}  // namespace

std::string KernelVariant::source() const {
  return kernelSource({"common/params.h", "common/method.cl", "common/threshold.cl", "common/profile.cl",
                       "common/vectors.cl", "common/compaction.cl", "common/measures.cl"}) +
         kernelSource(files);
}

std::vector<Variant> variants() {
  std::vector<Variant> all;
  for (const KernelVariant& variant : releasedVariants())
    all.push_back({variant.name, variant.summary, QString::fromStdString(variant.source())});
  return all;
}

KernelVariant variantCalled(const QString& name) {
  QStringList names;
  for (const KernelVariant& variant : releasedVariants()) {
    if (variant.name == name) return variant;
    names << variant.name;
  }
  throw Error(Text::tr("There is no variant \"%1\"; choose from %2.").arg(name, names.join(", ")), Error::Kind::Usage);
}

}  // namespace framepeak::opencl
