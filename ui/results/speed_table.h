#pragma once

#include <QTreeWidget>

namespace framepeak {

struct Session;

/// A row for each device that has been tried: its speed in the race's laps, and what it spent only once.
class SpeedTable final : public QTreeWidget {
 public:
  SpeedTable();

  void showRows(const Session& session);
};

}  // namespace framepeak
