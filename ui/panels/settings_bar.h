#pragma once

#include "ui/number_field.h"
#include "ui/panels/control_row.h"

class QComboBox;

namespace framepeak {

struct Session;
struct Settings;

/// The settings that unfold when asked for, in the order in which the method applies them. Those that do not apply
/// to what is being found are hidden.
class SettingsBar final : public ControlRow {
  Q_OBJECT

 public:
  explicit SettingsBar(Session& session);

  /// How many of the method's settings in this bar are not at their defaults.
  [[nodiscard]] static int changedIn(const Settings& settings);

 private:
  void connectControls();
  void showSettings();

  Session& session_;
  WholeField* lag_;
  QComboBox* mask_;
  QComboBox* direction_;
  QComboBox* neighbourhood_;
  WholeField* radius_;
  QComboBox* thresholdKind_;
  NumberField* spotWidth_;
};

}  // namespace framepeak
