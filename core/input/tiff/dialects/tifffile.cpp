// Python's tifffile records the array it saved, the slowest axis first: {"shape": [100, 2, 64, 64], "axes": "TCYX"}.

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

struct Dimension {
  int size = 1;
  std::optional<Axis> axis;
};

/// The dimensions longer than 1 that run across pages. Nothing if the shape is not that of these pages.
std::optional<std::vector<Dimension>> dimensionsAcrossPages(const QJsonObject& header, const PixelFormat& format) {
  static const QMap<QChar, Axis> axes{{'T', Axis::Time},    {'Z', Axis::Slice},    {'C', Axis::Channel},
                                      {'E', Axis::Channel}, {'R', Axis::Position}, {'M', Axis::Position}};
  const QJsonArray shape = header["shape"].toArray();
  // Appending to a file adds a dimension in front, but no letter.
  const QString letters = header["axes"].toString().toUpper().rightJustified(shape.size());
  const double samplesInPage = 1.0 * format.width * format.height * format.samples;
  qsizetype outer = shape.size();
  double samples = 1;
  while (outer > 0 && samples < samplesInPage) samples *= shape[--outer].toDouble();
  if (shape.isEmpty() || samples != samplesInPage) return {};

  std::vector<Dimension> dimensions;
  for (qsizetype i = 0; i < outer; ++i) {
    Dimension dimension{axisSize(shape[i].toDouble())};
    if (axes.contains(letters[i])) dimension.axis = axes[letters[i]];
    if (dimension.size > 1) dimensions.push_back(dimension);
  }
  return dimensions;
}

/// Gives each dimension an axis of its own, in ImageJ's order. False if there are too many.
bool guessAxes(std::vector<Dimension>& dimensions) {
  const auto holder = [&](std::optional<Axis> axis) {
    return std::find_if(dimensions.begin(), dimensions.end(), [&](const Dimension& d) { return d.axis == axis; });
  };
  const auto end = dimensions.end();
  if (auto time = holder({}); time != end && holder(Axis::Time) == end) {
    // Two or three long movies side by side are channels that come first.
    const auto next = time + 1;
    if (next != end && !next->axis && time->size <= 4 && next->size > 10 * time->size) time = next;
    time->axis = Axis::Time;
  }
  for (auto dimension = dimensions.rbegin(); dimension != dimensions.rend(); ++dimension) {
    if (dimension->axis && holder(dimension->axis) != dimension.base() - 1) dimension->axis.reset();
    for (const Axis axis : {Axis::Channel, Axis::Slice, Axis::Position}) {
      if (!dimension->axis && holder(axis) == end) dimension->axis = axis;
    }
  }
  return holder({}) == end;
}

/// A note if the array's last axes, which tifffile makes a page of, are not those of a picture.
QString misplacedTimeNote(const QJsonObject& header, const OpenedFile& file) {
  const QJsonArray shape = header["shape"].toArray();
  const QString letters = header["axes"].toString().toUpper();
  const qsizetype rows = letters.indexOf('Y');
  const bool timeFollowsRows = rows >= 0 && letters.indexOf(QRegularExpression("[TZIQ]"), rows) >= 0;
  if (timeFollowsRows) {
    return Text::tr(
               "%1 has the axes %2, so its pages are not its frames, and the results will be wrong. Move time to "
               "the front, as with numpy.moveaxis(movie, -1, 0), and save it again.")
        .arg(file.name(), letters);
  }
  if (shape.size() != 3) return {};
  const int samples = file.index.format.samples;
  const bool saysColour = letters.startsWith('S') || letters.startsWith('C');
  if (samples > 1 && shape[0].toInt() == samples && file.index.pages.size() == 1 && !saysColour) {
    return colourPageNote(file);
  }
  // Most frames are square, and a movie is seldom just as long as it is high.
  if (letters.isEmpty() && samples == 1 && shape[0] == shape[1] && shape[1] != shape[2] && shape[0].toInt() >= 32) {
    return Text::tr(
               "%1 does not label its axes, and the first is taken for time. If they are YXT, move time to the "
               "front, as with numpy.moveaxis(movie, -1, 0), and save it again.")
        .arg(file.name());
  }
  return {};
}

}  // namespace

bool readTifffile(OpenedFile& file, FileSet& set) {
  if (!descriptionStartsWith(file, "{")) return false;
  const QJsonObject header = QJsonDocument::fromJson(descriptionOf(file)).object();
  auto dimensions = dimensionsAcrossPages(header, file.index.format);
  if (!dimensions) return false;

  const auto hasAxis = [](const Dimension& dimension) { return dimension.axis.has_value(); };
  const bool allLabelled = std::all_of(dimensions->begin(), dimensions->end(), hasAxis);
  if (dimensions->size() > kAxes.size() || !guessAxes(*dimensions)) {
    throw Error(
        Text::tr("Cannot read %1: it has more axes than time, channel, slice and position.").arg(file.index.path));
  }
  const bool hasOneDirectory = header["truncated"].toBool();
  if (hasOneDirectory && file.directories.size() > 1) {
    throw Error(
        Text::tr("Cannot read %1: it holds several stacks; save each in a file of its own.").arg(file.index.path));
  }
  Grid grid;
  for (const Dimension& dimension : *dimensions) {
    grid.sizes[*dimension.axis] = dimension.size;
    grid.putFirst(*dimension.axis);
  }
  checkPageCount(file.index.path, grid.sizes.product());
  if (!allLabelled && dimensions->size() > 1) {
    set.info.notes << Text::tr("%1 does not label all its axes; the one of length %2 is taken for time.")
                          .arg(file.name(), QString::number(grid.sizes[Axis::Time]));
  }
  if (const QString note = misplacedTimeNote(header, file); !note.isEmpty()) set.info.notes << note;
  if (hasOneDirectory || file.index.end == FileIndex::End::CutOff) file.extendTo(axisSize(grid.sizes.product()));
  set.isLabelled = allLabelled && !dimensions->empty();
  set.fill(file, grid);
  return true;
}

}  // namespace framepeak::tiff
