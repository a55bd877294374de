#include "core/model/settings.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cmath>

#include "core/base/error.h"

namespace framepeak {
namespace {

void require(bool condition, const QString& complaint) {
  if (!condition) throw Error(complaint, Error::Kind::Usage);
}

template <class Enum>
Enum readChoice(const QJsonValue& value, const QStringList& names) {
  const auto index = names.indexOf(value.toString(names.front()));
  require(index >= 0, Text::tr("\"%1\" is not one of %2.").arg(value.toString(), names.join(", ")));
  return static_cast<Enum>(index);
}

}  // namespace

QStringList directionNames() {
  return {"falling", "rising", "both"};
}

QStringList neighbourhoodNames() {
  return {"square", "cross"};
}

void Settings::validate() const {
  require(lag >= 0, Text::tr("The lag must be 0 or more, not %1.").arg(lag));
  require(radius >= 1 && radius <= kMaxRadius, Text::tr("The radius must be from 1 to 8, not %1.").arg(radius));
  require(!threshold || std::isfinite(*threshold), Text::tr("The threshold must be a finite number."));
  require(std::isfinite(sigma) && sigma > 0, Text::tr("Sigma must be a positive number, not %1.").arg(sigma));
  require(!region || (region->x >= 0 && region->y >= 0 && region->width > 0 && region->height > 0),
          Text::tr("A region needs x and y of 0 or more, and a width and height of 1 or more."));
  require(!spotWidth || (*spotWidth >= kLeastSpotWidth && *spotWidth <= kMostSpotWidth),
          Text::tr("The spot width must be from 0.5 to 5 pixels, not %1.").arg(spotWidth.value_or(0)));
}

Settings Settings::fittedTo(FrameShape shape, int frameCount, QStringList* notes) const {
  validate();
  Settings fitted = *this;
  if (frameCount == 1 && lag != 0) {
    fitted.lag = 0;
    if (notes) *notes << Text::tr("The input has one frame, so these are the maxima of the picture itself (lag 0).");
  }
  require(fitted.lag < frameCount,
          Text::tr("A lag of %1 leaves nothing to subtract: the input has %2 frames.").arg(lag).arg(frameCount));
  const Region area = regionOf(shape);
  require(
      area.width <= shape.width - area.x && area.height <= shape.height - area.y,
      Text::tr("The region reaches outside the picture, which is %1 by %2 pixels.").arg(shape.width).arg(shape.height));
  return fitted;
}

Settings Settings::upTo(MethodStep step) const {
  static const Settings defaults;
  Settings key = *this;
  if (step < MethodStep::Threshold) {
    key.threshold = defaults.threshold;
    key.sigma = defaults.sigma;
  }
  if (step < MethodStep::Maxima) {
    key.molecules = defaults.molecules;
    key.spotWidth = defaults.spotWidth;
    key.drift = defaults.drift;
    key.direction = defaults.direction;
    key.neighbourhood = defaults.neighbourhood;
    key.radius = defaults.radius;
  }
  if (step < MethodStep::Mask) key.mask = defaults.mask;
  return key;
}

QJsonObject Settings::toJson() const {
  QJsonObject json{
      {"lag", lag},
      {"mask", mask.text()},
      {"direction", directionNames().at(static_cast<int>(direction))},
      {"neighbourhood", neighbourhoodNames().at(static_cast<int>(neighbourhood))},
      {"radius", radius},
      {"threshold", threshold ? QJsonValue(*threshold) : QJsonValue()},
      {"sigma", sigma},
      {"region", region ? QJsonValue(QJsonArray{region->x, region->y, region->width, region->height}) : QJsonValue()},
  };
  // Left out at their defaults, so that shards of release 1.0.0 still count as the same job.
  if (molecules) json["molecules"] = true;
  if (spotWidth) json["spot-width"] = *spotWidth;
  if (drift) json["drift"] = true;
  return json;
}

Settings Settings::fromJson(const QJsonObject& json) {
  Settings settings;
  settings.lag = json["lag"].toInt(settings.lag);
  settings.mask = Mask::parse(json["mask"].toString(settings.mask.text()));
  settings.direction = readChoice<Direction>(json["direction"], directionNames());
  settings.neighbourhood = readChoice<Neighbourhood>(json["neighbourhood"], neighbourhoodNames());
  settings.radius = json["radius"].toInt(settings.radius);
  if (json["threshold"].isDouble()) settings.threshold = json["threshold"].toDouble();
  settings.sigma = json["sigma"].toDouble(settings.sigma);
  if (const QJsonValue area = json["region"]; area.isArray()) {
    settings.region = Region{area[0].toInt(), area[1].toInt(), area[2].toInt(), area[3].toInt()};
  }
  settings.molecules = json["molecules"].toBool();
  if (json["spot-width"].isDouble()) settings.spotWidth = json["spot-width"].toDouble();
  settings.drift = json["drift"].toBool();
  settings.validate();
  return settings;
}

}  // namespace framepeak
