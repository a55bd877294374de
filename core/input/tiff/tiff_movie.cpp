#include <mutex>

#include "core/input/tiff/input_index.h"
#include "core/input/tiff/page_reader.h"

namespace framepeak::tiff {
namespace {

/// An index and its open files, shared by all movies that are selected from it.
class OpenInput {
 public:
  explicit OpenInput(InputIndex indexed) : data(std::move(indexed)) {}

  /// Only a few files stay open, so a folder of any length needs few descriptors.
  [[nodiscard]] std::shared_ptr<const File> file(int number) const {
    Slot& slot = slots_[number % slots_.size()];
    const std::scoped_lock lock(slot.mutex);
    if (slot.number != number) {
      slot.file = std::make_shared<const File>(data.files[number].path);
      slot.number = number;
    }
    return slot.file;
  }

  const InputIndex data;
  mutable RecentPages recentPages;

 private:
  struct Slot {
    std::mutex mutex;
    int number = -1;
    std::shared_ptr<const File> file;
  };

  mutable std::array<Slot, 32> slots_;
};

class TiffMovie final : public Movie {
 public:
  TiffMovie(std::shared_ptr<const OpenInput> input, const Selection& selection, bool startOnly)
      : input_(std::move(input)), startOnly_(startOnly), info_(input_->data.info) {
    info_.selection = selection;
    describeAxes();
    chooseTrack();
    countFrames();
    if (startOnly) info_.notes.clear();
  }

  [[nodiscard]] FrameShape shape() const override { return input_->data.files.front().format.frameShape(); }
  [[nodiscard]] int frameCount() const override { return frames_; }
  [[nodiscard]] const MovieInfo& info() const override { return info_; }

  void read(int index, std::span<std::byte> destination) const override {
    const InputIndex::Plane& plane = track_->at(static_cast<std::size_t>(index) * step_ + phase_);
    const FileIndex& pages = input_->data.files[plane.file];
    const auto file = input_->file(plane.file);
    try {
      readPage(*file, pages, pages.pages[plane.page], samples_, input_->recentPages, destination);
    } catch (const Error&) {
      pages.requireUnchanged(*file);  // If it has changed, that is the true cause.
      throw;
    }
    pages.requireUnchanged(*file);  // Afterwards, so that it vouches for what was read.
  }

  [[nodiscard]] std::shared_ptr<const Movie> select(const Selection& selection) const override {
    if (selection.pattern != info_.selection.pattern) return openMovie(info_.inputs, selection);
    return std::make_shared<TiffMovie>(input_, selection, startOnly_);
  }

 private:
  [[nodiscard]] Error usageError(const QString& text, int first, int second) const {
    return Error(text.arg(info_.name, QString::number(first), QString::number(second)), Error::Kind::Usage);
  }

  void describeAxes() {
    const InputIndex& data = input_->data;
    const int labelled = data.sizes[Axis::Channel];
    const int interleave = info_.selection.interleave;
    const auto pages = static_cast<int>(data.tracks.begin()->second.size());
    if (labelled > 1 && interleave != 1 && interleave != labelled) {
      throw usageError(Text::tr("%1 labels its own %2 channels, so an interleave of %3 does not apply."), labelled,
                       interleave);
    }
    step_ = labelled > 1 ? 1 : interleave;
    if (step_ < 1 || step_ > pages) {
      throw usageError(Text::tr("The interleave of %1 must be from 1 to %2, not %3."), pages, interleave);
    }
    if (step_ == 1 && !data.joiningNote.isEmpty()) info_.notes << data.joiningNote;
    if (pages % step_ != 0) {
      info_.notes << Text::tr("The %1 pages do not divide evenly among %2 channels; check the interleave.")
                         .arg(pages)
                         .arg(step_);
    }

    const PixelFormat& format = data.files.front().format;
    const double channels = 1.0 * labelled * step_ * format.samples;
    checkPageCount(info_.name, channels);
    info_.storedType = format.type;
    info_.samplesPerPixel = format.samples;
    info_.channels = static_cast<int>(channels);
    info_.slices = data.sizes[Axis::Slice];
    info_.positions = data.sizes[Axis::Position];
    if (step_ == 1) return;
    if (info_.frameIntervalSeconds) *info_.frameIntervalSeconds *= step_;
    for (FileRole& role : info_.fileRoles) {
      const FileRole::Range inFile = role.times;
      const int first = inFile.first == inFile.last ? (inFile.first - 1) % step_ : 0;
      const int end = inFile.first == inFile.last ? first + 1 : step_;
      role.channels = {first * format.samples + 1, end * format.samples};
      role.times = {(inFile.first - 1) / step_ + 1, (inFile.last - 1) / step_ + 1};
    }
  }

  /// The index of what the user chose, or else `fallback`, with a note if there was a choice.
  int choose(std::optional<int> chosen, int count, int fallback, const QString& wrong, const QString& note) {
    if (chosen && (*chosen < 1 || *chosen > count)) throw usageError(wrong, *chosen, count);
    if (!chosen && count > 1)
      info_.notes << note.arg(info_.name, QString::number(count), QString::number(fallback + 1));
    return chosen ? *chosen - 1 : fallback;
  }

  void chooseTrack() {
    const Selection& selection = info_.selection;
    const auto& tracks = input_->data.tracks;
    const int samples = info_.samplesPerPixel;
    // This is the first of each, unless a file of the set is missing.
    Coordinates place = startOnly_ ? Coordinates{} : tracks.begin()->first;
    place[Axis::Position] = choose(selection.position, info_.positions, place[Axis::Position],
                                   Text::tr("%1 has no position %2; it has %3."),
                                   Text::tr("%1 has %2 stage positions; position %3 is used."));
    place[Axis::Slice] =
        choose(selection.slice, info_.slices, place[Axis::Slice], Text::tr("%1 has no slice %2; it has %3."),
               Text::tr("%1 has %2 slices; slice %3 is used."));
    const bool mean = info_.isColour && !selection.channel;
    const int channel = choose(selection.channel, mean && info_.channels == samples ? 1 : info_.channels,
                               place[Axis::Channel] * samples, Text::tr("%1 has no channel %2; it has %3."),
                               mean ? Text::tr("%1 has %2 channels; the mean of the three from channel %3 is used.")
                                    : Text::tr("%1 has %2 channels; channel %3 is used."));
    samples_ = {channel % samples, mean ? 3 : 1};
    phase_ = channel / samples % step_;
    place[Axis::Channel] = channel / samples / step_;

    const auto track = tracks.find(place);
    if (track == tracks.end()) {
      throw Error(Text::tr("%1 holds no frames of that channel, slice and position.").arg(info_.name),
                  Error::Kind::Usage);
    }
    track_ = &track->second;
  }

  void countFrames() {
    const auto size = static_cast<int>(track_->size());
    int unbroken = 0;
    while (unbroken < size && (*track_)[unbroken].time == unbroken) ++unbroken;
    if (unbroken < size) {
      info_.notes << Text::tr(
                         "%1 has a gap: %2 of its time points are missing, the first being number %3. The frames "
                         "that are there are joined.")
                         .arg(info_.name, QString::number(track_->back().time + 1 - size),
                              QString::number(unbroken + 1));
    }
    frames_ = ((startOnly_ ? unbroken : size) - phase_ + step_ - 1) / step_;
    if (frames_ == 0) throw usageError(Text::tr("%1 has no channel %2; it has %3."), phase_ + 1, size);
    if (size == 1 && info_.slices > 1) {
      info_.notes << Text::tr(
          "If the slices are really time points, label them as frames in ImageJ (Image > Properties).");
    }
  }

  std::shared_ptr<const OpenInput> input_;
  bool startOnly_;
  MovieInfo info_;
  const InputIndex::Track* track_ = nullptr;
  int step_ = 1;   ///< The movie takes every `step_`th plane of the track,
  int phase_ = 0;  ///< starting with this one.
  int frames_ = 0;
  SampleChoice samples_;
};

}  // namespace

std::shared_ptr<const Movie> movieOf(InputIndex index, const Selection& selection, bool startOnly) {
  return std::make_shared<TiffMovie>(std::make_shared<OpenInput>(std::move(index)), selection, startOnly);
}

}  // namespace framepeak::tiff
