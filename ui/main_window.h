#pragma once

#include <QMainWindow>

#include "ui/session/preferences.h"
#include "ui/session/session.h"

class QComboBox;
class QLabel;
class QSplitter;
class QStackedWidget;

namespace framepeak {

class ExportDialog;
class FrameBar;
class Panes;
class LabWindows;
class ResultsPanel;
class SettingsBar;

/// Lays out the panels around one session, and holds the menus and what is remembered between starts.
class MainWindow final : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(Backends backends);
  ~MainWindow() override;

  /// Opens files, a folder or a sample in the background. An empty list does nothing.
  void open(const QStringList& inputs) { session_.movie.open(inputs); }
  [[nodiscard]] Session& session() { return session_; }

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* box, QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  /// What must hold for a command to be enabled.
  enum class Needs { Nothing, Movie, WholeMovie };

  void layOut();
  [[nodiscard]] QWidget* makeWorkspace();
  void layOutStatusBar(QWidget* notes);
  void showMovie(bool samePlace);
  void showResultsPage();
  void chooseFiles();
  void chooseFolder();

  // In start_and_quit.cpp.
  void applyPreferences();
  void storePreferences();
  void resetPreferences();
  [[nodiscard]] bool mayQuit();

  // In menus.cpp.
  QAction* addCommand(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, Needs needs,
                      const std::function<void()>& run);
  /// A submenu in which one of `names` is ticked.
  void addChoices(QMenu* menu, const QString& title, const QStringList& names, const std::function<int()>& current,
                  const std::function<void(int)>& choose);
  void addFileMenu();
  void addFrameMenu();
  void addViewMenu();
  void addAnalysisMenu();
  void addResultsMenu();
  void addDeviceMenu();
  void addHelpMenu();
  void enableCommands();

  Preferences preferences_;
  Session session_;
  SettingsBar* settingsBar_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  QSplitter* rows_ = nullptr;
  Panes* panes_ = nullptr;
  FrameBar* frameBar_ = nullptr;
  QComboBox* tool_ = nullptr;
  ResultsPanel* results_ = nullptr;
  QLabel* movieFacts_ = nullptr;
  ExportDialog* exportDialog_ = nullptr;
  std::unique_ptr<LabWindows> lab_;
  QAction* rings_ = nullptr;
  QAction* showReading_ = nullptr;
  QAction* compare_ = nullptr;
  QAction* export_ = nullptr;
  QAction* unfoldSettings_ = nullptr;
  std::vector<std::pair<QAction*, Needs>> commands_;
};

}  // namespace framepeak
