#pragma once

#include <QWidget>

#include "core/output/batch/batch.h"
#include "ui/number_field.h"

class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace framepeak {

/// Where a batch finds its movies, and what it saves for each.
class BatchForm final : public QWidget {
  Q_OBJECT

 public:
  BatchForm();

  void setFolder(const QString& movies);
  /// Suggests the folder that holds `movie`, if none is chosen yet, and takes over its pattern.
  void suggestFrom(const MovieInfo& movie);
  /// Ticks the events and the answers when the job turns to molecules, and unticks them when it turns back.
  void suggestOutputsFor(Job job);
  /// Zero stands for each file's own pixel size, and for no gain.
  void setUnits(double pixelSizeNm, double gain);
  /// Without the settings, and with only the pattern in its selection. It has no inputs until a folder is chosen.
  [[nodiscard]] BatchOrder order() const;

 signals:
  /// Other movies may now be meant.
  void moviesChanged();

 private:
  void addFolderRow(const QString& name, const QString& tip, QLineEdit* field);
  void keepOneFormat(QListWidgetItem* changed);
  void showOptions();

  Job job_ = Job::Maxima;
  QFormLayout* form_;
  QLineEdit* movies_;
  QLineEdit* results_;
  QLineEdit* pattern_;
  QListWidget* outputs_;
  QComboBox* figure_;
  WholeField* zoom_;
  NumberField* pixelSize_;
  NumberField* gain_;
};

}  // namespace framepeak
