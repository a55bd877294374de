#pragma once

class QString;
class QWidget;

namespace framepeak {

/// Opens a page of docs/, such as "manual.md". The pages are built into the program, so they need no network.
void showHelp(const QString& page, QWidget* parent);

}  // namespace framepeak
