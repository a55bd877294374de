// Python's tifffile records the array it saved, the slowest axis first: {"shape": [100, 2, 64, 64], "axes": "TCYX"}.

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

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

}  // namespace

bool readTifffile(StackFile& file, Part& part) {
  if (!descriptionStartsWith(file, "{")) return false;
  const QJsonObject header = QJsonDocument::fromJson(descriptionOf(file)).object();
  auto dimensions = dimensionsAcrossPages(header, file.stack.format);
  if (!dimensions) return false;

  const auto hasAxis = [](const Dimension& dimension) { return dimension.axis.has_value(); };
  const bool allLabelled = std::all_of(dimensions->begin(), dimensions->end(), hasAxis);
  if (dimensions->size() > kAxes.size() || !guessAxes(*dimensions)) {
    throw Error(
        Text::tr("Cannot read %1: it has more axes than time, channel, slice and position.").arg(file.stack.path));
  }
  const bool hasOneDirectory = header["truncated"].toBool();
  if (hasOneDirectory && file.directories.size() > 1) {
    throw Error(
        Text::tr("Cannot read %1: it holds several stacks; save each in a file of its own.").arg(file.stack.path));
  }
  Grid grid;
  for (const Dimension& dimension : *dimensions) {
    grid.sizes[*dimension.axis] = dimension.size;
    grid.putFirst(*dimension.axis);
  }
  checkPageCount(file.stack.path, grid.sizes.product());
  if (!allLabelled && dimensions->size() > 1) {
    part.info.notes << Text::tr("%1 does not label all its axes; the one of length %2 is taken for time.")
                           .arg(file.name(), QString::number(grid.sizes[Axis::Time]));
  }
  if (hasOneDirectory || file.stack.end == Stack::End::CutOff) file.extendTo(axisSize(grid.sizes.product()));
  part.isLabelled = allLabelled && !dimensions->empty();
  part.fill(file, grid);
  return true;
}

}  // namespace framepeak::tiff
