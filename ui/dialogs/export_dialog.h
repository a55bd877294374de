#pragma once

#include <QDialog>

#include "core/output/export.h"
#include "ui/number_field.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QListWidget;

namespace framepeak {

struct Session;

/// Offers every row of the table of outputs, asks for the frames and a file name, and queues the export.
class ExportDialog final : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(Session& session, QWidget* parent);

  void accept() override;
  /// Fits the choices to the open movie, and opens the dialog.
  void open() override;
  /// The same, with the movie under the mask picked.
  void openForFilter();

 signals:
  /// Figures have a dialog of their own.
  void figureWanted();

 private:
  void layOut();
  void refresh();
  /// Null for the first row, the figure, and the last, the movie under the mask. They are no outputs of a run.
  [[nodiscard]] const OutputKind* kind() const;
  [[nodiscard]] std::optional<FrameRange> frames() const;
  void exportFiltered(const QString& path);
  void exportOutput(const OutputKind& picked, const QString& path);

  Session& session_;
  QListWidget* kinds_;
  QLabel* explanation_;
  QFormLayout* form_;
  QComboBox* frames_;
  QWidget* range_;
  WholeField* first_;
  WholeField* last_;
  WholeField* zoom_;
  NumberField* pixelSize_;
  NumberField* gain_;
  QPushButton* proceed_ = nullptr;
  std::weak_ptr<const Movie> rangedFor_;
  bool wasForMolecules_ = false;
};

}  // namespace framepeak
