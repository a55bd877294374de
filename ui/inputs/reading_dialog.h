#pragma once

#include <QDialog>
#include <QTimer>

#include "ui/number_field.h"
#include "ui/session/worker.h"

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTreeView;

namespace framepeak {

class FileTable;
class FilmStrip;
struct Session;

/// Shows how the open files were understood, and tries other readings without touching the open movie until Apply.
class ReadingDialog final : public QDialog {
  Q_OBJECT

 public:
  ReadingDialog(Session& session, QWidget* parent);

  /// A whole movie must be open.
  void open() override;
  void done(int result) override;

 private:
  void layOut();
  void tryLater();
  void tryReading();
  void showReading(const std::shared_ptr<const Movie>& movie, const QList<QImage>& pictures);
  void showRefusal(const Error& error);
  void readInstead(const QModelIndex& row);

  Session& session_;
  std::shared_ptr<const Movie> opened_;  // The window's movie, which every try starts from.
  std::shared_ptr<const Movie> tried_;   // Null while a try runs, and after one has failed.
  QStringList inputs_;
  bool isGuessing_ = true;  // The pattern on show is Framepeak's guess, not the user's.

  QLineEdit* pattern_;
  QPushButton* guess_;
  WholeField* interleave_;
  QPushButton* wholeFolder_;
  QLabel* result_;
  FilmStrip* strip_;
  FileTable* files_;
  QTreeView* table_;
  QPlainTextEdit* notes_;
  QPushButton* apply_ = nullptr;
  QTimer pause_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
