#pragma once

#include <QToolBar>

#include <functional>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSlider;
class QSpinBox;

namespace framepeak {

struct Session;
struct Settings;

/// The device and the settings, in the order in which the method applies them.
class SettingsBar final : public QToolBar {
  Q_OBJECT

 public:
  explicit SettingsBar(Session& session);

  /// Adds a button for `action` at the right end.
  void addButton(QAction* action);

 signals:
  void maskEditorWanted();

 private:
  QLabel* addGroup(const QString& caption, const QList<QWidget*>& controls);
  void connectControls();
  void change(const std::function<void(Settings&)>& edit);
  void setLevel(double level);
  [[nodiscard]] double sliderTop() const;
  [[nodiscard]] double levelAt(int position) const;
  [[nodiscard]] double suggestedThreshold() const;
  void showDevices();
  void showSettings();
  void showLevel();

  Session& session_;
  QLabel* deviceCaption_;
  QComboBox* device_;
  QSpinBox* lag_;
  QComboBox* mask_;
  QComboBox* direction_;
  QComboBox* neighbourhood_;
  QSpinBox* radius_;
  QComboBox* thresholdKind_;
  QSlider* slider_;
  QDoubleSpinBox* level_;
};

}  // namespace framepeak
