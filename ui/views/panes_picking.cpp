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
  const double reach = std::max(2.5, 8 / viewport_.placement().scale);
  const auto frame = session_.preview.view();
  const auto whole = session_.wholeRun.view();
  const Event* molecule = nullptr;
  if (kindIn(pane) == PaneKind::Sum && whole) {
    molecule = nearest(whole->overview.events(), point, reach);
  } else if (frame) {
    molecule = nearest(frame->preview.events, point, reach);
  }
  if (molecule) {
    session_.analysis.setFrame(molecule->frame);
    session_.tracer.followMolecule(*molecule);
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
