#include "ui/number_field.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>
#include <QToolTip>

#include <type_traits>

#include "core/base/text.h"
#include "ui/look.h"

namespace framepeak {
namespace {

QLocale withoutGroups(QLocale locale) {
  locale.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
  return locale;
}

}  // namespace

template <class Box>
StrictField<Box>::StrictField(const QString& name, const QString& tip) {
  look::describe(this, name, tip);
  if constexpr (std::is_floating_point_v<Number>) this->setDecimals(12);
  QObject::connect(this->lineEdit(), &QLineEdit::textChanged, this, [this] { showVerdict(); });
  // Where nothing is taken until Enter, every value that was taken is one to go back to.
  QObject::connect(this, &Box::valueChanged, this, [this](Number number) {
    if (!this->keyboardTracking() || !this->lineEdit()->isModified()) beforeTyping_ = number;
  });
}

template <class Box>
auto StrictField<Box>::read(QString text) const -> std::optional<Number> {
  const QString special = this->specialValueText();
  if (!special.isEmpty() && (text == special || text.isEmpty() || text == this->suffix())) return this->minimum();
  text = text.trimmed();
  if (const QString prefix = this->prefix().trimmed(); text.startsWith(prefix)) text.remove(0, prefix.size());
  if (const QString suffix = this->suffix().trimmed(); text.endsWith(suffix)) text.chop(suffix.size());
  const QLocale locale = withoutGroups(this->locale());
  text.replace(',', '.').replace('.', locale.decimalPoint());
  bool isNumber = false;
  const double number = std::is_integral_v<Number> ? locale.toInt(text, &isNumber) : locale.toDouble(text, &isNumber);
  if (isNumber && number >= this->minimum() && number <= this->maximum()) return static_cast<Number>(number);
  return {};
}

template <class Box>
QValidator::State StrictField<Box>::validate(QString& text, int& /*position*/) const {
  return read(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

template <class Box>
auto StrictField<Box>::valueFromText(const QString& text) const -> Number {
  return read(text).value_or(this->value());
}

template <class Box>
QString StrictField<Box>::textFromValue(Number number) const {
  return withoutGroups(this->locale()).toString(static_cast<double>(number), 'f', QLocale::FloatingPointShortest);
}

template <class Box>
void StrictField<Box>::showVerdict() {
  QPalette colours;
  if (!read(this->text())) colours.setColor(QPalette::Base, look::blend(colours.base().color(), look::kRed, 0.4));
  this->setPalette(colours);
}

template <class Box>
void StrictField<Box>::explainRefusal() {
  const QString wanted = std::is_integral_v<Number>
                             ? Text::tr("Type a whole number from %1 to %2, in digits only.")
                             : Text::tr("Type a number from %1 to %2, with at most one comma or point.");
  QToolTip::showText(this->mapToGlobal(this->rect().bottomLeft()),
                     wanted.arg(look::value(this->minimum()), look::value(this->maximum())), this);
}

template <class Box>
void StrictField<Box>::keyPressEvent(QKeyEvent* event) {
  if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && !read(this->text())) {
    explainRefusal();  // The key goes no further, so no dialog closes on it.
    return;
  }
  Box::keyPressEvent(event);
}

template <class Box>
void StrictField<Box>::focusInEvent(QFocusEvent* event) {
  beforeTyping_ = this->value();
  Box::focusInEvent(event);
  // A click would otherwise put the digits into the middle of the words.
  if (this->text() == this->specialValueText()) QTimer::singleShot(0, this, [this] { this->selectAll(); });
}

template <class Box>
void StrictField<Box>::focusOutEvent(QFocusEvent* event) {
  const bool refused = !read(this->text());
  if (refused) this->setValue(beforeTyping_);  // Not the part of the text that happened to be a number.
  Box::focusOutEvent(event);
  showVerdict();
  if (refused) explainRefusal();
}

template class StrictField<QDoubleSpinBox>;
template class StrictField<QSpinBox>;

NumberField* optionalField(const QString& name, const QString& unit, const QString& tip) {
  auto* field = new NumberField(name, tip);
  field->setRange(0, 1e9);
  field->setSuffix(' ' + unit);
  field->setSpecialValueText(Text::tr("unknown"));
  field->setButtonSymbols(QSpinBox::NoButtons);
  return field;
}

NumberField* pixelSizeField() {
  return optionalField(Text::tr("Pixel size"), "nm", Text::tr("The width of one pixel in the specimen, in nanometres"));
}

NumberField* frameTimeField() {
  return optionalField(Text::tr("Frame interval"), "ms",
                       Text::tr("The time from one frame to the next, which gives times in seconds"));
}

NumberField* gainField() {
  return optionalField(Text::tr("Gain"), Text::tr("ADU/photon"),
                       Text::tr("Camera counts for one photon, which gives light in photons"));
}

}  // namespace framepeak
