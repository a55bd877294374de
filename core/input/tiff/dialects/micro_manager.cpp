// A Micro-Manager stack starts with an index of the channel, slice, time point and position of each of its pages.
// That is written as the acquisition goes, so it survives a crash, unlike the OME-XML at the file's end.

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

#include "core/input/tiff/dialects/dialects.h"
#include "core/input/tiff/dialects/ome_xml.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint16_t kPageTag = 51123;  // JSON with the page's time and the state of every device.
constexpr std::uint64_t kIndexMark = 3453623;
constexpr std::uint64_t kSummaryMark = 2355492;
constexpr std::uint64_t kIndexEntryBytes = 20;
constexpr std::uint64_t kCalibrationBytes = 1 << 16;  // The OME-XML has it near its start.

/// A value stands alone, or as {"PropVal": value}. Parsing all the JSON of each file of a folder would take many times
/// as long as indexing it.
QByteArray valueIn(const QByteArray& json, const QByteArray& key) {
  static const QRegularExpression value(
      R"re(^\s*:\s*(?:\{[^}]*"(?:PropVal|scalar)"\s*:\s*)?(?|"([^"]*)"|([-+.\w]+)))re");
  constexpr qsizetype kLongestValue = 200;
  const QByteArray quoted = '"' + key + '"';
  for (qsizetype at = json.indexOf(quoted); at >= 0; at = json.indexOf(quoted, at + 1)) {
    const auto match = value.match(QString::fromUtf8(json.mid(at + quoted.size(), kLongestValue)));
    if (match.hasMatch()) return match.captured(1).toUtf8();
  }
  return {};
}

std::optional<double> momentOf(OpenedFile& file, const Directory& page) {
  const QByteArray elapsed = valueIn(file.tags.text(page, kPageTag, kShortTextBytes), "ElapsedTime-ms");
  return elapsed.isEmpty() ? std::nullopt : std::optional(elapsed.toDouble());
}

/// Where the index is, or 0.
std::uint64_t indexOffset(TagReader& tags) {
  if (tags.numberAt(8) != kMicroManagerMark) return 0;
  const std::uint64_t offset = tags.numberAt(12);
  return tags.numberAt(offset) == kIndexMark ? offset : 0;
}

QJsonObject summaryOf(TagReader& tags) {
  if (tags.numberAt(32) != kSummaryMark) return {};
  return QJsonDocument::fromJson(tags.bytesAt(40, std::min(tags.numberAt(36), 16 * kShortTextBytes))).object();
}

/// Moves the file's pages into `set`, unless the index names none of its pages.
bool addIndexedPages(OpenedFile& file, FileSet& set) {
  const std::uint64_t index = indexOffset(file.tags);
  if (index == 0) return false;
  QHash<std::uint64_t, int> pageAt;
  for (int i = 0; i < std::ssize(file.directories); ++i) pageAt[file.directories[i]] = pageOfDirectory(file.skipped, i);

  const std::size_t runsBefore = set.runs.size();
  const std::uint64_t end = index + 8 + file.tags.numberAt(index + 4) * kIndexEntryBytes;
  for (std::uint64_t entry = index + 8; entry < end && !pageAt.isEmpty(); entry += kIndexEntryBytes) {
    if (!file.tags.holds(entry, kIndexEntryBytes)) break;
    const auto page = pageAt.constFind(file.tags.numberAt(entry + 16));
    if (page == pageAt.cend() || *page >= std::ssize(file.index.pages)) continue;
    PageRun run{static_cast<int>(set.files.size()), *page, 1};
    pageAt.erase(page);
    std::uint64_t field = entry;
    for (const Axis axis : {Axis::Channel, Axis::Slice, Axis::Time, Axis::Position}) {
      // An axis that the acquisition does not have is written as -1.
      const int value = std::max(0, static_cast<std::int32_t>(file.tags.numberAt(std::exchange(field, field + 4))));
      checkPageCount(file.index.path, value);
      run.start[axis] = value;
    }
    set.sizes.include(run.start);
    set.runs.push_back(run);
  }
  if (set.runs.size() == runsBefore) return false;
  if (!pageAt.isEmpty()) {
    set.info.notes << Text::tr("The index of %1 lacks %2 of its pages; those are left out.")
                          .arg(file.name(), QString::number(pageAt.size()));
  }
  set.files.push_back(std::move(file.index));
  return true;
}

/// The files of one acquisition are named `prefix_MMStack...`, and their summaries agree on when it began.
void addSiblings(const QJsonObject& summary, FileSet& set, const IndexLimits& limits) {
  const QFileInfo opened(set.files.front().path);
  const qsizetype mark = opened.fileName().lastIndexOf("_MMStack");
  if (mark < 0) return;
  const QString prefix = opened.fileName().left(mark) + "_MMStack";
  for (const QString& path : movieFilesIn(opened.absolutePath())) {
    const QString name = nameOf(path);
    if (!name.startsWith(prefix) || name == opened.fileName() || set.files.size() >= limits.files) continue;
    QString problem;
    const auto file = openSibling(path, set.files.front().format, limits, problem);
    if (file) {
      const QJsonObject other = summaryOf(file->tags);
      const auto agrees = [&](const char* key) { return other[key] == summary[key]; };
      if (agrees("Prefix") && agrees("StartTime") && agrees("Time") && addIndexedPages(*file, set)) continue;
      problem = Text::tr("It is not from the same acquisition.");
    }
    set.info.notes << Text::tr("The planes in %1 are left out. %2").arg(name, problem);
  }
}

}  // namespace

bool readMicroManager(OpenedFile& file, FileSet& set, const IndexLimits& limits) {
  if (!addIndexedPages(file, set)) return false;
  const QJsonObject summary = summaryOf(file.tags);
  addSiblings(summary, set, limits);

  const int planned = axisSize(summary["Frames"].toDouble());
  if (planned > set.sizes[Axis::Time]) {
    set.info.notes << Text::tr("%1 was set up for %2 time points, but ends after %3; those are read.")
                          .arg(nameOf(set.files.front().path), QString::number(planned),
                               QString::number(set.sizes[Axis::Time]));
    set.sizes[Axis::Time] = planned;
  }
  set.info.format = "Micro-Manager stack";
  set.isLabelled = true;
  set.info.frameIntervalSeconds = seconds(summary["Interval_ms"].toDouble(), "ms");
  // The XML lists the planes' times after all their places, so it is read whole only if the pages do not have them.
  const bool needsTimes = limits.isFull() && !momentOf(file, file.first);
  if (const auto ome = parseOmeXml(descriptionOf(file, needsTimes ? kMaxXmlBytes : kCalibrationBytes));
      ome && !ome->images.empty()) {
    const OmeImage& image = ome->images.front();
    setPixelSize(set.info, image.pixelSizeNm, image.pixelHeightNm);
    if (image.frameIntervalSeconds) set.info.frameIntervalSeconds = image.frameIntervalSeconds;
    set.stamps = image.stamps;
  }
  return true;
}

void takeMicroManagerCalibration(OpenedFile& file, FileSet& set) {
  const QByteArray json = file.tags.text(file.first, kPageTag, kShortTextBytes);
  if (json.isEmpty()) return;
  stampPages(file, set, [&](const Directory& page) { return momentOf(file, page); });
  // The resolution tags are rounded to whole pixels a centimetre.
  for (const char* key : {"PixelSize_um", "PixelSizeUm"}) {
    if (!set.info.pixelHeightNm) setPixelSize(set.info, nanometres(valueIn(json, key).toDouble(), "um"), {});
  }
  // Each property starts with its device's name, and a microscope may have several cameras.
  for (const char* key : {"Core-Camera", "Camera"}) {
    const double electrons = valueIn(json, valueIn(json, key) + "-CONVERSION FACTOR COEFF").toDouble();
    if (electrons > 0 && std::isfinite(electrons)) set.info.electronsPerCount = electrons;
  }
}

}  // namespace framepeak::tiff
