#pragma once

#include <QByteArrayList>
#include <QJsonObject>

#include "core/analysis/answers.h"

/// A movie's answers in a batch's summary and in its record.
namespace framepeak {

/// The columns that answers add to the summary. The count of events has one there already.
[[nodiscard]] QByteArrayList answerHeadings();
/// With no answers, the cells are empty.
[[nodiscard]] QByteArrayList answerCells(const Answers& answers);

/// By quantity, with their curves, so that the window can compare movies that were done earlier.
[[nodiscard]] QJsonObject toJson(const Answers& answers);
[[nodiscard]] Answers answersFromJson(const QJsonObject& json);

}  // namespace framepeak
