// OME-TIFF describes a whole acquisition in XML, which can spread the planes over many files in any order.

#include <QSet>

#include "core/input/tiff/dialects/dialects.h"
#include "core/input/tiff/dialects/ome_files.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint64_t kMaxXmlBytes = 1U << 30;

/// Follows a pointer to the XML in another file. Returns false if that cannot be read.
bool followMetadataFile(OmeXml& ome, const StackFile& file, Part& part) {
  const QString path = besideFile(file.stack.path, ome.metadataFile);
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

/// Some programs put the very same XML into each file of a set, UUID and all. Only names tell those files apart.
void forgetSharedUuid(OmeXml& ome, const StackFile& file) {
  const QString name = file.name();
  bool namesThisFile = false;
  QString other;
  for (const OmeImage& image : ome.images) {
    for (const OmeTiffData& data : image.data) {
      namesThisFile = namesThisFile || data.fileName == name;
      if (other.isEmpty() && data.fileName != name) other = data.fileName;
    }
  }
  if (!namesThisFile || ome.uuid.isEmpty() || omeUuidOf(besideFile(file.stack.path, other)) != ome.uuid) return;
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

void takeCalibration(const OmeImage& image, MovieInfo& info) {
  if (image.pixelSizeNm) info.pixelSizeNm = image.pixelSizeNm;
  info.frameIntervalSeconds = image.frameIntervalSeconds;
}

void placePlanes(const OmeXml& ome, StackFile& file, Part& part, const Effort& effort) {
  const QString name = file.name();
  OmeFiles files(file, ome.uuid, effort, part);
  double claimed = 0;
  double placed = 0;
  int position = 0;
  for (const OmeImage& image : ome.images) {
    if (!image.data.empty() && files.isThumbnail(image.data.front())) continue;
    if (position == 0) takeCalibration(image, part.info);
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
    ++position;
  }
  part.sizes[Axis::Position] = position;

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
  if (!omeTextOf(file.tags, kOmeRootBytes).contains("OME")) return false;
  std::optional<OmeXml> ome = parseOmeXml(omeTextOf(file.tags, kMaxXmlBytes));
  if (!ome) return false;
  if (ome->metadataFile.isEmpty()) {
    forgetSoleFileName(*ome);
    forgetSharedUuid(*ome, file);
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
  part.info.format = "OME-TIFF";
  part.isLabelled = true;
  if (isPlainGrid(*ome)) {
    takeCalibration(ome->images.front(), part.info);
    part.fill(file, ome->images.front().grid);
  } else {
    placePlanes(*ome, file, part, effort);
  }
  return true;
}

}  // namespace framepeak::tiff
