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
  /// Lists the outputs that suit `job`. For molecules, it ticks the events and the answers.
  void suggestOutputsFor(Job job);
  /// What it leaves open, each file states for itself.
  void setCalibration(const UserCalibration& given);
  /// Without the settings, and with only the pattern in its selection. It has no inputs until a folder is chosen.
  [[nodiscard]] BatchOrder order() const;

 signals:
  /// Other movies may now be meant.
  void moviesChanged();

 private:
  void addFolderRow(const QString& name, const QString& tip, QLineEdit* field);
  void keepOneFormat(QListWidgetItem* changed);
  void showOptions();

  std::optional<Job> job_;
  QFormLayout* form_;
  QLineEdit* movies_;
  QLineEdit* results_;
  QLineEdit* pattern_;
  QListWidget* outputs_;
  QComboBox* figure_;
  WholeField* zoom_;
  NumberField* pixelSize_;
  NumberField* interval_;
  NumberField* gain_;
};

}  // namespace framepeak
