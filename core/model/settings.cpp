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

/// Calls `visit` with each setting and its key. A setting that is missing here does not compile.
void forEachSetting(auto& settings, auto visit) {
  auto& [job, direction, sigma, region, maxima, molecules] = settings;
  auto& [lag, mask, neighbourhood, radius, threshold] = maxima;
  auto& [spotWidth, drift] = molecules;
  visit("molecules", job);
  visit("direction", direction);
  visit("sigma", sigma);
  visit("region", region);
  visit("lag", lag);
  visit("mask", mask);
  visit("neighbourhood", neighbourhood);
  visit("radius", radius);
  visit("threshold", threshold);
  visit("spot-width", spotWidth);
  visit("drift", drift);
}

template <class Enum>
Enum readChoice(const QJsonValue& value, const QStringList& names) {
  const auto index = names.indexOf(value.toString(names.front()));
  require(index >= 0, Text::tr("\"%1\" is not one of %2.").arg(value.toString(), names.join(", ")));
  return static_cast<Enum>(index);
}

struct JsonWriter {
  QJsonValue operator()(auto number) const { return number; }
  QJsonValue operator()(Job job) const { return job == Job::Molecules; }
  QJsonValue operator()(Direction way) const { return directionNames().at(static_cast<int>(way)); }
  QJsonValue operator()(Neighbourhood shape) const { return neighbourhoodNames().at(static_cast<int>(shape)); }
  QJsonValue operator()(const Mask& mask) const { return mask.text(); }
  QJsonValue operator()(Region area) const { return QJsonArray{area.x, area.y, area.width, area.height}; }
  template <class Value>
  QJsonValue operator()(const std::optional<Value>& value) const {
    return value ? (*this)(*value) : QJsonValue();
  }
};

/// Leaves a setting at its default where the JSON has no value of its type.
struct JsonReader {
  QJsonValue json;

  void operator()(bool& isOn) const { isOn = json.toBool(isOn); }
  void operator()(int& number) const { number = json.toInt(number); }
  void operator()(double& number) const { number = json.toDouble(number); }
  void operator()(Job& job) const { job = json.toBool() ? Job::Molecules : Job::Maxima; }
  void operator()(Direction& way) const { way = readChoice<Direction>(json, directionNames()); }
  void operator()(Neighbourhood& shape) const { shape = readChoice<Neighbourhood>(json, neighbourhoodNames()); }
  void operator()(Mask& mask) const { mask = Mask::parse(json.toString(mask.text())); }
  void operator()(std::optional<double>& number) const {
    if (json.isDouble()) number = json.toDouble();
  }
  void operator()(std::optional<Region>& area) const {
    if (json.isArray()) area = Region{json[0].toInt(), json[1].toInt(), json[2].toInt(), json[3].toInt()};
  }
};

}  // namespace

QStringList directionNames() {
  return {"falling", "rising", "both"};
}

QStringList neighbourhoodNames() {
  return {"square", "cross"};
}

void Settings::validate() const {
  require(maxima.lag >= 0, Text::tr("The lag must be 0 or more, not %1.").arg(maxima.lag));
  require(maxima.radius >= 1 && maxima.radius <= MaximaSettings::kMaxRadius,
          Text::tr("The radius must be from 1 to 8, not %1.").arg(maxima.radius));
  require(std::isfinite(maxima.threshold.value_or(0)), Text::tr("The threshold must be a finite number."));
  require(std::isfinite(sigma) && sigma > 0, Text::tr("Sigma must be a positive number, not %1.").arg(sigma));
  require(!region || (region->x >= 0 && region->y >= 0 && region->width > 0 && region->height > 0),
          Text::tr("A region needs x and y of 0 or more, and a width and height of 1 or more."));
  const double width = molecules.spotWidth.value_or(1);
  require(width >= MoleculeSettings::kLeastSpotWidth && width <= MoleculeSettings::kMostSpotWidth,
          Text::tr("The spot width must be from 0.5 to 5 pixels, not %1.").arg(width));
}

Settings Settings::forJob(Job wanted) const {
  Settings own = *this;
  own.job = wanted;
  if (wanted == Job::Maxima) own.molecules = {};
  if (wanted == Job::Molecules) own.maxima = {};
  return own;
}

Settings Settings::fittedTo(FrameShape shape, int frameCount, QStringList* notes) const {
  validate();
  Settings fitted = forJob(job);
  int& lag = fitted.maxima.lag;
  if (frameCount == 1 && lag != 0) {
    lag = 0;
    if (notes && job == Job::Maxima)
      *notes << Text::tr("The input has one frame, so these are the maxima of the picture itself (lag 0).");
  }
  require(lag < frameCount,
          Text::tr("A lag of %1 leaves nothing to subtract: the input has %2 frames.").arg(lag).arg(frameCount));
  const Region area = regionOf(shape);
  require(
      area.width <= shape.width - area.x && area.height <= shape.height - area.y,
      Text::tr("The region reaches outside the picture, which is %1 by %2 pixels.").arg(shape.width).arg(shape.height));
  return fitted;
}

Settings Settings::upTo(MethodStep step) const {
  static const Settings defaults;
  Settings key = forJob(step <= MethodStep::Maxima ? Job::Maxima : Job::Molecules);
  if (step == MethodStep::Maxima) return key;
  key.sigma = defaults.sigma;
  key.maxima.threshold = defaults.maxima.threshold;
  key.maxima.neighbourhood = defaults.maxima.neighbourhood;
  key.maxima.radius = defaults.maxima.radius;
  key.molecules.drift = defaults.molecules.drift;
  if (step != MethodStep::Drift) key.direction = defaults.direction;
  if (step == MethodStep::Difference) key.maxima.mask = defaults.maxima.mask;
  // Molecules are calibrated on the whole picture, so that a region only leaves rows out.
  if (key.findsMolecules()) key.region.reset();
  return key;
}

QJsonObject Settings::toJson() const {
  QJsonObject json;
  forEachSetting(*this, [&](const char* key, const auto& value) { json[key] = JsonWriter()(value); });
  return json;
}

Settings Settings::fromJson(const QJsonObject& json) {
  Settings settings;
  forEachSetting(settings, [&](const char* key, auto& value) { JsonReader{json[key]}(value); });
  settings.validate();
  return settings;
}

}  // namespace framepeak
