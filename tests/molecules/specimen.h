#pragma once

#include <functional>
#include <memory>
#include <random>

#include "core/engine/engine.h"
#include "core/input/samples/microscope.h"

namespace framepeak::test {

/// Molecules that switch at any moment of an exposure, under a microscope. Lengths are in pixels.
struct Specimen {
  int width = 64;
  int height = 64;
  int frames = 150;
  int molecules = 150;
  bool bleaches = false;  ///< Each is lit from the start. Otherwise each flashes once, for 3 frames on average.
  int places = 0;         ///< If not 0, the molecules share this many places.
  float pitch = 0;        ///< If not 0, all places lie on a square grid.
  float photons = 900;
  std::vector<float> widths{1.3F};  ///< The molecules take them in turn.
  Microscope microscope;            ///< Its size and its seed are set by record().
  SampleType type = SampleType::UInt16;
  /// Changes the counts of a frame before they are stored.
  std::function<void(int frame, std::vector<float>& counts, std::mt19937& random)> spoil;
};

struct TrueEvent {
  double time;  ///< Frame k is exposed from k to k + 1.
  double x;     ///< With the first pixel's centre at 0.5.
  double y;
};

struct Recording {
  std::shared_ptr<const FrameSource> movie;
  std::vector<TrueEvent> goingDark;
  std::vector<TrueEvent> lightingUp;
};

[[nodiscard]] Recording record(const Specimen& specimen, unsigned seed = 1);

/// Everything that a run says of its molecules.
struct Census final : Sink {
  std::vector<Event> events;
  std::vector<Shift> drift;
  RunReport report;

  Census(Engine& engine, const std::shared_ptr<const FrameSource>& movie, const Settings& settings = {},
         std::optional<FrameRange> frames = {});

  void take(const FrameResult& result) override;
  [[nodiscard]] bool notes(const char* words) const { return report.notes.join(' ').contains(words); }
};

/// An event matches a true one within 2 pixels and 2 frames. The figures after the first are medians over the matches.
struct Grade {
  double jaccard = 0;
  double error = 0;
  double errorOverStated = 0;  ///< 1 if the uncertainty is honest.
  double width = 0;
  double photons = 0;

  Grade(const std::vector<Event>& events, std::vector<TrueEvent> truth);
};

}  // namespace framepeak::test
