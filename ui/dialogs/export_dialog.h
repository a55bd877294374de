#pragma once

#include <QDialog>

#include "ui/dialogs/export_choices.h"
#include "ui/number_field.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QListWidget;

namespace framepeak {

struct Session;

/// Offers a table, maps, the sum or a figure, each in its formats. It asks for the frames and a file name, and queues
/// the export.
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
  void figureWanted(framepeak::FigureFormat format, bool isOfMaps);

 private:
  void layOut();
  void offerFormats();
  void refresh();
  [[nodiscard]] const ExportChoice& choice() const;
  [[nodiscard]] std::optional<FrameRange> frames() const;
  /// Both ask for a name, and return false if the user gives none.
  [[nodiscard]] bool exportFiltered();
  [[nodiscard]] bool exportOutput(const OutputKind& picked);

  Session& session_;
  QListWidget* kinds_;
  QComboBox* format_;
  QLabel* explanation_;
  QFormLayout* form_;
  QComboBox* frames_;
  QWidget* range_;
  WholeField* first_;
  WholeField* last_;
  WholeField* zoom_;
  QPushButton* proceed_ = nullptr;
  std::weak_ptr<const Movie> rangedFor_;
  std::optional<Job> offeredFor_;
  std::vector<ExportChoice> choices_;  // One for each format on offer.
};

}  // namespace framepeak
