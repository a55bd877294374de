#include "core/base/timing.h"

#include <QJsonObject>

#include <array>

namespace framepeak {
namespace {

constexpr std::array<std::pair<const char*, double Timing::*>, 11> kStages{{
    {"total", &Timing::total},
    {"open", &Timing::open},
    {"compile", &Timing::compile},
    {"noise", &Timing::noise},
    {"read", &Timing::read},
    {"upload", &Timing::upload},
    {"kernel", &Timing::kernel},
    {"download", &Timing::download},
    {"fit", &Timing::fit},
    {"write", &Timing::write},
    {"paused", &Timing::paused},
}};

}  // namespace

Timing& Timing::operator+=(const Timing& other) {
  for (const auto& [name, stage] : kStages) this->*stage += other.*stage;
  return *this;
}

QJsonObject toJson(const Timing& timing) {
  QJsonObject json;
  for (const auto& [name, stage] : kStages) json[name] = timing.*stage;
  return json;
}

double& millisecondsPaused() {
  thread_local double paused = 0;
  return paused;
}

}  // namespace framepeak
