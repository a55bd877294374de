#pragma once

class QString;
class QWidget;

/// Pages to read. Each opens beside the window, and deletes itself when it is closed.
namespace framepeak {

class Session;
struct Check;

void showDevicePage(const Session& session, QWidget* parent);
/// `folder` is where the user last saved.
void showCheck(Session& session, const Check& check, QString& folder, QWidget* parent);
void showKernelSource(const Session& session, const QString& variant, QWidget* parent);
/// Lists the shortcuts of the actions under `window`, so that the list cannot go out of date.
void showKeys(QWidget* window);
void showAbout(QWidget* parent);

}  // namespace framepeak
