// MetaMorph's newer TIFF files describe each page in lines such as <prop id="wavelength" type="float" value="520"/>.

#include <tiff.h>

#include <QDateTime>
#include <QHash>

#include <cmath>
#include <map>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

/// A smaller change of focus, in micrometres, is the jitter of the stage's reading.
constexpr double kSmallestSliceStep = 0.05;

/// Parsing the whole XML of each page would take many times as long as indexing it.
QByteArray property(const QByteArray& xml, const char* id) {
  const qsizetype start = xml.indexOf("id=\"" + QByteArray(id) + '"');
  const qsizetype value = start < 0 ? -1 : xml.indexOf("value=\"", start);
  return value < 0 ? QByteArray() : xml.mid(value + 7, xml.indexOf('"', value + 7) - value - 7);
}

struct PageLabels {
  Coordinates place;
  double depth = 0;
};

/// The index of `name`, which is added if it is new.
int numberFor(const QString& name, QStringList& names, QHash<QString, int>& numbers) {
  if (!numbers.contains(name)) {
    numbers[name] = static_cast<int>(names.size());
    names << name;
  }
  return numbers[name];
}

std::vector<PageLabels> labelsOfPages(OpenedFile& file, QStringList& channelNames) {
  std::vector<PageLabels> pages(file.index.pages.size());
  QStringList stageNames;
  QHash<QString, int> channels;
  QHash<QString, int> stages;
  Directory directory;
  for (int number = 0; number < std::ssize(file.directories); ++number) {
    const int page = pageOfDirectory(file.skipped, number);
    if (page >= std::ssize(pages) || std::ranges::binary_search(file.skipped, number)) continue;
    if (!file.tags.read(file.directories[number], directory)) break;
    const QByteArray xml = file.tags.text(directory, TIFFTAG_IMAGEDESCRIPTION, kShortTextBytes);
    if (xml.isEmpty()) continue;
    const QByteArray channel = property(xml, "wavelength") + ' ' + property(xml, "_IllumSetting_");
    pages[page].place[Axis::Channel] = numberFor(QString::fromLatin1(channel), channelNames, channels);
    pages[page].place[Axis::Position] =
        numberFor(QString::fromLatin1(property(xml, "stage-label")), stageNames, stages);
    pages[page].depth = property(xml, "z-position").toDouble();
  }
  return pages;
}

/// Where the focus steps through the same depths again and again, those are slices.
void findSlices(const std::vector<PageLabels*>& track) {
  const auto sameDepth = [](const PageLabels* a, const PageLabels* b) {
    return std::abs(a->depth - b->depth) < kSmallestSliceStep;
  };
  const auto again =
      std::find_if(track.begin() + 1, track.end(), [&](auto* page) { return sameDepth(page, track[0]); });
  const auto period = again - track.begin();
  if (period < 2 || 2 * period > std::ssize(track) || !std::equal(again, track.end(), track.begin(), sameDepth)) return;
  for (int i = 0; i < std::ssize(track); ++i) track[i]->place[Axis::Slice] = static_cast<int>(i % period);
}

std::optional<double> momentOf(const QByteArray& xml) {
  const auto moment =
      QDateTime::fromString(QString::fromLatin1(property(xml, "acquisition-time-local")) + 'Z', "yyyyMMdd HH:mm:ss.zt");
  return moment.isValid() ? std::optional(static_cast<double>(moment.toMSecsSinceEpoch())) : std::nullopt;
}

}  // namespace

bool readMetaSeries(OpenedFile& file, FileSet& set) {
  if (!descriptionOf(file, 64).contains("<MetaData>")) return false;
  const QByteArray xml = descriptionOf(file);
  if (property(xml, "spatial-calibration-state") != "off") {
    const QString unitName = unitFrom(property(xml, "spatial-calibration-units"));
    const auto size = [&](const char* id) { return nanometres(property(xml, id).toDouble(), unitName); };
    setPixelSize(set.info, size("spatial-calibration-x"), size("spatial-calibration-y"));
  }

  std::vector<PageLabels> pages = labelsOfPages(file, set.channelNames);
  std::map<Coordinates, std::vector<PageLabels*>> tracks;
  for (PageLabels& page : pages) tracks[page.place].push_back(&page);
  for (const auto& track : tracks) findSlices(track.second);

  std::map<Coordinates, int> times;
  for (int page = 0; page < std::ssize(pages); ++page) {
    Coordinates place = pages[page].place;
    place[Axis::Time] = times[pages[page].place]++;
    set.sizes.include(place);
    set.runs.push_back({0, page, 1, place});
  }
  set.info.format = "MetaMorph TIFF";
  set.isLabelled = true;
  set.timeIsOrder = true;
  set.files.push_back(std::move(file.index));
  stampPages(file, set, [&](const Directory& page) {
    return momentOf(file.tags.text(page, TIFFTAG_IMAGEDESCRIPTION, kShortTextBytes));
  });
  return true;
}

}  // namespace framepeak::tiff
