#pragma once

#include "core/output/batch/batch_record.h"

namespace framepeak {

/// One movie of a batch: finds out which of its outputs are missing or outdated, and makes those.
class BatchMovie {
 public:
  /// Opens the movie. Throws Error.
  BatchMovie(const BatchOrder& order, const BatchRow& row, const std::stop_token& stop);

  [[nodiscard]] const Movie& movie() const { return *movie_; }
  [[nodiscard]] bool isUpToDate() const { return due_.paths.isEmpty() && !isFigureDue_; }

  /// A failure goes into the row. Throws Error only when cancelled, or if the movie's folder cannot be written.
  void update(Engine& engine, const RunControl& control);
  /// `row` with what is known of this movie.
  [[nodiscard]] BatchRow describe(BatchRow row) const;

 private:
  [[nodiscard]] QString pathOf(const QString& name) const { return folder_ + '/' + name; }
  [[nodiscard]] QString recipeFor(const OutputKind& kind) const;
  [[nodiscard]] QString figureRecipe() const;
  [[nodiscard]] bool isCurrent(const QString& name, const QString& recipe) const;
  void findWhatIsDue();
  void setEarlierResultsAside();
  void exportData(Engine& engine, const RunControl& control);
  void exportFigure(Engine& engine, const RunControl& control);

  const BatchOrder& order_;
  QString name_;
  QString source_;
  QString folder_;
  std::shared_ptr<const Movie> movie_;
  FrameRange frames_;
  QString recipe_;
  BatchRecord record_;
  Outputs due_;
  bool isFigureDue_ = false;
};

}  // namespace framepeak
