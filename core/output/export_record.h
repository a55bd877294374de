#pragma once

#include <QJsonObject>

#include "core/engine/engine.h"
#include "core/input/movie_units.h"
#include "core/model/event_filter.h"

namespace framepeak {

// A record says how to make an export again; docs/command-line.md lists its keys. It names no device and no time, so
// that the same job gives the same bytes anywhere.

/// The program's version and the input: what every record starts from.
[[nodiscard]] QJsonObject movieRecord(const MovieInfo& movie);
[[nodiscard]] QJsonObject runRecord(const MovieInfo& movie, const RunReport& report, const UserCalibration& calibration,
                                    const EventFilter& keep);
[[nodiscard]] QJsonObject sumRecord(QJsonObject run, int zoom);

template <class Number>
[[nodiscard]] QJsonValue numberOrNull(std::optional<Number> number) {
  return number ? QJsonValue(*number) : QJsonValue();
}
/// Null for a fixed threshold.
[[nodiscard]] QJsonValue toJson(const std::optional<NoiseLine>& noise);
[[nodiscard]] QByteArray oneLine(const QJsonObject& record);

}  // namespace framepeak
