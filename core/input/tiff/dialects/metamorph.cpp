// A MetaMorph STK file has one directory. Its planes lie back to back, and private tags hold a record for each.

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint16_t kSettingsTag = 33628;     // Pairs of an id and a value or its offset.
constexpr std::uint16_t kPlanesTag = 33629;       // Depth, then day and millisecond of creation and of change.
constexpr std::uint16_t kWavelengthsTag = 33630;  // One ratio a plane.
constexpr std::uint64_t kPlaneRecordBytes = 24;

void takePixelSize(OpenedFile& file, MovieInfo& info) {
  enum Id { IsCalibrated = 3, PixelWidth = 4, PixelHeight = 5, Unit = 6 };
  const Entry* settings = file.first.find(kSettingsTag);
  if (!settings) return;
  const auto setting = [&](Id id) -> std::uint64_t {
    for (std::uint64_t i = 0; i < std::min<std::uint64_t>(settings->count, 256); ++i) {
      if (file.tags.numberAt(settings->offset + 8 * i) == id) return file.tags.numberAt(settings->offset + 8 * i + 4);
    }
    return 0;
  };
  if (!setting(IsCalibrated) || !setting(PixelWidth) || !setting(Unit)) return;
  const std::uint64_t length = std::min<std::uint64_t>(file.tags.numberAt(setting(Unit)), 32);
  const QByteArray unit = file.tags.bytesAt(setting(Unit) + 4, length);
  const auto size = [&](Id id) { return nanometres(setting(id) ? file.tags.ratioAt(setting(id)) : 0, unitFrom(unit)); };
  setPixelSize(info, size(PixelWidth), size(PixelHeight));
}

/// Planes are time points, unless a few wavelengths take turns or each has an equal block of planes.
Grid gridByWavelength(OpenedFile& file, int planes) {
  Grid grid;
  grid.sizes[Axis::Time] = planes;
  const Entry* entry = file.first.find(kWavelengthsTag);
  const int present = static_cast<int>(file.index.pages.size());
  if (!entry || entry->count < static_cast<std::uint64_t>(present)) return grid;
  std::vector<double> wavelengths(present);
  for (int i = 0; i < present; ++i) wavelengths[i] = file.tags.ratioAt(entry->offset + std::uint64_t{8} * i);

  const auto begin = wavelengths.begin();
  const auto end = wavelengths.end();
  const auto block = static_cast<int>(std::find_if(begin, end, [&](double w) { return w != *begin; }) - begin);
  const auto period = static_cast<int>(std::find(begin + 1, end, *begin) - begin);
  bool inBlocks = block > 1 && planes % block == 0;
  for (int i = 0; i < present && inBlocks; ++i) inBlocks = wavelengths[i] == wavelengths[i - i % block];

  if (period > 1 && period < present && std::equal(begin + period, end, begin)) {
    grid.sizes[Axis::Channel] = period;
    grid.sizes[Axis::Time] = (planes + period - 1) / period;
  } else if (inBlocks && block < present) {
    grid.sizes[Axis::Channel] = planes / block;
    grid.sizes[Axis::Time] = block;
    grid.putFirst(Axis::Time);
  }
  return grid;
}

std::vector<TimeStamp> stampsOf(OpenedFile& file, const Entry& records, const Grid& grid) {
  const std::uint64_t step = grid.order[0] == Axis::Time ? 1 : grid.sizes[Axis::Channel];
  const auto dayOf = [&](std::uint64_t record) { return static_cast<double>(file.tags.numberAt(record + 8)); };
  std::vector<TimeStamp> stamps;
  for (const int time : spreadBelow(grid.sizes[Axis::Time])) {
    const std::uint64_t record = records.offset + time * step * kPlaneRecordBytes;
    stamps.push_back({time, dayOf(record) * 86'400'000 + static_cast<double>(file.tags.numberAt(record + 12))});
  }
  return stamps;
}

}  // namespace

bool readMetaMorph(OpenedFile& file, FileSet& set) {
  // A file of one plane has the settings, but often no records.
  takePixelSize(file, set.info);
  const Entry* records = file.first.find(kPlanesTag);
  if (!records || file.directories.size() > 1) return false;
  const int planes = axisSize(static_cast<double>(records->count));
  if (planes > 1 && file.index.pages.front().storage == Page::Storage::Encoded) {
    throw Error(Text::tr("Cannot read %1: save this STK file without compression.").arg(file.index.path));
  }
  file.extendTo(static_cast<std::int64_t>(records->count));

  Grid grid = gridByWavelength(file, planes);
  set.info.format = "MetaMorph STK";
  set.stamps = stampsOf(file, *records, grid);
  const bool movesInDepth = file.tags.ratioAt(records->offset) != 0;
  if (movesInDepth && grid.sizes[Axis::Channel] == 1) std::swap(grid.sizes[Axis::Slice], grid.sizes[Axis::Time]);
  set.fill(file, grid);
  return true;
}

}  // namespace framepeak::tiff
