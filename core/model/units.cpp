#include "core/model/units.h"

#include <QJsonObject>

#include <array>

#include "core/base/error.h"

namespace framepeak {
namespace {

constexpr std::array kKeys{
    std::pair{"pixel-size", &UserCalibration::pixelSizeNm},
    std::pair{"frame-interval", &UserCalibration::frameIntervalSeconds},
    std::pair{"gain", &UserCalibration::gain},
    std::pair{"electrons-per-count", &UserCalibration::electronsPerCount},
    std::pair{"em-gain", &UserCalibration::emGain},
};
static_assert(sizeof(UserCalibration) == kKeys.size() * sizeof(std::optional<double>), "Every number needs a key.");

void requireWithin(std::optional<double> number, double least, double most, const QString& complaint) {
  if (number && !(*number >= least && *number <= most)) throw Error(complaint.arg(*number), Error::Kind::Usage);
}

}  // namespace

void UserCalibration::validate() const {
  requireWithin(pixelSizeNm, 0.001, 1e9, Text::tr("The pixel size must be from 0.001 nm to 1 m, not %1 nm."));
  requireWithin(frameIntervalSeconds, 1e-9, 1e9, Text::tr("The frame interval must be from 1e-9 to 1e9 s, not %1 s."));
  requireWithin(gain, 1e-30, 1e30, Text::tr("The gain must be from 1e-30 to 1e30, not %1."));
  requireWithin(electronsPerCount, 1e-6, 1e6, Text::tr("The electrons per count must be from 1e-6 to 1e6, not %1."));
  requireWithin(emGain, 1, 1e6, Text::tr("The EM gain must be from 1 to 1e6, not %1."));
  if (gain && (electronsPerCount || emGain)) {
    throw Error(Text::tr("Give the gain, or the electrons per count with any EM gain, but not both."),
                Error::Kind::Usage);
  }
}

QJsonObject UserCalibration::toJson() const {
  QJsonObject json;
  for (const auto& [key, member] : kKeys) {
    if (const std::optional<double>& number = this->*member) json[key] = *number;
  }
  return json;
}

UserCalibration UserCalibration::fromJson(const QJsonObject& json) {
  UserCalibration calibration;
  for (const auto& [key, member] : kKeys) {
    if (json[key].isDouble()) calibration.*member = json[key].toDouble();
  }
  calibration.validate();
  return calibration;
}

}  // namespace framepeak
