#pragma once

#include "core/engine/engine.h"

namespace framepeak {

/// One change that has been tried, and that finds something.
struct Remedy {
  enum class Kind {
    OtherFrame,
    OtherDirection,
    LongerLag,
    NoLag,
    WholePicture,
    AutomaticThreshold,
    LowerThreshold,
    MaximaInstead
  };

  Kind kind;
  Settings settings;
  int frame = 0;            ///< The first result frame in which it found some.
  std::uint64_t count = 0;  ///< Of maxima or events, in the frames that were tried.
  bool mayBeNoise = false;  ///< Noise alone could give as many.

  /// For a button, such as "Look for spots that light up".
  [[nodiscard]] QString label() const;
  /// Such as "12 maxima" or "2 maxima, which may be noise".
  [[nodiscard]] QString yield() const;
  /// For the command line, such as "--direction rising".
  [[nodiscard]] QString flags() const;
};

struct StrongestPeak {
  int frame = 0;
  int x = 0;
  int y = 0;
  double score = 0;
  std::optional<double> sigmas;  ///< With an automatic threshold, by which the peaks are then ranked.
  bool mayBeNoise = false;
};

/// Why some frames have no maxima, and what to do next. Nothing here changes a setting.
struct Advice {
  Settings settings;
  FrameRange frames;
  int framesTried = 0;                ///< Of a long range, only an even sample is looked at.
  std::optional<StrongestPeak> peak;  ///< None for molecules, or if nothing changes in the chosen direction.
  std::vector<Remedy> remedies;       ///< The most promising first.

  /// Such as "No maxima in frame 3."
  [[nodiscard]] QString headline() const;
  /// How strong the strongest peak is.
  [[nodiscard]] QString finding() const;
  /// All of it in one paragraph, with flags.
  [[nodiscard]] QString note() const;
};

/// For result `frames` in which `settings` found nothing. It tries each remedy on a few million pixels at most, so its
/// cost does not grow with the movie. Throws Error.
[[nodiscard]] Advice adviseOn(Engine& engine, const Settings& settings, FrameRange frames,
                              const std::stop_token& stop = {});

/// The advice on a run that found nothing; for any other run, no note and no work. Throws Error only when cancelled.
[[nodiscard]] QStringList adviceNotes(Engine& engine, const RunReport& run, const std::stop_token& stop = {});

}  // namespace framepeak
