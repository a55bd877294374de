#pragma once

#include <QJsonObject>
#include <QMap>

#include "core/output/shards/shard.h"

namespace framepeak {

/// One output of a shard, with enough to tell whether it is still what was written.
struct ShardFile {
  QString path;
  qint64 bytes = 0;
  QByteArray md5;

  /// Reads the file. Throws Error.
  [[nodiscard]] static ShardFile describe(const QString& path);
};

/// What a shard leaves beside its part, as `PART.shard.json`. docs/cluster.md describes the format.
struct ShardRecord {
  static constexpr int kVersion = 1;
  static constexpr const char* kEnding = ".shard.json";

  QString part;
  Shard shard;
  QJsonObject run;      ///< The record that a single run would keep in its exports.
  QString movieDigest;  ///< Tells movies apart, wherever they are stored.
  int zoom = 1;
  int frames = 0;                  ///< This shard's.
  qint64 maxima = 0;               ///< Or events, if the settings in `run` find molecules.
  QMap<QString, ShardFile> files;  ///< By the name of their flag.

  /// Both throw Error. Paths are stored relative to the record, so a folder of parts can be moved.
  void save() const;
  [[nodiscard]] static ShardRecord load(const QString& part);

  [[nodiscard]] std::optional<double> pixelSizeNm() const { return number("pixel_size_nm"); }
  [[nodiscard]] std::optional<double> pixelHeightNm() const { return number("pixel_height_nm"); }
  [[nodiscard]] Units units() const {
    return {pixelSizeNm(), pixelHeightNm(), number("frame_interval_s"), number("gain")};
  }
  [[nodiscard]] std::optional<double> number(const char* keyOfRun) const;
  /// All that must be equal among the shards of one job, by name.
  [[nodiscard]] QJsonObject job() const;
};

}  // namespace framepeak
