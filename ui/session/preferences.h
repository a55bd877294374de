#pragma once

#include <QStringList>

#include "core/model/settings.h"
#include "core/output/figures/figure_options.h"
#include "ui/look.h"

namespace framepeak {

/// What the window remembers from one start to the next.
struct Preferences {
  Settings settings;
  QString deviceId;  ///< Empty unless the user picked a device.
  QString deviceName;
  QList<QStringList> recent;  ///< The inputs of each movie, newest first.
  QString openFolder;
  QString saveFolder;
  Theme theme = Theme::System;
  bool rings = true;
  bool summed = false;
  ColourScheme colours = ColourScheme::Dark;
  bool settingsUnfolded = false;
  bool resultsFolded = false;
  int framesPerSecond = 10;
  QByteArray geometry;
  QByteArray rows;

  /// Whatever is damaged, or stored in a format that this version does not know, gets its default.
  [[nodiscard]] static Preferences load();
  void save() const;
  void addRecent(const QStringList& inputs);
};

}  // namespace framepeak
