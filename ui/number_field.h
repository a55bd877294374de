#pragma once

#include <QSpinBox>

#include <optional>

namespace framepeak {

/// A spin box that never guesses. Qt's own drops the keys that it does not expect, which turns 107,5 into 1075. This
/// one takes every key, turns red while its text is no number in its range, and then says so and keeps its value.
template <class Box>
class StrictField : public Box {
 public:
  using Number = decltype(Box().value());

  /// The name is for screen readers and tests.
  explicit StrictField(const QString& name, const QString& tip = {});

  [[nodiscard]] QValidator::State validate(QString& text, int& position) const override;
  void fixup(QString& /*text*/) const override {}
  [[nodiscard]] Number valueFromText(const QString& text) const override;
  [[nodiscard]] QString textFromValue(Number number) const override;

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  [[nodiscard]] std::optional<Number> read(QString text) const;
  void showVerdict();
  void explainRefusal();

  Number beforeTyping_{};
};

/// Takes a decimal comma or a decimal point in every locale, and shows no more digits than its number has.
using NumberField = StrictField<QDoubleSpinBox>;
using WholeField = StrictField<QSpinBox>;

extern template class StrictField<QDoubleSpinBox>;
extern template class StrictField<QSpinBox>;

// Zero stands for a value that is not known.
[[nodiscard]] NumberField* optionalField(const QString& name, const QString& unit, const QString& tip);
[[nodiscard]] NumberField* pixelSizeField();
/// In milliseconds.
[[nodiscard]] NumberField* frameTimeField();
[[nodiscard]] NumberField* gainField();
inline constexpr double kMillisecondsInSecond = 1000;
/// The field's value over `unit`.
[[nodiscard]] inline std::optional<double> knownIn(const NumberField& field, double unit = 1) {
  return field.value() > 0 ? std::optional(field.value() / unit) : std::nullopt;
}

}  // namespace framepeak
