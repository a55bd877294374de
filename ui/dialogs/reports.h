#pragma once

class QString;
class QWidget;

/// Pages to read. Each opens beside the window, and deletes itself when it is closed.
namespace framepeak {

struct Session;

void showDevicePage(const Session& session, QWidget* parent);
/// Runs the check on every device, and then shows how they did.
void showCheck(Session& session, QWidget* parent);
void showKernelSource(const Session& session, const QString& variant, QWidget* parent);
/// Lists the shortcuts of the actions under `window`, so that the list cannot go out of date.
void showKeys(QWidget* window);
void showAbout(QWidget* parent);

}  // namespace framepeak
