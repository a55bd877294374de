#pragma once

#include <QLockFile>

#include "core/output/batch/batch_record.h"

/// A batch's folder may hold the results of earlier batches, and another batch may be writing to it.
namespace framepeak {

/// Gives each row its folder: the one that holds results of its movie, or else one that holds none.
void assignFolders(std::vector<BatchRow>& rows, const BatchOrder& order, const std::stop_token& stop);

/// `rows`, and among them a row for each other movie that has results in the batch's folder.
[[nodiscard]] std::vector<BatchRow> withEarlierRows(std::vector<BatchRow> rows, const BatchOrder& order);

/// Keeps other batches, on any computer, from one thing in the batch's folder. It ends with its process.
class ResultsLock {
 public:
  /// Waits for `subject`, which is the summary's name or a movie's folder. Throws Error.
  ResultsLock(const QString& batchFolder, const QString& subject, const BatchControl& control);

 private:
  QLockFile file_;
};

}  // namespace framepeak
