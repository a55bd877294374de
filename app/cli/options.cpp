#include "app/cli/options.h"

#include <algorithm>

#include "app/cli/console.h"
#include "core/engine/device_choice.h"
#include "core/output/files/output_file.h"

namespace framepeak::cli {

void requireKnownVariant(const Invocation& invocation, const QString& name) {
  QStringList names{BackendOptions::kTuned};
  for (const Variant& variant : invocation.backends.variants) names << variant.name;
  names.removeDuplicates();
  if (!names.contains(name)) Flags::refuse({"--variant"}, Text::tr("one of %1").arg(names.join(", ")), name);
}

std::vector<int> splitIntegers(const QString& text, QChar separator, int count) {
  std::vector<int> numbers;
  for (const QString& part : text.split(separator)) {
    bool isInteger = false;
    numbers.push_back(part.toInt(&isInteger));
    if (!isInteger) return {};
  }
  return std::ssize(numbers) == count ? numbers : std::vector<int>{};
}

void declareShard(Flags& flags, const char* help, std::optional<Shard>& shard) {
  const Flag flag{"--shard", "I/N", help};
  flags.value(flag, [flag, &shard](const QString& text) {
    const std::vector<int> numbers = splitIntegers(text, '/', 2);
    if (numbers.empty() || numbers[0] < 1 || numbers[0] > numbers[1]) {
      Flags::refuse(flag, Text::tr("I/N with I from 1 to N, such as 2/8"), text);
    }
    shard = Shard{numbers[0], numbers[1]};
  });
}

void InputOptions::declareInputs(Flags& flags, bool isRequired) {
  flags.arguments("INPUT", "A TIFF file, several files, a folder, or sample:blinking, :bleaching or :noise", inputs,
                  isRequired);
  flags.group("Input");
  flags.text(
      {"--pattern", "TEXT", "What names mean, as in img_{t}_w{c}.tif: {t} time, {c} channel, {z} slice, {p} position"},
      selection.pattern);
  flags.integer({"--position", "N", "The stage position to use [1]"}, selection.position, 1);
  flags.integer({"--interleave", "N", "Unlabelled pages alternate between N channels [1]"}, selection.interleave, 1);
}

void InputOptions::declareChannelAndSlice(Flags& flags) {
  flags.integer({"--channel", "N", "The channel to use [1; for colour, the mean of R, G and B]"}, selection.channel, 1);
  flags.integer({"--slice", "N", "The depth slice to use [1]"}, selection.slice, 1);
}

std::shared_ptr<const Movie> InputOptions::open(const Invocation& invocation) const {
  auto movie = openMovie(inputs, selection, invocation.stop);
  tellNotes(movie->info().notes);
  return movie;
}

void MethodOptions::declare(Flags& flags) {
  static const Flag kRegion{"--region", "X,Y,W,H", "Keep only what lies in this rectangle"};
  static const Flag kFrames{"--frames", "A:B", "Only result frames A to B, inclusive; either may be left out"};
  static const QByteArray maskHelp = QByteArray(kMaskHelp) + " [gauss3]";

  flags.group("Method");
  flags.integer({"--lag", "N", "Subtract the frame N later; 0 subtracts nothing [1]"}, settings_.maxima.lag, 0);
  flags.value({"--mask", "MASK", maskHelp.constData()}, [this](const QString& text) { mask_ = Mask::parse(text); });
  flags.choice({"--direction", "NAME", "falling (spots that go dark), rising or both [falling]"}, settings_.direction,
               directionNames());
  flags.choice({"--neighbourhood", "NAME", "square or cross [square]"}, settings_.maxima.neighbourhood,
               neighbourhoodNames());
  flags.integer({"--radius", "N", "Of the neighbourhood, 1 to 8 [1]"}, settings_.maxima.radius, 1);
  flags.real({"--threshold", "V", "Keep maxima whose score is above V, in place of --sigma"},
             settings_.maxima.threshold);
  flags.real({"--sigma", "K", "Keep maxima above K times the noise expected at their pixel [5]"}, sigma_);
  flags.value(kRegion, [this](const QString& text) {
    const std::vector<int> numbers = splitIntegers(text, ',', 4);
    if (numbers.empty()) Flags::refuse(kRegion, Text::tr("four whole numbers as X,Y,W,H"), text);
    settings_.region = Region{numbers[0], numbers[1], numbers[2], numbers[3]};
  });
  flags.value(kFrames, [this](const QString& text) {
    const QString closed = text.endsWith(':') ? text + QString::number(kMaxFrames) : text;
    const std::vector<int> ends = splitIntegers(closed.startsWith(':') ? '1' + closed : closed, ':', 2);
    if (ends.empty() || ends[0] < 1 || ends[1] < ends[0]) {
      Flags::refuse(kFrames, Text::tr("a first and a last frame, counted from 1, such as 1:100"), text);
    }
    first_ = ends[0] - 1;
    if (!text.endsWith(':')) last_ = ends[1] - 1;
  });
  flags.toggle("--molecules", "Every count, list and picture shows fitted events in place of maxima", findsMolecules_);
  flags.real({"--spot-width", "PIXELS", "The molecules' Gaussian sigma, 0.5 to 5 [measured]"},
             settings_.molecules.spotWidth);
  flags.toggle("--drift", "Take the sample's drift out of the molecules' positions", settings_.molecules.drift);
}

Settings MethodOptions::settings(const Outputs& outputs) const {
  Settings settings = settings_;
  settings.job = outputs.jobFor(findsMolecules_ ? Job::Molecules : Job::Maxima);
  settings.maxima.mask = mask_.value_or(settings.maxima.mask);
  settings.sigma = sigma_.value_or(settings.sigma);
  settings.validate();
  const auto needsEvents = [](const OutputKind* kind) { return kind->job == Job::Molecules; };
  if (!outputs.keep.bounds.empty() && !findsMolecules_ && std::ranges::none_of(kindsOf(outputs), needsEvents)) {
    throw Error(Text::tr("--keep picks among events, and nothing here has any; add --molecules."), Error::Kind::Usage);
  }
  if (settings.findsMolecules() && settings.maxima != MaximaSettings()) {
    tellNotes({Text::tr("The lag, mask, neighbourhood and --threshold belong to the maxima, and change no event.")});
  } else if (sigma_ && settings.maxima.threshold) {
    tellNotes({Text::tr("--sigma has no effect on the maxima beside --threshold.")});
  }
  return settings;
}

std::optional<FrameRange> MethodOptions::frames(const FrameSource& movie, const Settings& settings) const {
  if (!first_) return std::nullopt;
  const int all = planRun(movie, settings, std::nullopt).frames.count;
  return FrameRange{*first_, last_.value_or(all - 1) - *first_ + 1};
}

void DeviceOptions::declare(Flags& flags) {
  flags.group("Device");
  flags.text({"--device", "NAME", "auto, cpu, opencl, gpu, an id from `devices`, or part of a name [auto]"}, device);
  flags.text({"--variant", "NAME", "The OpenCL kernel variant, as `compare` lists them [tuned]"}, backend.variant);
  flags.integer({"--memory", "MiB", "The memory that frames may take on their way through [512]"}, memoryMiB, 1);
}

void DeviceOptions::startEarly(const Invocation& invocation) const {
  // The engine is dropped, but its context is kept for the next one.
  if (!choiceNeedsMovie(device, backend)) static_cast<void>(createEngine(invocation, {}, 0, {}));
}

std::unique_ptr<Engine> DeviceOptions::createEngine(const Invocation& invocation, FrameShape shape, int frames,
                                                    const Settings& settings) const {
  requireKnownVariant(invocation, backend.variant);
  const DeviceInfo chosen =
      chooseDevice(invocation.backends, device, shape, frames, backend, settings, invocation.stop);
  return std::make_unique<Engine>(invocation.backends.create(chosen, backend),
                                  EngineOptions{.memoryBudget = static_cast<std::uint64_t>(memoryMiB) << 20});
}

QString DeviceOptions::describe(const DeviceInfo& used) const {
  return (device == "auto" ? Text::tr("Device: %1 (%2), picked by auto") : Text::tr("Device: %1 (%2)"))
      .arg(used.id, used.name);
}

void EventOptions::declare(Flags& flags) {
  flags.real({"--pixel-size", "NM", "In place of the size that the input states"}, calibration.pixelSizeNm);
  flags.real({"--frame-interval", "SECONDS", "In place of the interval that the input states"},
             calibration.frameIntervalSeconds);
  flags.real({"--gain", "G", "Camera counts for one photon, so that events are in photons"}, calibration.gain);
  flags.real({"--electrons-per-count", "E", "The gain as a camera's data sheet gives it"},
             calibration.electronsPerCount);
  flags.real({"--em-gain", "M", "An EMCCD's multiplication; the gain is then M over E [1]"}, calibration.emGain);
  flags.repeated({"--keep", "COLUMN=LOW:HIGH", "Only the events within these bounds, such as intensity=600:"}, keep);
}

void OutputOptions::declare(Flags& flags, Offer offer) {
  offer_ = offer;
  for (const OutputKind& kind : outputKinds()) {
    if (*kind.help == '\0' || (offer == Offer::Mergeable && kind.merging == Merging::None)) continue;
    const auto read = [this, &kind](const QString& path) {
      outputs_.paths[kind.flag] = path.isEmpty() ? kind.fileName : path;
    };
    const bool isName = offer == Offer::Names;
    flags.value({"--" + kind.flag.toLatin1(), isName ? "[NAME]" : "FILE", kind.help, false, isName}, read);
  }
  if (offer != Offer::Mergeable) {
    flags.integer({"--zoom", "N", "Magnify the sum, using sub-pixel positions [1]"}, outputs_.zoom, 1);
    events_.declare(flags);
  }
  replace_.declare(flags);
}

Outputs OutputOptions::outputs() const {
  Outputs outputs = outputs_;
  outputs.replace = replace_.value();
  outputs.calibration = events_.calibration;
  outputs.keep = EventFilter::parse(events_.keep);
  outputs.validate();
  const auto isUsed = [&](bool OutputKind::*uses) { return std::ranges::any_of(kindsOf(outputs), uses); };
  if (outputs.zoom != 1 && offer_ == Offer::Files && !isUsed(&OutputKind::usesZoom))
    tellNotes({Text::tr("--zoom has no effect without --sum.")});
  const bool hasGain = outputs.calibration.gain || outputs.calibration.electronsPerCount;
  if (hasGain && events_.keep.isEmpty() && !isUsed(&OutputKind::usesGain))
    tellNotes({Text::tr("The gain has no effect without --events or --answers.")});
  return outputs;
}

void Summary::fitAround(const QStringList& outputPaths) {
  isOutputTaken_ = std::any_of(outputPaths.begin(), outputPaths.end(), isStandardOutput);
  if (isJson_ && isOutputTaken_) {
    throw Error(Text::tr("--json and a table cannot both go to standard output; give the table a file name."),
                Error::Kind::Usage);
  }
}

void Summary::give(const QJsonObject& json, const QStringList& lines) const {
  if (isJson_) return print(json);
  isOutputTaken_ ? tell(lines.join('\n')) : print(lines.join('\n'));
}

}  // namespace framepeak::cli
