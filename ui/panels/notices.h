#pragma once

#include <QStringList>
#include <QWidget>

class QPushButton;

namespace framepeak {

class Banner;
class Error;
struct Session;

/// What the window has to say. The last error, and what asks something of the user, are banners above the pictures.
/// All other notes wait behind a button for the status bar.
class Notices final : public QWidget {
  Q_OBJECT

 public:
  explicit Notices(Session& session);

  /// It is hidden while there are no notes.
  [[nodiscard]] QWidget* notesButton() const;

 signals:
  /// The user wants to see, and perhaps change, how the files were understood.
  void readingWanted();
  void gainWanted();

 private:
  void showError(const Error& error);
  void askAboutReading();
  void askAboutCalibration();
  void showNotes();
  void unfoldNotes();

  Session& session_;
  Banner* errors_;
  Banner* reading_;
  Banner* calibration_;
  QPushButton* button_;
  QString calibrationQuestion_;  // Once dismissed, it is not asked again.
  QStringList toldNotes_;        // Of the last save, or of what was restored.
  QStringList notes_;
};

}  // namespace framepeak
