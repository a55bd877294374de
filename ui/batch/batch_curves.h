#pragma once

#include <QWidget>

#include "core/output/batch/batch.h"

class QComboBox;

namespace framepeak {

class PlotView;
struct Session;

/// One answer's curves of all the movies of a batch, laid over each other. It hides while no movie has answers.
class BatchCurves final : public QWidget {
 public:
  explicit BatchCurves(Session& session);

  /// `caption` goes under a saved figure.
  void setRows(const std::vector<BatchRow>& rows, const QString& caption);

 private:
  void refresh();

  QComboBox* quantity_;
  PlotView* plot_;
  bool isChosen_ = false;
  std::vector<std::pair<QString, Answers>> movies_;
  QString caption_;
};

}  // namespace framepeak
