#include "core/output/batch/batch_answers.h"

#include <QJsonArray>

#include "core/output/export_record.h"
#include "core/output/writers/answer_tables.h"

namespace framepeak {
namespace {

constexpr std::array kUnitColumns{std::pair{"light_unit", Quantity::Intensity},
                                  std::pair{"time_unit", Quantity::Lifetime},
                                  std::pair{"length_unit", Quantity::Resolution}};

QJsonArray arrayOf(const std::vector<double>& values) {
  QJsonArray array;
  for (const double value : values) array << value;  // NaN becomes null.
  return array;
}

std::vector<double> valuesOf(const QJsonValue& array) {
  std::vector<double> values;
  for (const auto& value : array.toArray()) values.push_back(value.toDouble(NAN));
  return values;
}

}  // namespace

QByteArrayList answerHeadings() {
  QByteArrayList headings{"events_error"};
  for (int i = 1; i < kQuantities; ++i) {
    const QByteArray name = nameOf(static_cast<Quantity>(i)).toLatin1();
    headings << name << name + "_error";
  }
  for (const auto& column : kUnitColumns) headings << column.first;
  return headings;
}

QByteArrayList answerCells(const Answers& answers) {
  if (answers.empty()) return QByteArrayList(answerHeadings().size());
  QByteArrayList cells;
  for (const Answer& answer : answers) cells << answerCell(answer.value) << answerCell(answer.error);
  for (const auto& column : kUnitColumns) cells << answerTo(column.second, answers).unit.toLatin1();
  return cells.mid(1);
}

QJsonObject toJson(const Answers& answers) {
  QJsonObject json;
  for (const Answer& answer : answers) {
    json[nameOf(answer.quantity)] = QJsonObject{{"value", numberOrNull(answer.value)},
                                                {"error", numberOrNull(answer.error)},
                                                {"unit", answer.unit},
                                                {"count", static_cast<qint64>(answer.count)},
                                                {"note", answer.note},
                                                {"x", arrayOf(answer.curve.x)},
                                                {"y", arrayOf(answer.curve.y)},
                                                {"fit", arrayOf(answer.curve.fit)}};
  }
  return json;
}

Answers answersFromJson(const QJsonObject& json) {
  Answers answers;
  for (int i = 0; i < kQuantities && !json.isEmpty(); ++i) {
    const auto quantity = static_cast<Quantity>(i);
    const QJsonValue entry = json[nameOf(quantity)];
    const auto number = [&](const char* key) {
      return entry[key].isDouble() ? std::optional(entry[key].toDouble()) : std::nullopt;
    };
    answers.push_back({{number("value"),
                        number("error"),
                        static_cast<std::size_t>(entry["count"].toInteger()),
                        entry["note"].toString(),
                        {valuesOf(entry["x"]), valuesOf(entry["y"]), valuesOf(entry["fit"])}},
                       quantity,
                       entry["unit"].toString()});
  }
  return answers;
}

}  // namespace framepeak
