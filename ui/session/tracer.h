#pragma once

#include "core/method/events/event_picture.h"
#include "ui/session/previewer.h"
#include "ui/session/quiet.h"

namespace framepeak {

/// The brightness of a pixel, a region or a molecule through time.
struct TraceView {
  Region area;
  int firstFrame = 0;
  std::vector<double> brightness;
  std::optional<Event> molecule;
  EventPicture fit;  ///< Of the molecule.
};

/// Follows what the user has picked in the pictures through the movie. It gives way to previews.
class Tracer final : public QObject {
  Q_OBJECT

 public:
  Tracer(const Analysis& analysis, Previewer& preview, Quiet& quiet, Messages& messages);

  /// Follows the mean of `area`, or nothing.
  void follow(std::optional<Region> area);
  void followMolecule(const Event& molecule);
  /// What is followed; for a molecule, its pixel.
  [[nodiscard]] std::optional<Region> area() const { return area_; }
  /// Null until the trace is there.
  [[nodiscard]] const std::shared_ptr<const TraceView>& view() const { return view_; }
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void changed();

 private:
  void restart();

  const Analysis& analysis_;
  Worker& previews_;
  const Quiet& quiet_;
  std::optional<Region> area_;
  std::optional<Event> molecule_;
  std::shared_ptr<const TraceView> view_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
