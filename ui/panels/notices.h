#pragma once

#include <QWidget>

namespace framepeak {

class Banner;
class Error;
struct Session;

/// The two banners above the pictures: the last error, and the notes on the movie and its analysis.
class Notices final : public QWidget {
  Q_OBJECT

 public:
  explicit Notices(Session& session);

 signals:
  /// The user wants to see, and perhaps change, how the files were understood.
  void readingWanted();

 private:
  void showError(const Error& error);
  void showRunNotes();
  void showNotes();

  Session& session_;
  Banner* errors_;
  Banner* notes_;
  QStringList runNotes_;
};

}  // namespace framepeak
