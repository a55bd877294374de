#pragma once

#include <QWidget>

#include "core/output/figures/figure_format.h"
#include "core/output/figures/figure_options.h"
#include "ui/number_field.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QGridLayout;

namespace framepeak {

/// The choices of the dialog that saves figures. They start as the window shows things.
class FigureForm final : public QWidget {
  Q_OBJECT

 public:
  FigureForm(const FigureOptions& shown, const Movie& movie, int frame, int resultFrames);

  void choose(FigureFormat format, bool allFrames);

  [[nodiscard]] FigureOptions options() const;
  [[nodiscard]] FrameRange frames() const;
  [[nodiscard]] FigureFormat format() const;

 signals:
  void changed();

 private:
  enum class FrameChoice { Shown, All, Range };

  QComboBox* addChoice(const QString& name, const QStringList& items, int current);
  QCheckBox* addSwitch(const QString& name, bool isOn, QGridLayout* into);
  /// A sum and an animation of one frame are never what is meant.
  void suggestFrames();
  void refresh();

  FigureOptions shown_;
  int frame_;
  int resultFrames_;
  QFormLayout* rows_;
  QComboBox* show_;
  QComboBox* format_;
  QComboBox* frames_;
  QWidget* range_;
  WholeField* first_;
  WholeField* last_;
  WholeField* speed_;
  QComboBox* part_;
  QComboBox* colours_;
  QComboBox* width_;
  NumberField* pixelSize_;
  QCheckBox* marks_;
  QCheckBox* titles_;
  QCheckBox* scaleBar_;
  QCheckBox* colourBar_;
  QCheckBox* caption_;
};

}  // namespace framepeak
