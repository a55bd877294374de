#pragma once

#include <QAbstractButton>

#include "core/analysis/answers.h"

namespace framepeak {

/// An answer's name, with its value and error as the button's text.
class AnswerButton final : public QAbstractButton {
 public:
  explicit AnswerButton(Quantity quantity);

  /// Null while it is being worked out.
  void setAnswer(const Answer* answer);
  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Quantity quantity_;
};

}  // namespace framepeak
