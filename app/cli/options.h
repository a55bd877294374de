#pragma once

#include "app/cli/command.h"
#include "core/output/shards/shard.h"

// Groups of flags that several commands share. Each must outlive the parsing of what it declares.
namespace framepeak::cli {

inline constexpr const char* kJsonHelp = "Print the result as one JSON document";
inline constexpr const char* kMaskHelp = "none, box3, gauss3, gauss5, laplace, or 9 or 25 integers as w,w,.../divisor";

struct InputOptions {
  QStringList inputs;
  Selection selection;

  /// Without `isRequired`, the command has an input of its own to fall back on.
  void declareInputs(Flags& flags, bool isRequired = true);
  void declareChannelAndSlice(Flags& flags);
  /// Tells the movie's notes.
  [[nodiscard]] std::shared_ptr<const Movie> open(const Invocation& invocation) const;
};

class MethodOptions {
 public:
  void declare(Flags& flags);

  /// With the job that `outputs` need. Throws a usage Error.
  [[nodiscard]] Settings settings(const Outputs& outputs = {}) const;
  [[nodiscard]] bool hasMoleculesFlag() const { return findsMolecules_; }
  [[nodiscard]] bool hasMask() const { return mask_.has_value(); }
  [[nodiscard]] bool hasSigma() const { return sigma_.has_value(); }
  /// The result frames that --frames names, if it was given.
  [[nodiscard]] std::optional<FrameRange> frames(const FrameSource& movie, const Settings& settings) const;
  /// The ends of --frames, from 0, where they were given.
  [[nodiscard]] std::optional<int> firstFrame() const { return first_; }
  [[nodiscard]] std::optional<int> lastFrame() const { return last_; }

 private:
  Settings settings_;
  bool findsMolecules_ = false;
  std::optional<Mask> mask_;
  std::optional<double> sigma_;
  std::optional<int> first_;
  std::optional<int> last_;
};

struct DeviceOptions {
  QString device = "auto";
  BackendOptions backend;
  int memoryMiB = static_cast<int>(EngineOptions{}.memoryBudget >> 20);

  void declare(Flags& flags);
  /// Starts a device that was named, so that this overlaps with opening the movie.
  void startEarly(const Invocation& invocation) const;
  /// On the device that was asked for, or that is quickest for `frames` frames of `shape`.
  [[nodiscard]] std::unique_ptr<Engine> createEngine(const Invocation& invocation, FrameShape shape, int frames,
                                                     const Settings& settings) const;
  /// One line on the device that did the work.
  [[nodiscard]] QString describe(const DeviceInfo& used) const;
};

/// The flag with which a user allows outputs to replace files that Framepeak did not write.
class ReplaceOption {
 public:
  void declare(Flags& flags) { flags.toggle("--replace", "Also replace files that are not earlier outputs", isOn_); }
  [[nodiscard]] Replace value() const { return isOn_ ? Replace::Anything : Replace::OwnOnly; }

 private:
  bool isOn_ = false;
};

/// What gives the events their units, and the bounds in those units on which are kept.
struct EventOptions {
  UserCalibration calibration;
  QStringList keep;

  void declare(Flags& flags);
};

/// A flag for each row of the table of outputs.
class OutputOptions {
 public:
  enum class Offer {
    Files,      ///< For `run`.
    Mergeable,  ///< For `merge`.
    Names,      ///< For `batch`, where a flag takes a name inside each movie's folder, or none for the usual one.
  };

  void declare(Flags& flags, Offer offer);
  /// Throws a usage Error, and tells of options that have no effect.
  [[nodiscard]] Outputs outputs() const;

 private:
  Offer offer_ = Offer::Files;
  Outputs outputs_;
  EventOptions events_;
  ReplaceOption replace_;
};

/// Throws a usage Error that lists the kernel variants, unless `name` is one.
void requireKnownVariant(const Invocation& invocation, const QString& name);

/// Declares --shard I/N.
void declareShard(Flags& flags, const char* help, std::optional<Shard>& shard);

/// The integers of `text`, or none unless it is `count` of them between `separator`s.
[[nodiscard]] std::vector<int> splitIntegers(const QString& text, QChar separator, int count);

/// How a command that writes files reports: as JSON, or in words, which make way for a table on standard output.
class Summary {
 public:
  void declare(Flags& flags) { flags.toggle("--json", kJsonHelp, isJson_); }
  /// Throws a usage Error if the JSON and a table would both go to standard output.
  void fitAround(const QStringList& outputPaths);
  void give(const QJsonObject& json, const QStringList& lines) const;

 private:
  bool isJson_ = false;
  bool isOutputTaken_ = false;
};

}  // namespace framepeak::cli
