// Andor iQ writes the header of Olympus' FluoView, which lists up to ten named axes, the fastest first. Each page has a
// stamp with its place along each axis after x and y. Andor Solis has tags of its own, and only time points.

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint16_t kCycleTimeTag = 4878;
constexpr std::uint16_t kStampTag = 34362;
constexpr std::uint64_t kAxesInHeader = 10;
constexpr std::uint64_t kFirstAxisAt = 284;
constexpr std::uint64_t kAxisBytes = 100;

struct HeaderAxis {
  QByteArray name;
  int size = 1;
  double step = 0;
  QString unit;
};

HeaderAxis axisAt(TagReader& tags, const Entry& header, std::uint64_t number) {
  const std::uint64_t start = header.offset + kFirstAxisAt + number * kAxisBytes;
  return {QByteArray(tags.bytesAt(start, 16).constData()).trimmed().toLower(),
          axisSize(static_cast<std::int32_t>(tags.numberAt(start + 16))), tags.doubleAt(start + 28),
          unitFrom(tags.bytesAt(start + 36, 64))};
}

/// Any other name, such as `XY` or `Montage`, is of stage positions.
Axis meaningOf(const QByteArray& name) {
  static const QMap<QByteArray, Axis> axes{
      {"t", Axis::Time},      {"time", Axis::Time},  {"animation", Axis::Time},    {"z", Axis::Slice},
      {"event", Axis::Slice}, {"ch", Axis::Channel}, {"wavelength", Axis::Channel}};
  return axes.value(name, Axis::Position);
}

/// A step of 1 with no unit is what stands there without a calibration.
std::optional<double> lengthOf(const HeaderAxis& axis) {
  return nanometres(axis.step, axis.unit.isEmpty() && axis.step != 1 ? "um" : axis.unit);
}

}  // namespace

bool readFluoView(OpenedFile& file, FileSet& set) {
  const Entry* header = file.first.find(kFluoViewTag);
  if (!header || header->count * header->valueBytes < kFirstAxisAt + kAxesInHeader * kAxisBytes) return false;
  const HeaderAxis x = axisAt(file.tags, *header, 0);
  if (x.name != "x") return false;
  setPixelSize(set.info, lengthOf(x), lengthOf(axisAt(file.tags, *header, 1)));

  Grid grid;
  std::optional<std::uint64_t> placeInStamp;
  for (std::uint64_t number = kAxesInHeader - 1; number >= 2; --number) {
    const HeaderAxis axis = axisAt(file.tags, *header, number);
    if (axis.name.isEmpty()) continue;
    const Axis meaning = meaningOf(axis.name);
    grid.sizes[meaning] = axisSize(1.0 * grid.sizes[meaning] * axis.size);
    if (axis.size > 1) grid.putFirst(meaning);
    if (meaning != Axis::Time) continue;
    placeInStamp = number - 2;
    set.info.frameIntervalSeconds = seconds(axis.step, axis.unit);
  }
  set.info.format = "Andor iQ or FluoView TIFF";
  set.isLabelled = true;
  set.fill(file, grid);
  stampPages(file, set, [&](const Directory& page) -> std::optional<double> {
    const Entry* stamp = page.find(kStampTag);
    if (!stamp || !placeInStamp) return {};
    return file.tags.doubleAt(stamp->offset + 8 * *placeInStamp);
  });
  return true;
}

void takeAndorSolisCalibration(OpenedFile& file, MovieInfo& info) {
  const Entry* cycle = file.first.find(kCycleTimeTag);
  if (!cycle || cycle->valueBytes != sizeof(float) || !descriptionStartsWith(file, "Andor")) return;
  info.frameIntervalSeconds = seconds(std::bit_cast<float>(static_cast<std::uint32_t>(cycle->single)), "s");
}

}  // namespace framepeak::tiff
