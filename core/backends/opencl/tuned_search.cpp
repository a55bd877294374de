#include "core/backends/opencl/disk_cache.h"
#include "core/backends/opencl/search.h"

namespace framepeak::opencl {
namespace {

const char* const kStreaks = "searchStreaks";
const char* const kTiles = "searchTiles";

/// Positive floats are positive as integers too.
bool suitsStreaks(const Job& job) {
  return job.maskReach == 0 && job.partner == 1 && job.radius == 1 && job.floorBits > 0;
}

void launchWith(const Search::Call& call, std::size_t group) {
  const Job& job = call.task.job;
  if (suitsStreaks(job)) {
    call.launch(kStreaks,
                cl::NDRange(job.frameStride / 8, divideUp(job.pairCount, call.launcher.context().streakLength())),
                {group, 1});
  } else {
    const cl::NDRange items(divideUp(job.right - job.left / 8 * 8, TILE_WIDTH) * group,
                            divideUp(job.bottom - job.top, TILE_HEIGHT), job.pairCount);
    call.launch(kTiles, items, {group, 1, 1}, cl::Local(sizeof(SumBits) * TILE_PITCH * (TILE_HEIGHT + 2 * job.radius)));
  }
}

class TunedSearch final : public Search {
 public:
  explicit TunedSearch(int groupSize) : chosenSize_(groupSize) {}

  void run(const Call& call, Timing& timing) override {
    const std::string kernel = suitsStreaks(call.task.job) ? kStreaks : kTiles;
    const std::size_t wanted = chosenSize_ > 0 ? chosenSize_ : bestSize(call, kernel, timing);
    const std::size_t group = call.launcher.groupSize(kernel, wanted);
    if (chosenSize_ > 0 && group != wanted) {
      throw Error(Text::tr("This kernel cannot have %1 work-items in a group on this device.").arg(wanted),
                  Error::Kind::Usage);
    }
    launchWith(call, group);
  }

 private:
  static constexpr std::array<std::size_t, 3> kCandidates{64, 128, 256};

  std::size_t bestSize(const Call& call, const std::string& kernel, Timing& timing) {
    // A CPU runs a group's items one after another, and its driver may compile anew for every size.
    if (call.launcher.context().isCpu()) return kernel == kTiles ? 1 : 256;

    const QString key = call.launcher.programKey() + '-' + QString::fromStdString(kernel);
    if (!tuned_.contains(key)) tuned_[key] = readCached(key).toUInt();
    constexpr std::size_t kPixelsWorthTiming = 1 << 23;
    if (tuned_[key] == 0 && call.task.shape.pixels() * call.task.job.pairCount >= kPixelsWorthTiming) {
      const StageTimer timer(timing.compile);
      tuned_[key] = fastestSize(call, kernel);
      writeCached(key, QByteArray::number(static_cast<int>(tuned_[key])));
    }
    return tuned_[key] > 0 ? tuned_[key] : kCandidates[1];
  }

  /// Tries each size twice on the work in hand, since a first launch is slow.
  static std::size_t fastestSize(const Call& call, const std::string& kernel) {
    std::pair<double, std::size_t> best{HUGE_VAL, 0};
    for (int round = 0; round < 2; ++round) {
      for (const std::size_t size : kCandidates) {
        Timing trial;
        launchWith(call, call.launcher.groupSize(kernel, size));
        call.launcher.finish(trial);
        best = std::min(best, {trial.kernel, size});
      }
    }
    call.findings.clear(call.launcher, call.task.job);
    return best.second;
  }

  int chosenSize_;
  std::map<QString, std::size_t> tuned_;  ///< 0 until a launch was large enough to time.
};

}  // namespace

std::unique_ptr<Search> tunedSearch(int groupSize) {
  return std::make_unique<TunedSearch>(groupSize);
}

}  // namespace framepeak::opencl
