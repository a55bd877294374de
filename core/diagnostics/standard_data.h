#pragma once

#include "core/engine/engine.h"

namespace framepeak {

/// A small generated movie with settings, whose results are the same on every machine.
struct StandardCase {
  QString name;
  FrameShape shape;
  int frames = 0;
  Settings settings;
  Extras extras;

  [[nodiscard]] std::shared_ptr<const FrameSource> movie() const;
  /// Opens the movie in `engine` and runs it. Throws Error.
  [[nodiscard]] QString digestOn(Engine& engine, const std::stop_token& stop = {}) const;
  /// What ReferenceBackend gives.
  [[nodiscard]] QString storedDigest() const;
};

/// A job of molecules that is small enough for Oclgrind, which interprets each instruction. With `hasWholeVectors`, the
/// width is a multiple of 8.
[[nodiscard]] StandardCase moleculesCase(const QString& name, SampleType type, bool hasWholeVectors,
                                         Direction direction = Direction::Falling);

/// Every sample type through both jobs. The first case is the commonest job: 16 bits and default settings.
[[nodiscard]] const std::vector<StandardCase>& standardCases();

}  // namespace framepeak
