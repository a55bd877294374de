#pragma once

#include <QDialog>

#include "core/output/export.h"

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QListWidget;
class QSpinBox;

namespace framepeak {

struct Session;

/// Picks what to export and for which frames, asks for a file name, and starts the export.
class ExportDialog final : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(Session& session, QWidget* parent);

  void accept() override;
  /// Fits the choices to the open movie, and opens the dialog.
  void open() override;
  /// The same, with the movie under the mask picked.
  void openForFilter();

 private:
  struct Kind {
    QString Outputs::*output;  ///< Null for the masked movie, which is no output of a run.
    QString name, suffix, title, explanation;
  };

  void refresh();
  [[nodiscard]] std::optional<FrameRange> frames() const;

  Session& session_;
  std::vector<Kind> kinds_;
  QListWidget* kind_;
  QLabel* explanation_;
  QFormLayout* form_;
  QComboBox* frames_;
  QWidget* range_;
  QSpinBox* first_;
  QSpinBox* last_;
  QSpinBox* zoom_;
  QDoubleSpinBox* pixelSize_;
  QPushButton* proceed_;
  QStringList sizedFor_;  // The inputs that pixelSize_ belongs to.
};

}  // namespace framepeak
