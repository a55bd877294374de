#pragma once

#include <QTimer>
#include <QWidget>

#include <functional>

#include "ui/session/worker.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace framepeak {

/// A strip across the window that tells of an error or asks something without blocking anything, and may offer a
/// remedy.
class Banner final : public QWidget {
  Q_OBJECT

 public:
  Banner(const QString& name, const QColor& accent);

  /// No lines hide the banner.
  void tell(const QStringList& lines, const QString& offer = {}, std::function<void()> accept = {});

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void showLines();

  QColor accent_;
  QStringList lines_;
  QLabel* text_;
  QPushButton* more_;
  QPushButton* offer_;
  std::function<void()> accept_;
};

/// The progress of a worker with its cancel button. It stays hidden for work that ends in a blink.
class ProgressStrip final : public QWidget {
  Q_OBJECT

 public:
  explicit ProgressStrip(Worker& worker);

 private:
  void refresh(const Progress& progress);

  QLabel* label_;
  QProgressBar* bar_;
  QTimer delay_;
};

}  // namespace framepeak
