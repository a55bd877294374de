#pragma once

#include "core/input/axes.h"
#include "core/input/tiff/time_stamps.h"

namespace framepeak::tiff {

inline constexpr std::uint64_t kMaxXmlBytes = 1U << 30;

/// Says that some consecutive directories of a file hold the planes from `start` on.
struct OmeTiffData {
  Coordinates start;
  int directory = 0;
  std::optional<int> planes;  ///< Left out: all that the file has.
  QString uuid;               ///< Both are empty for the file that holds the XML.
  QString fileName;
};

/// One stage position.
struct OmeImage {
  Grid grid;  ///< Its channels count each sample of a colour page.
  std::vector<OmeTiffData> data;
  std::optional<double> pixelSizeNm;
  std::optional<double> pixelHeightNm;
  std::optional<double> frameIntervalSeconds;  ///< As it was asked for.
  std::vector<TimeStamp> stamps;
};

/// What OME-XML says about the layout of pages.
struct OmeXml {
  QString uuid;
  QString metadataFile;  ///< Where the images are described, if not here.
  std::vector<OmeImage> images;
  bool hasFoldedAxes = false;  ///< An axis such as lifetime or angle hides inside time, depth or channel.
  bool isDamaged = false;      ///< The rest is then what came before the damage.
};

/// Nothing unless `text` starts an OME document. The start of one is enough to learn its `uuid`.
[[nodiscard]] std::optional<OmeXml> parseOmeXml(const QByteArray& text);

}  // namespace framepeak::tiff
