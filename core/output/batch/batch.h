#pragma once

#include "core/output/figures/figure.h"
#include "core/output/shards/shard.h"

namespace framepeak {

/// One set of settings for many movies.
struct BatchOrder {
  QStringList inputs;
  QString folder;  ///< Gets a folder of outputs for each movie, and the summary.
  Selection selection;
  Settings settings;
  std::optional<int> firstFrame;  ///< Result frames, from 0. A movie that ends sooner gives what it has.
  std::optional<int> lastFrame;
  /// Its paths are names inside each movie's folder. The list of maxima is written whether it is named or not.
  Outputs outputs;

  QString figureName;  ///< Empty for no figure. Its ending is the format.
  FigureOptions figure;
  const FigureRenderer* renderer = nullptr;

  /// Only every `count`th movie, and no summary: one task of a job array.
  std::optional<Shard> shard;
  /// Computes nothing, and counts a movie that is not done as failed.
  bool isSummaryOnly = false;
};

/// One movie's line in the summary.
struct BatchRow {
  /// A file in a format that has no reader is PassedOver, which does not fail the batch.
  enum class State { Waiting, Done, UpToDate, Failed, PassedOver };

  QString movie;       ///< Its name.
  QStringList inputs;  ///< For openMovie().
  QString folder;      ///< Of its outputs, inside the batch's.
  State state = State::Waiting;
  int frames = 0;  ///< Result frames.
  qint64 maxima = 0;
  std::optional<qint64> events;
  QStringList notes;
  QString error;
  Answers answers;  ///< Empty unless they were asked for.

  [[nodiscard]] bool hasCounts() const { return state == State::Done || state == State::UpToDate; }
};

/// Every function is optional, and is called on the running thread.
struct BatchControl {
  std::stop_token stop;
  std::function<void(const QString& reason)> waiting;
  std::function<void(const std::vector<BatchRow>&)> listed;
  std::function<void(int movie, int framesDone, int frames)> progress;
  std::function<void(int movie, const BatchRow&)> finished;
};

/// Gives the engine for the whole batch. It is called once, with the first movie that needs work and the number of
/// movies from there on.
using EngineProvider = std::function<Engine&(const Movie& first, int moviesLeft)>;

inline constexpr const char* kBatchSummaryName = "summary.csv";

/// The movies of `order`, waiting or passed over, and without folders yet. Throws Error if there are none.
[[nodiscard]] std::vector<BatchRow> listBatch(const BatchOrder& order, const std::stop_token& stop = {});

/// Writes the outputs that are missing or outdated, and then the summary. A movie that fails gets its error in its row.
/// Results of other movies stay, and keep their rows in the summary. It waits for any other batch in that folder.
/// Throws Error if the order is wrong, the folder or the device cannot be had, or the batch is cancelled.
std::vector<BatchRow> runBatch(const BatchOrder& order, const EngineProvider& provideEngine,
                               const BatchControl& control = {});

/// The text of summary.csv.
[[nodiscard]] QByteArray batchSummary(const std::vector<BatchRow>& rows);

}  // namespace framepeak
