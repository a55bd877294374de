#pragma once

#include <QWidget>

#include "ui/number_field.h"

class QSlider;

namespace framepeak {

struct Session;

/// The threshold as a slider and as a number: in multiples of the noise, or as a value of the difference.
class ThresholdControl final : public QWidget {
  Q_OBJECT

 public:
  explicit ThresholdControl(Session& session);

  [[nodiscard]] QSize sizeHint() const override { return QWidget::sizeHint() + QSize(70, 0); }

 private:
  [[nodiscard]] bool isFixed() const;
  [[nodiscard]] double sliderTop() const;
  [[nodiscard]] double levelAt(int position) const;
  void setLevel(double level);
  void showLevel();

  Session& session_;
  QSlider* slider_;
  NumberField* level_;
};

/// A fixed threshold that keeps about the maxima that are on show.
[[nodiscard]] double suggestedThreshold(const Session& session);

}  // namespace framepeak
