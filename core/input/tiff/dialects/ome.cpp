// OME-TIFF describes a whole acquisition in XML, which can spread the planes over many files in any order.

#include <QSet>

#include "core/input/tiff/dialects/dialects.h"
#include "core/input/tiff/dialects/ome_files.h"

namespace framepeak::tiff {
namespace {

/// Follows a pointer to the XML in another file. Returns false if that cannot be read.
bool followMetadataFile(OmeXml& ome, const OpenedFile& file, FileSet& set) {
  const QString path = besideFile(file.index.path, ome.metadataFile);
  std::optional<OmeXml> whole = parseOmeXml(omeTextOf(path, kMaxXmlBytes));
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
  set.metadataFiles << path;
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

/// Some programs put the very same XML into each file of a set, UUID and all. Only names tell those files apart.
void forgetSharedUuid(OmeXml& ome, const OpenedFile& file) {
  const QString name = file.name();
  bool namesThisFile = false;
  QString other;
  for (const OmeImage& image : ome.images) {
    for (const OmeTiffData& data : image.data) {
      namesThisFile = namesThisFile || data.fileName == name;
      if (other.isEmpty() && data.fileName != name) other = data.fileName;
    }
  }
  if (!namesThisFile || ome.uuid.isEmpty() || omeUuidOf(besideFile(file.index.path, other)) != ome.uuid) return;
  for (OmeImage& image : ome.images) {
    for (OmeTiffData& data : image.data) data.uuid.clear();
  }
}

/// Whether the pages of one file simply fill the grid of one image.
bool isPlainGrid(const OmeXml& ome) {
  const std::vector<OmeTiffData>& data = ome.images.front().data;
  if (ome.images.size() > 1 || data.size() > 1) return false;
  return data.empty() || (data[0].directory == 0 && data[0].start == Coordinates{} &&
                          data[0].planes.value_or(kMaxFrames) >= ome.images.front().grid.sizes.product());
}

void takeCalibration(const OmeImage& image, FileSet& set) {
  setPixelSize(set.info, image.pixelSizeNm, image.pixelHeightNm);
  set.info.frameIntervalSeconds = image.frameIntervalSeconds;
  set.stamps = image.stamps;
}

void placePlanes(const OmeXml& ome, OpenedFile& file, FileSet& set, const IndexLimits& limits) {
  const QString name = file.name();
  OmeFiles files(file, ome.uuid, limits, set);
  double claimed = 0;
  double placed = 0;
  int position = 0;
  for (const OmeImage& image : ome.images) {
    if (!image.data.empty() && files.isThumbnail(image.data.front())) continue;
    if (position == 0) takeCalibration(image, set);
    const auto planes = static_cast<int>(image.grid.sizes.product());
    const std::vector<OmeTiffData> implied{{{}, static_cast<int>(claimed), planes}};
    for (const OmeTiffData& data : image.data.empty() ? implied : image.data) {
      const auto inGrid = [&](Axis axis) { return data.start[axis] < image.grid.sizes[axis]; };
      const int member = files.fileOf(data);
      if (member < 0 || !std::all_of(kAxes.begin(), kAxes.end(), inGrid)) continue;
      PageRun run{member, files.pageOf(member, data.directory), 0, data.start, image.grid};
      const int available = static_cast<int>(set.files[member].pages.size()) - run.firstPage;
      run.pages = std::min({data.planes.value_or(planes), planes, available});
      run.start[Axis::Position] = position;
      if (run.pages <= 0) continue;
      set.runs.push_back(run);
      placed += run.pages;
    }
    for (const Axis axis : kAxes) set.sizes[axis] = std::max(set.sizes[axis], image.grid.sizes[axis]);
    claimed += planes;
    checkPageCount(name, claimed);
    ++position;
  }
  set.sizes[Axis::Position] = position;

  double pages = 0;
  for (const FileIndex& member : set.files) pages += static_cast<double>(member.pages.size());
  // Planes may share pages, but XML that multiplies them would take memory out of all proportion to the file.
  if (placed == 0 || placed > 16 * pages) {
    throw Error(Text::tr("Cannot read %1: its OME-XML does not fit its pages.").arg(set.files.front().path));
  }
  if (placed < claimed) {
    set.info.notes << Text::tr("The header of %1 claims %2 pages, but only %3 are there; those are read.")
                          .arg(name, QString::number(claimed, 'f', 0), QString::number(placed, 'f', 0));
  }
  if (placed < pages) {
    set.info.notes << Text::tr("The header of %1 labels %2 of its %3 pages; the rest are left out.")
                          .arg(name, QString::number(placed, 'f', 0), QString::number(pages, 'f', 0));
  }
}

}  // namespace

bool readOme(OpenedFile& file, FileSet& set, const IndexLimits& limits) {
  if (!omeTextOf(file.tags, kOmeRootBytes).contains("OME")) return false;
  std::optional<OmeXml> ome = parseOmeXml(omeTextOf(file.tags, kMaxXmlBytes));
  if (!ome) return false;
  if (ome->metadataFile.isEmpty()) {
    forgetSoleFileName(*ome);
    forgetSharedUuid(*ome, file);
  } else if (!followMetadataFile(*ome, file, set)) {
    set.info.notes << Text::tr(
                          "The labels of the pages are in %1, which is missing or belongs to other files, so "
                          "every page is taken for a time point.")
                          .arg(ome->metadataFile);
    return false;
  }
  if (ome->isDamaged || ome->images.empty()) {
    set.info.notes << Text::tr("The OME-XML of %1 is damaged; check its channels and frames.").arg(file.name());
    if (ome->images.empty()) return false;
    if (ome->images.size() == 1) ome->images.front().data.clear();
  }
  if (ome->hasFoldedAxes) {
    set.info.notes << Text::tr(
                          "%1 folds a further axis, such as lifetime or angle, into its time points, slices or "
                          "channels; it is not unfolded.")
                          .arg(file.name());
  }

  const int samples = file.index.format.samples;
  for (OmeImage& image : ome->images) {
    if (int& channels = image.grid.sizes[Axis::Channel]; channels % samples == 0) channels /= samples;
    checkPageCount(file.index.path, image.grid.sizes.product());
  }
  set.info.format = "OME-TIFF";
  set.isLabelled = true;
  if (isPlainGrid(*ome)) {
    takeCalibration(ome->images.front(), set);
    set.fill(file, ome->images.front().grid);
  } else {
    placePlanes(*ome, file, set, limits);
  }
  return true;
}

}  // namespace framepeak::tiff
