#include "core/diagnostics/self_test.h"

#include <algorithm>

#include "core/backends/reference_backend.h"
#include "core/diagnostics/standard_data.h"

namespace framepeak {
namespace {

/// The tuned variant has a kernel for the default mask, one for none, and one for all else.
std::vector<StandardCase> maximaCases(SampleType type, bool hasWholeVectors) {
  const FrameShape shape{hasWholeVectors ? 136 : 141, 37, type};
  const Extras all{.offsets = true, .rms = true, .response = true};
  return {{"default", shape, 10, {}, all},
          {"sparse", shape, 10, {.maxima = {.mask = Mask::parse("none")}}},
          {"wide", shape, 3, {.maxima = {.mask = Mask::parse("gauss5"), .radius = 2, .threshold = 0}}}};
}

}  // namespace

QString SelfTest::code() const {
  return QString("%1,%2,%3").arg(kernels).arg(static_cast<int>(type)).arg(hasWholeVectors);
}

SelfTest SelfTest::fromCode(const QString& code) {
  const int type = std::clamp(code.section(',', 1, 1).toInt(), 0, static_cast<int>(SampleType::Float32));
  return {code.section(',', 0, 0), static_cast<SampleType>(type), code.section(',', 2, 2) == "1"};
}

bool SelfTest::passesOn(const std::function<std::unique_ptr<Backend>(const BackendOptions&)>& create) const {
  const bool isOfMolecules = kernels == kMolecules;
  auto backend = create({.variant = isOfMolecules ? BackendOptions::kTuned : kernels, .mostCopyBytes = 1 << 16});
  Backend& inUse = *backend;
  Engine tested(std::move(backend));
  Engine reference(std::make_unique<ReferenceBackend>());
  const std::vector<StandardCase> cases =
      isOfMolecules ? std::vector{moleculesCase(kernels, type, hasWholeVectors)} : maximaCases(type, hasWholeVectors);
  const bool isRight = std::ranges::all_of(
      cases, [&](const StandardCase& each) { return each.digestOn(tested) == each.digestOn(reference); });
  if (!isOfMolecules) static_cast<void>(inUse.measureBandwidth());
  return isRight;
}

}  // namespace framepeak
