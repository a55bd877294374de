#pragma once

#include "core/method/molecules/event_picture.h"
#include "ui/session/whole_run.h"

namespace framepeak {

/// The light of a site or a region in every frame of the movie, in camera counts.
struct TraceView {
  Region area;
  std::vector<double> light;
  std::optional<Event> spot;  ///< The place and width of a site.
  EventPicture fit;           ///< Of the spot, if that is one of the movie's events.
};

/// Follows what the user has picked in the pictures through the movie. It gives way to previews.
class Tracer final : public QObject {
  Q_OBJECT

 public:
  Tracer(const Analysis& analysis, Previewer& preview, const WholeRun& wholeRun, Quiet& quiet, Messages& messages);

  /// Follows the mean of `area`, or nothing.
  void follow(std::optional<Region> area);
  /// Follows the site of an event. One with no intensity is only a place and a width.
  void followMolecule(const Event& spot);
  /// What is followed; for a site, its pixel.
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
  const WholeRun& wholeRun_;
  const Quiet& quiet_;
  std::optional<Region> area_;
  std::optional<Event> spot_;
  std::shared_ptr<const TraceView> view_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
