#pragma once

#include <QMap>

#include <functional>
#include <memory>

#include "core/analysis/answers.h"
#include "core/input/movie_units.h"
#include "core/model/event_filter.h"
#include "core/model/settings.h"
#include "core/output/files/output_set.h"
#include "core/output/writers/file_sink.h"

namespace framepeak {

/// The files that a run writes, and the options that they share.
struct Outputs {
  QMap<QString, QString> paths;  ///< By the flag of their OutputKind, such as "csv".
  int zoom = 1;                  ///< For the sum.
  UserCalibration calibration;
  Replace replace = Replace::OwnOnly;
  EventFilter keep;
  std::function<void(const Answers&)> takeAnswers;  ///< Optional. It gets what the table of answers gets.

  /// Throws a usage Error for a picture whose ending names no format for it, or a senseless calibration.
  void validate() const;
  /// The job to set in place of `set`, which is `set` itself unless all of these need molecules.
  [[nodiscard]] Job jobFor(Job set) const;
};

/// What an output's sink is made from.
struct SinkOrder {
  OutputSet& files;
  QString path;
  FrameShape shape;
  FrameRange frames;
  Units units;
  int zoom = 1;
  std::function<void(const Answers&)> takeAnswers;

  [[nodiscard]] OutputFile& table() const { return files.add(path, FileKind::Table); }
};

/// How the files of several shards become one.
enum class Merging {
  None,          ///< They stay with their shards.
  Rows,          ///< The rows follow each other under one header.
  NumberedRows,  ///< The same, with the first column counted anew.
  Counts,        ///< The pictures are added up.
  FromEvents,    ///< It needs the whole table of events, so the merge alone makes it.
};

inline constexpr const char* kEventsFlag = "events";
inline constexpr const char* kAnswersFlag = "answers";

enum class OptionUse { Ignored, Optional, Required };

/// One thing that a run can write, in one format. The command line, shards, merges, batches and the window all read
/// this table, so a new export needs only a sink and a row.
struct OutputKind {
  QString flag;      ///< Without its dashes. The formats of one output share it.
  QString fileName;  ///< The name that is suggested. Its ending is the format.
  QString title;
  QString explanation;
  const char* help = "";   ///< For --help, in the first row of a flag.
  std::optional<Job> job;  ///< The job that it needs. Without one, it takes the points of whichever job is set.
  Merging merging = Merging::None;
  OptionUse pixelSize = OptionUse::Ignored;
  bool usesZoom = false;
  bool usesGain = false;
  std::unique_ptr<FileSink> (*makeSink)(const SinkOrder&) = nullptr;

  [[nodiscard]] bool isTable() const { return kindByEnding(fileName) == FileKind::Table; }
};

[[nodiscard]] const std::vector<OutputKind>& outputKinds();

/// The row for `flag` in the format that `path` names; a table may have any name. Throws a usage Error if there is
/// none.
[[nodiscard]] const OutputKind& outputKindFor(const QString& flag, const QString& path);

/// The rows that `outputs` asks for, in the order of the table.
[[nodiscard]] std::vector<const OutputKind*> kindsOf(const Outputs& outputs);

}  // namespace framepeak
