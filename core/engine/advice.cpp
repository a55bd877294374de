#include "core/engine/advice.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace framepeak {
namespace {

using Stretches = std::vector<FrameRange>;

constexpr std::size_t kPixelsToTry = std::size_t{4} << 20;
constexpr int kMostStretches = 8;

/// What one trial of some settings found.
struct Trial final : Sink {
  Direction direction = Direction::Falling;
  std::uint64_t count = 0;
  std::vector<int> frames;  ///< Those with any.
  std::optional<StrongestPeak> strongest;

  void take(const FrameResult& result) override {
    count += result.points().size();
    if (!result.points().empty()) frames.push_back(result.frame);
    for (const Maximum& maximum : result.maxima) {
      const double value = result.value(maximum.sum);
      const double score = direction == Direction::Falling  ? value
                           : direction == Direction::Rising ? -value
                                                            : std::abs(value);
      if (!strongest || score > strongest->score) strongest = {result.frame, maximum.x, maximum.y, score};
    }
  }
};

int frameCountOf(const Stretches& stretches) {
  int count = 0;
  for (const FrameRange& stretch : stretches) count += stretch.count;
  return count;
}

/// The largest number of two digits that is not above `value`.
double roundedDown(double value) {
  const double step = std::pow(10, std::floor(std::log10(value)) - 1);
  return QString::number(std::floor(value / step) * step, 'g', 2).toDouble();
}

/// Asks the engine itself at every step, so that advice holds for any device and any rule of thresholds.
class Adviser {
 public:
  Adviser(Engine& engine, const Settings& settings, FrameRange frames, const std::stop_token& stop)
      : engine_(engine), shape_(engine.source().shape()), control_{stop}, advice_{settings, frames} {
    const int affordable = affordableFrames(kPixelsToTry);
    const int stretches = frames.count <= affordable ? 1 : std::min(affordable, kMostStretches);
    for (int i = 0; i < stretches; ++i) {
      const FrameRange share = frames.share(i, stretches);
      const int count = std::min(share.count, affordable / stretches);
      sample_.push_back({share.first + (share.count - count) / 2, count});
    }
    advice_.framesTried = frameCountOf(sample_);
  }

  Advice advise() {
    offerOtherFrame();
    if (const Direction direction = advice_.settings.direction; direction != Direction::Both) {
      const Direction other = direction == Direction::Falling ? Direction::Rising : Direction::Falling;
      offer(Remedy::Kind::OtherDirection, changed([other](Settings& s) { s.direction = other; }));
    }
    advice_.settings.findsMolecules() ? adviseOnMolecules() : adviseOnMaxima();
    std::stable_partition(advice_.remedies.begin(), advice_.remedies.end(),
                          [](const Remedy& each) { return !each.mayBeNoise; });
    return advice_;
  }

 private:
  void adviseOnMaxima() {
    const Settings& settings = advice_.settings;
    advice_.peak = settings.maxima.threshold
                       ? run(changed([](Settings& s) { s.maxima.threshold = 0; }), sample_).strongest
                       : peakInSigmas();
    offerLowerThreshold();
    // These come last, since each needs a noise fit of its own.
    const bool hasAutomatic =
        settings.maxima.threshold &&
        offer(Remedy::Kind::AutomaticThreshold, changed([](Settings& s) { s.maxima.threshold.reset(); }));
    offerWholePicture();
    if (!hasAutomatic) offerLongerLag();
    // Where nothing changes, the spots may simply stay lit.
    const bool seeksBrightSpots = !settings.maxima.threshold && settings.direction != Direction::Rising;
    if (seeksBrightSpots && settings.maxima.lag > 0 && std::ranges::all_of(advice_.remedies, &Remedy::mayBeNoise)) {
      offer(Remedy::Kind::NoLag, changed([](Settings& s) { s.maxima.lag = 0; }));
    }
  }

  /// A trial of molecules costs too much to bisect with, and low thresholds would fit every speck of noise.
  void adviseOnMolecules() {
    const double lower = advice_.settings.sigma > Settings().sigma ? Settings().sigma : 4;
    if (lower < advice_.settings.sigma)
      offer(Remedy::Kind::LowerThreshold, changed([lower](Settings& s) { s.sigma = lower; }));
    offerWholePicture();
    offer(Remedy::Kind::MaximaInstead, changed([](Settings& s) { s.job = Job::Maxima; }));
  }

  void offerWholePicture() {
    if (advice_.settings.region) offer(Remedy::Kind::WholePicture, changed([](Settings& s) { s.region.reset(); }));
  }

  [[nodiscard]] int affordableFrames(std::size_t pixels) const {
    constexpr std::size_t kCostOfAFrame = 4096;  // In pixels, however small it is.
    return static_cast<int>(std::max<std::size_t>(1, pixels / std::max(shape_.pixels(), kCostOfAFrame)));
  }

  [[nodiscard]] Settings changed(const std::function<void(Settings&)>& change) const {
    Settings settings = advice_.settings;
    change(settings);
    return settings;
  }

  Trial run(const Settings& settings, const Stretches& stretches) {
    Trial trial;
    trial.direction = settings.direction;
    const int end = settings.resultFrames(engine_.source().frameCount()).end();
    const int ownEnd = advice_.settings.resultFrames(engine_.source().frameCount()).end();
    for (const FrameRange& stretch : stretches) {
      // A stretch that runs to the movie's end does so with any lag.
      const int count = (stretch.end() == ownEnd ? end : std::min(stretch.end(), end)) - stretch.first;
      if (count > 0) engine_.run(settings, FrameRange{stretch.first, count}, {&trial}, control_);
    }
    return trial;
  }

  /// How many pixels of the sample Gaussian noise would lift above `sigmas`.
  [[nodiscard]] double byChance(const Settings& settings, double sigmas) const {
    const Region region = settings.regionOf(shape_);
    const double sides = settings.direction == Direction::Both ? 1 : 0.5;
    return sides * std::erfc(sigmas / std::sqrt(2.0)) * region.width * region.height * advice_.framesTried;
  }

  /// Bisects for the highest threshold that leaves a maximum. Frames that fall out are not tried again.
  std::optional<StrongestPeak> peakInSigmas() {
    std::optional<StrongestPeak> peak;
    Stretches left = sample_;
    double low = 0;
    for (double high = advice_.settings.sigma; high - low > std::max(0.03, low / 200);) {
      const double middle = high > 8 * std::max(low, 1.0) ? std::sqrt(high * std::max(low, 1.0)) : (low + high) / 2;
      const Trial trial = run(changed([middle](Settings& s) { s.sigma = middle; }), left);
      (trial.strongest ? low : high) = middle;
      if (!trial.strongest) continue;
      peak = trial.strongest;
      if (trial.frames.size() > kMostStretches) continue;
      left.clear();
      for (const int frame : trial.frames) left.push_back({frame, 1});
    }
    if (peak) {
      peak->sigmas = low;
      peak->mayBeNoise = byChance(advice_.settings, low) > 0.05;
    }
    return peak;
  }

  bool offer(Remedy::Kind kind, const Settings& settings) {
    const Trial trial = run(settings, sample_);
    if (trial.count == 0) return false;
    const double chance = settings.maxima.threshold ? 0 : byChance(settings, settings.sigma);
    const bool mayBeNoise = static_cast<double>(trial.count) < chance + 4 * std::sqrt(chance);
    // A stray peak is no reason to change the method, but it is the honest answer to "what lies just below?".
    if (mayBeNoise && kind != Remedy::Kind::LowerThreshold) return false;
    advice_.remedies.push_back({kind, settings, trial.frames.front(), trial.count, mayBeNoise});
    return true;
  }

  void offerLowerThreshold() {
    if (!advice_.peak) return;
    const StrongestPeak peak = *advice_.peak;
    Settings lower = advice_.settings;
    if (peak.sigmas) {
      lower.sigma = std::min(Settings().sigma, std::floor(*peak.sigmas * 2) / 2);
      if (lower.sigma < 1) return;
    } else {
      lower.maxima.threshold = roundedDown(peak.score / 2);
    }
    offer(Remedy::Kind::LowerThreshold, lower);
  }

  void offerLongerLag() {
    // A noise fit reads dozens of frames, so large frames get one try.
    const bool isSmall = affordableFrames(kPixelsToTry) >= 16;
    const int longest = engine_.source().frameCount() - 1 - sample_.front().first;
    int tried = advice_.settings.maxima.lag;
    for (const int factor : isSmall ? std::vector{2, 4, 8} : std::vector{4}) {
      const int lag = std::min(advice_.settings.maxima.lag * factor, longest);
      if (lag <= tried || offer(Remedy::Kind::LongerLag, changed([lag](Settings& s) { s.maxima.lag = lag; }))) return;
      tried = lag;
    }
  }

  /// Looks onwards, and then from the movie's start.
  void offerOtherFrame() {
    const Settings& settings = advice_.settings;
    const int end = settings.resultFrames(engine_.source().frameCount()).end();
    const FrameRange after{advice_.frames.end(), end - advice_.frames.end()};
    int affordable = affordableFrames(8 * kPixelsToTry);
    for (const FrameRange& part : {after, FrameRange{0, advice_.frames.first}}) {
      for (int first = part.first, count = 1; first < part.end() && affordable > 0; first += count, count *= 2) {
        count = std::min({count, part.end() - first, affordable});
        affordable -= count;
        const Trial trial = run(settings, {{first, count}});
        if (trial.frames.empty()) continue;
        const int frame = trial.frames.front();
        advice_.remedies.push_back({Remedy::Kind::OtherFrame, settings, frame, run(settings, {{frame, 1}}).count});
        return;
      }
    }
  }

  Engine& engine_;
  FrameShape shape_;
  RunControl control_;
  Advice advice_;
  Stretches sample_;
};

}  // namespace

Advice adviseOn(Engine& engine, const Settings& settings, FrameRange frames, const std::stop_token& stop) {
  const RunReport plan = planRun(engine.source(), settings, frames);
  return Adviser(engine, plan.settings, plan.frames, stop).advise();
}

QStringList adviceNotes(Engine& engine, const RunReport& run, const std::stop_token& stop) {
  if (run.maxima > 0 || run.frames.count == 0 || (run.events && run.events->count > 0)) return {};
  // Advice reads frames that the run did not, and a damaged one among them must not undo a run that succeeded.
  QString note = Advice{run.settings, run.frames}.headline();
  if (errorFrom([&] { note = adviseOn(engine, run.settings, run.frames, stop).note(); })) throwIfCancelled(stop);
  return {note};
}

}  // namespace framepeak
