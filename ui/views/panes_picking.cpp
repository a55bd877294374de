// What a click or a drag in the panes means.
#include <algorithm>

#include "ui/session/session.h"
#include "ui/views/panes.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

/// The event nearest to `point`, if one is within `reach`.
const Event* nearest(std::span<const Event> molecules, QPointF point, double reach) {
  const auto distance = [&](const Event& each) {
    return QLineF(point, {each.correctedX(), each.correctedY()}).length();
  };
  const auto found = std::ranges::min_element(molecules, {}, distance);
  return found != molecules.end() && distance(*found) <= reach ? &*found : nullptr;
}

}  // namespace

void Panes::setTool(PaneTool tool) {
  tool_ = tool;
  lineStart_.reset();
  for (Pane* pane : panes_) pane->setTool(tool);
  emit readoutChanged();
}

void Panes::pick(int pane, QPointF point) {
  if (tool_ == PaneTool::Line) {
    if (lineStart_) return takeLine(pane, {*lineStart_, point});
    lineStart_ = point;
    emit readoutChanged();
    return;
  }
  const double reach = std::max(4.0, 8 / viewport_.placement().scale);
  const auto frame = session_.preview.view();
  const auto whole = session_.wholeRun.view();
  if (session_.analysis.settings().findsMolecules()) {
    // A ring comes first. Any other spot is that of an event in another frame.
    const bool isOfAllFrames = kindIn(pane) == PaneKind::Sum || kindIn(pane) == PaneKind::Widefield;
    const Event* event = frame && !isOfAllFrames ? nearest(frame->preview.events, point, reach) : nullptr;
    if (!event && whole) event = nearest(whole->overview.events(), point, reach);
    if (event && isOfAllFrames) session_.analysis.setFrame(event->frame);
    constexpr double kUsualWidth = 1.3;
    const double width = frame ? frame->preview.report.events.value_or(EventSummary()).spotWidth : 0;
    session_.tracer.followMolecule(event ? *event
                                         : Event{.x = static_cast<float>(point.x()),
                                                 .y = static_cast<float>(point.y()),
                                                 .width = static_cast<float>(width > 0 ? width : kUsualWidth)});
  } else {
    session_.tracer.follow(Region{static_cast<int>(point.x()), static_cast<int>(point.y()), 1, 1});
  }
  emit traceWanted();
}

void Panes::takeLine(int pane, const QLineF& line) {
  using enum Ruler::Over;
  lineStart_.reset();
  // The maxima of one frame are single points, so a line there measures the original.
  session_.ruler.lay(line, kindIn(pane) == PaneKind::Sum          ? Sum
                           : kindIn(pane) == PaneKind::Widefield  ? Widefield
                           : kindIn(pane) == PaneKind::Difference ? Difference
                                                                  : Original);
  emit readoutChanged();
}

void Panes::takeRectangle(const QRect& pixels) {
  const Region region{pixels.x(), pixels.y(), pixels.width(), pixels.height()};
  tool_ == PaneTool::TracedRegion ? session_.tracer.follow(region) : session_.analysis.setRegion(region);
}

QString Panes::readout() const {
  const auto frame = session_.preview.view();
  if (!frame) return {};
  if (lineStart_) return tr("Now pick the line's other end");
  if (const QRect band = viewport_.band(); !band.isEmpty()) {
    return wording::region({band.x(), band.y(), band.width(), band.height()});
  }
  if (const auto pixel = viewport_.crosshair()) return wording::pixel(frame->preview, *pixel);
  return tool_ == PaneTool::Line ? tr("Scroll to zoom  ·  Right-drag to move")
                                 : tr("Scroll to zoom  ·  Click to trace");
}

}  // namespace framepeak
