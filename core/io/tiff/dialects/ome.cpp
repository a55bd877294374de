// OME-TIFF describes a whole acquisition in XML, which can spread the planes over many files in any order.

#include <tiff.h>

#include <QDir>
#include <QSet>

#include "core/io/tiff/dialects/dialects.h"
#include "core/io/tiff/dialects/ome_xml.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint64_t kMaxXmlBytes = 1U << 30;
constexpr std::uint64_t kRootElementBytes = 4096;

/// The start of the XML of a TIFF or a companion file; empty if there is none.
QByteArray xmlOf(const QString& path, std::uint64_t limit) {
  QByteArray text;
  if (!QFileInfo(path).isFile()) return text;
  std::ignore = errorFrom([&] {
    if (path.endsWith(".ome", Qt::CaseInsensitive) || path.endsWith(".xml", Qt::CaseInsensitive)) {
      QFile companion(path);
      if (companion.open(QIODevice::ReadOnly)) text = companion.read(std::min<qint64>(companion.size(), limit));
    } else {
      TagReader tags(path);
      Directory first;
      if (tags.read(tags.firstDirectory(), first)) text = tags.text(first, TIFFTAG_IMAGEDESCRIPTION, limit);
    }
  });
  return text;
}

QString uuidOf(const QString& path) {
  return parseOmeXml(xmlOf(path, kRootElementBytes)).value_or(OmeXml{}).uuid;
}

/// Finds and opens the files that the XML names. They get renamed and copied, so a UUID counts for more than a name.
class FileSet {
 public:
  FileSet(StackFile& opened, const QString& openedUuid, const Effort& effort, Part& part)
      : folder_(QFileInfo(opened.stack.path).dir()), openedUuid_(openedUuid), effort_(effort), part_(part) {
    add(opened);
  }

  /// The index in the part's stacks, or -1, with a note, for a file that cannot be used.
  int stackOf(const OmeTiffData& data) {
    if (data.uuid.isEmpty() ? data.fileName.isEmpty() : data.uuid == openedUuid_) return 0;
    const QString key = data.uuid + '/' + data.fileName;
    if (!byKey_.contains(key)) byKey_[key] = open(data);
    return byKey_[key];
  }

  [[nodiscard]] int pageOf(int stack, int directory) const { return pageOfDirectory(skipped_[stack], directory); }

 private:
  int add(StackFile& file) {
    skipped_.push_back(file.skipped);
    byPath_[file.stack.path] = static_cast<int>(part_.stacks.size());
    part_.stacks.push_back(std::move(file.stack));
    return static_cast<int>(part_.stacks.size()) - 1;
  }

  int open(const OmeTiffData& data) {
    if (part_.stacks.size() >= effort_.files) return -1;
    const QString path = find(data);
    if (byPath_.contains(path)) return byPath_[path];
    QString problem = Text::tr("It is missing, or another file has taken its name.");
    if (!path.isEmpty()) {
      if (auto file = openSibling(path, part_.stacks.front().format, effort_, problem)) return add(*file);
    }
    part_.info.notes << Text::tr("The planes in %1 are left out. %2").arg(data.fileName, problem);
    return -1;
  }

  QString find(const OmeTiffData& data) {
    QString named = QDir::cleanPath(folder_.absoluteFilePath(data.fileName));
    if (QFileInfo(named).isFile()) {
      const QString uuid = uuidOf(named);
      if (uuid == data.uuid || uuid.isEmpty() || data.uuid.isEmpty()) return named;
    }
    if (byUuid_.isEmpty() && effort_.isFull()) {
      for (const QString& name : folder_.entryList({"*.tif", "*.tiff", "*.btf", "*.tf2", "*.tf8"}, QDir::Files)) {
        throwIfCancelled(effort_.stop);
        byUuid_[uuidOf(folder_.absoluteFilePath(name))] = folder_.absoluteFilePath(name);
      }
      byUuid_[""] = "";
    }
    return byUuid_.value(data.uuid);
  }

  QDir folder_;
  QString openedUuid_;
  const Effort& effort_;
  Part& part_;
  QHash<QString, int> byKey_;
  QHash<QString, int> byPath_;
  QHash<QString, QString> byUuid_;
  std::vector<std::vector<int>> skipped_;
};

/// Follows a pointer to the XML in another file. Returns false if that cannot be read.
bool followMetadataFile(OmeXml& ome, const StackFile& file, Part& part) {
  const QString path = QDir::cleanPath(QFileInfo(file.stack.path).dir().absoluteFilePath(ome.metadataFile));
  std::optional<OmeXml> whole = parseOmeXml(xmlOf(path, kMaxXmlBytes));
  if (!whole) return false;
  bool listsThisFile = false;
  for (OmeImage& image : whole->images) {
    for (OmeTiffData& data : image.data) {
      if (data.uuid.isEmpty() && data.fileName.isEmpty()) data.fileName = ome.metadataFile;
      listsThisFile = listsThisFile || (ome.uuid.isEmpty() ? data.fileName == file.name() : data.uuid == ome.uuid);
    }
  }
  if (!listsThisFile) return false;
  whole->uuid = ome.uuid;
  whole->metadataFile = ome.metadataFile;
  ome = std::move(*whole);
  part.metadataFiles << path;
  return true;
}

/// XML that names just one file means the file that it is in, whatever that is called by now.
void forgetSoleFileName(OmeXml& ome) {
  QSet<QString> names;
  for (const OmeImage& image : ome.images) {
    for (const OmeTiffData& data : image.data) names << data.uuid + '/' + data.fileName;
  }
  if (names.size() != 1) return;
  for (OmeImage& image : ome.images) {
    for (OmeTiffData& data : image.data) data.uuid = data.fileName = QString();
  }
}

/// Whether the pages of one file simply fill the grid of one image.
bool isPlainGrid(const OmeXml& ome) {
  const std::vector<OmeTiffData>& data = ome.images.front().data;
  if (ome.images.size() > 1 || data.size() > 1) return false;
  return data.empty() || (data[0].directory == 0 && data[0].start == Coordinates{} &&
                          data[0].planes.value_or(kMaxFrames) >= ome.images.front().grid.sizes.product());
}

void placePlanes(const OmeXml& ome, StackFile& file, Part& part, const Effort& effort) {
  const QString name = file.name();
  FileSet files(file, ome.uuid, effort, part);
  double claimed = 0;
  double placed = 0;
  for (int position = 0; position < std::ssize(ome.images); ++position) {
    const OmeImage& image = ome.images[position];
    const auto planes = static_cast<int>(image.grid.sizes.product());
    const std::vector<OmeTiffData> implied{{{}, static_cast<int>(claimed), planes}};
    for (const OmeTiffData& data : image.data.empty() ? implied : image.data) {
      const auto inGrid = [&](Axis axis) { return data.start[axis] < image.grid.sizes[axis]; };
      const int stack = files.stackOf(data);
      if (stack < 0 || !std::all_of(kAxes.begin(), kAxes.end(), inGrid)) continue;
      Run run{stack, files.pageOf(stack, data.directory), 0, data.start, image.grid};
      const int available = static_cast<int>(part.stacks[stack].pages.size()) - run.firstPage;
      run.pages = std::min({data.planes.value_or(planes), planes, available});
      run.start[Axis::Position] = position;
      if (run.pages <= 0) continue;
      part.runs.push_back(run);
      placed += run.pages;
    }
    for (const Axis axis : kAxes) part.sizes[axis] = std::max(part.sizes[axis], image.grid.sizes[axis]);
    claimed += planes;
    checkPageCount(name, claimed);
  }
  part.sizes[Axis::Position] = static_cast<int>(ome.images.size());

  double pages = 0;
  for (const Stack& stack : part.stacks) pages += static_cast<double>(stack.pages.size());
  // Planes may share pages, but XML that multiplies them would take memory out of all proportion to the file.
  if (placed == 0 || placed > 16 * pages) {
    throw Error(Text::tr("Cannot read %1: its OME-XML does not fit its pages.").arg(part.stacks.front().path));
  }
  if (placed < claimed) {
    part.info.notes << Text::tr("The header of %1 claims %2 pages, but only %3 are there; those are read.")
                           .arg(name, QString::number(claimed, 'f', 0), QString::number(placed, 'f', 0));
  }
  if (placed < pages) {
    part.info.notes << Text::tr("The header of %1 labels %2 of its %3 pages; the rest are left out.")
                           .arg(name, QString::number(placed, 'f', 0), QString::number(pages, 'f', 0));
  }
}

}  // namespace

bool readOme(StackFile& file, Part& part, const Effort& effort) {
  if (!descriptionOf(file, kRootElementBytes).contains("OME")) return false;
  std::optional<OmeXml> ome = parseOmeXml(descriptionOf(file, kMaxXmlBytes));
  if (!ome) return false;
  if (ome->metadataFile.isEmpty()) {
    forgetSoleFileName(*ome);
  } else if (!followMetadataFile(*ome, file, part)) {
    part.info.notes << Text::tr(
                           "The labels of the pages are in %1, which is missing or belongs to other files, so "
                           "every page is taken for a time point.")
                           .arg(ome->metadataFile);
    return false;
  }
  if (ome->isDamaged || ome->images.empty()) {
    part.info.notes << Text::tr("The OME-XML of %1 is damaged; check its channels and frames.").arg(file.name());
    if (ome->images.empty()) return false;
    if (ome->images.size() == 1) ome->images.front().data.clear();
  }
  if (ome->hasFoldedAxes) {
    part.info.notes << Text::tr(
                           "%1 folds a further axis, such as lifetime or angle, into its time points, slices or "
                           "channels; it is not unfolded.")
                           .arg(file.name());
  }

  const int samples = file.stack.format.samples;
  for (OmeImage& image : ome->images) {
    if (int& channels = image.grid.sizes[Axis::Channel]; channels % samples == 0) channels /= samples;
    checkPageCount(file.stack.path, image.grid.sizes.product());
  }
  const OmeImage& image = ome->images.front();
  part.info.format = "OME-TIFF";
  if (image.pixelSizeNm) part.info.pixelSizeNm = image.pixelSizeNm;
  part.info.frameIntervalSeconds = image.frameIntervalSeconds;
  part.isLabelled = true;
  if (isPlainGrid(*ome)) {
    part.fill(file, image.grid);
  } else {
    placePlanes(*ome, file, part, effort);
  }
  return true;
}

}  // namespace framepeak::tiff
