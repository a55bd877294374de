#include <QJsonArray>
#include <QJsonObject>

#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/output/export_record.h"

namespace framepeak::cli {
namespace {

QString patternOf(const MovieInfo& info) {
  return info.selection.pattern.isEmpty() ? info.guessedPattern : info.selection.pattern;
}

QJsonObject toJson(const Movie& movie) {
  const MovieInfo& info = movie.info();
  return {
      {"name", info.name},
      {"format", info.format},
      {"files", qint64{info.files.size()}},
      {"frames", movie.frameCount()},
      {"width", movie.shape().width},
      {"height", movie.shape().height},
      {"type", info.storedType.name()},
      {"bits", info.storedType.bits},
      {"colour", info.isColour},
      {"channels", info.channels},
      {"slices", info.slices},
      {"positions", info.positions},
      {"pixel_size_nm", numberOrNull(info.pixelSizeNm)},
      {"pixel_height_nm", numberOrNull(info.pixelHeightNm ? info.pixelHeightNm : info.pixelSizeNm)},
      {"frame_interval_s", numberOrNull(info.frameIntervalSeconds)},
      {"electrons_per_count", numberOrNull(info.electronsPerCount)},
      {"pattern", patternOf(info).isEmpty() ? QJsonValue() : patternOf(info)},
      {"files_left_out", qint64{info.leftOut.size()}},
      {"notes", QJsonArray::fromStringList(info.notes)},
  };
}

QStringList toLines(const Movie& movie) {
  const MovieInfo& info = movie.info();
  QStringList lines{
      Text::tr("Name: %1").arg(info.name),
      Text::tr("Format: %1").arg(info.format),
      Text::tr("Frames: %1").arg(movie.frameCount()),
      Text::tr("Size: %1 x %2 pixels").arg(movie.shape().width).arg(movie.shape().height),
      Text::tr("Type: %1").arg(info.storedType.name()),
      (info.isColour ? Text::tr("Channels: %1 (colour)") : Text::tr("Channels: %1")).arg(info.channels),
  };
  if (info.slices > 1) lines << Text::tr("Slices: %1").arg(info.slices);
  if (info.positions > 1) lines << Text::tr("Positions: %1").arg(info.positions);
  if (info.files.size() > 1) lines << Text::tr("Files: %1").arg(info.files.size());
  if (!patternOf(info).isEmpty()) lines << Text::tr("Names read as: %1").arg(patternOf(info));
  if (info.pixelSizeNm && info.pixelHeightNm) {
    lines << Text::tr("Pixel size: %1 nm wide, %2 nm high").arg(*info.pixelSizeNm).arg(*info.pixelHeightNm);
  } else if (info.pixelSizeNm) {
    lines << Text::tr("Pixel size: %1 nm").arg(*info.pixelSizeNm);
  }
  if (info.frameIntervalSeconds) lines << Text::tr("Frame interval: %1 s").arg(*info.frameIntervalSeconds);
  if (info.electronsPerCount) lines << Text::tr("Electrons a count: %1").arg(*info.electronsPerCount);
  return lines;
}

class Info final : public Command {
 public:
  explicit Info(Flags& flags) {
    summary_.declare(flags);
    input_.declareInputs(flags);
    input_.declareChannelAndSlice(flags);
  }

  void execute(const Invocation& invocation) override {
    const auto movie = input_.open(invocation);
    summary_.give(toJson(*movie), toLines(*movie));
  }

 private:
  Summary summary_;
  InputOptions input_;
};

const Registration<Info> kInfo({
    .name = "info",
    .place = 20,
    .summary = "Show how an input is read: its frames, size, type and channels",
    .examples = {"movie.tif", "frames/ --interleave 2 --json", "frames/ --pattern \"img_{t}_w{c}.tif\""},
});

}  // namespace
}  // namespace framepeak::cli
