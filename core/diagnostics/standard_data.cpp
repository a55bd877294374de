#include "core/diagnostics/standard_data.h"

#include <QHash>

#include "core/diagnostics/standard_movies.h"
#include "core/engine/digest.h"

namespace framepeak {
namespace {

std::vector<StandardCase> makeCases() {
  // OpenCL compiles once for each type, and again if rows are whole vectors. All are larger than one tile.
  const FrameShape uint16{160, 72, SampleType::UInt16};
  const FrameShape uint8{141, 37, SampleType::UInt8};
  const FrameShape int16{131, 45, SampleType::Int16};
  const FrameShape float32{133, 41, SampleType::Float32};
  const Extras all{.offsets = true, .rms = true, .response = true};
  const Mask none = Mask::parse("none");
  const Mask lopsided = Mask::parse("0,-3,1,7,20,0,-2,5,1/7");
  using enum Direction;
  using enum Neighbourhood;
  return {
      {"uint16-default", uint16, 12, {}, {.offsets = true}},
      {"uint16-plain", uint16, 12, {.maxima = {.mask = none, .neighbourhood = Cross, .threshold = 0}}, all},
      {"uint16-sparse", uint16, 40, {.maxima = {.mask = none, .threshold = 5000}}},
      {"uint16-still", uint16, 3, {.maxima = {.lag = 0, .radius = 3}}},
      {"uint8-region",
       uint8,
       12,
       {.sigma = 2, .region = Region{11, 3, 127, 33}, .maxima = {.mask = Mask::parse("laplace")}},
       all},
      {"uint8-sparse", uint8, 40, {.direction = Rising, .sigma = 3, .maxima = {.mask = none}}},
      {"int16-wide",
       int16,
       12,
       {.maxima = {.lag = 3, .mask = Mask::parse("gauss5"), .radius = 8, .threshold = -1}},
       all},
      {"int16-sparse",
       int16,
       40,
       {.direction = Both, .maxima = {.mask = none, .neighbourhood = Cross, .threshold = 4000}}},
      {"float32-default", float32, 12, {}, all},
      {"float32-dense",
       float32,
       12,
       {.direction = Both, .maxima = {.mask = lopsided, .radius = 2, .threshold = 0.1}},
       all},
      {"float32-sparse", float32, 40, {.maxima = {.mask = none, .threshold = 7.5}}},
      moleculesCase("uint16-molecules", SampleType::UInt16, true),
      moleculesCase("uint8-molecules", SampleType::UInt8, false, Rising),
      moleculesCase("int16-molecules", SampleType::Int16, false, Both),
      moleculesCase("float32-molecules", SampleType::Float32, false),
  };
}

}  // namespace

StandardCase moleculesCase(const QString& name, SampleType type, bool hasWholeVectors, Direction direction) {
  return {name, {hasWholeVectors ? 32 : 35, 32, type}, 40, {.job = Job::Molecules, .direction = direction}};
}

std::shared_ptr<const FrameSource> StandardCase::movie() const {
  return settings.findsMolecules() ? movieOfMolecules(shape, frames) : movieOfSpots(shape, frames);
}

QString StandardCase::digestOn(Engine& engine, const std::stop_token& stop) const {
  Digest digest(extras);
  engine.open(movie());
  engine.run(settings, std::nullopt, {&digest}, {stop});
  return digest.hex();
}

QString StandardCase::storedDigest() const {
  static const QHash<QString, QString> digests{
#include "core/diagnostics/standard_digests.inc"
  };
  return digests.value(name);
}

const std::vector<StandardCase>& standardCases() {
  static const std::vector<StandardCase> cases = makeCases();
  return cases;
}

}  // namespace framepeak
