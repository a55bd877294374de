#pragma once

#include <QDialog>
#include <QTimer>

#include "core/output/batch/batch.h"
#include "ui/session/worker.h"

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeView;

namespace framepeak {

class BatchCurves;
class BatchForm;
class BatchTable;
struct Session;

/// Applies the window's settings to every movie of a folder. It leaves the window usable, to look at any of them.
class BatchDialog final : public QDialog {
  Q_OBJECT

 public:
  BatchDialog(Session& session, QWidget* parent);

  void open() override;
  /// While a batch runs, this only cancels it, so that no work goes on unseen.
  void reject() override;
  [[nodiscard]] bool isRunning() const { return isRunning_; }

 private:
  void layOut();
  [[nodiscard]] BatchOrder order() const;
  void showSettings();
  void listMovies();
  void start();
  void setRunning(bool isRunning, const QString& status);
  /// `share` is the percentage of the running movie that is done.
  void showProgress(int share);
  void finishRow(int number, const BatchRow& row);
  void showFindings();
  void openMovieAt(const QModelIndex& row);
  void setUpOpenedMovie();

  Session& session_;
  BatchOrder listed_;  // What the table's rows came from.
  bool isOpeningResult_ = false;
  bool isRunning_ = false;
  int finished_ = 0;

  BatchForm* form_;
  QLabel* settings_;
  BatchTable* rows_;
  QTreeView* table_;
  BatchCurves* curves_;
  QLabel* status_;
  QProgressBar* movieProgress_;
  QProgressBar* wholeProgress_;
  QPushButton* showResults_;
  QPushButton* start_;
  QPushButton* close_;
  QTimer pause_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
