#pragma once

class QWidget;

/// Modal editors for the settings that do not fit in the bar.
namespace framepeak {

struct Session;

/// A grid of weights whose effect shows in the panes as it is typed. Cancelling brings the earlier mask back.
void editMask(Session& session, QWidget* parent);
/// This needs an open movie.
void editRegion(Session& session, QWidget* parent);

}  // namespace framepeak
