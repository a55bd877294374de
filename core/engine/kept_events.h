#pragma once

#include <utility>

#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/model/event_filter.h"

namespace framepeak {

/// Passes each frame's result on to other sinks, less the events that a filter leaves out.
class KeptEvents final : public Sink {
 public:
  KeptEvents(EventFilter filter, const Units& units, std::vector<Sink*> sinks)
      : filter_(std::move(filter)), units_(units), sinks_(std::move(sinks)) {}

  [[nodiscard]] Extras needs() const override {
    Extras all;
    for (const Sink* sink : sinks_) all = all | sink->needs();
    return all;
  }

  void take(const FrameResult& result) override {
    const std::vector<Event> events = filter_.kept(result.events, units_);
    leftOut_ += result.events.size() - events.size();
    FrameResult kept = result;
    kept.events = events;
    for (Sink* sink : sinks_) sink->take(kept);
  }

  /// The report of the run that fed this, with the count of the events that were kept, and a note on the others.
  [[nodiscard]] RunReport amended(RunReport report) const {
    if (!report.events || filter_.bounds.empty()) return report;
    report.notes << Text::tr("The filter left out %1 of %2 events.").arg(leftOut_).arg(report.events->count);
    report.events->count -= leftOut_;
    return report;
  }

 private:
  EventFilter filter_;
  Units units_;
  std::vector<Sink*> sinks_;
  std::uint64_t leftOut_ = 0;
};

}  // namespace framepeak
