#pragma once

#include <QStringList>

#include "core/engine/engine.h"

class QJsonObject;

namespace framepeak::cli {

/// A line or more on standard output. Throws Error if that is closed or full.
void print(const QString& text);
void print(const QJsonObject& json);

/// A line or more on standard error.
void tell(const QString& text);
void tellNotes(const QStringList& notes);

/// Shows a bar on standard error while it lives, if that is a terminal and the work takes a noticeable time.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  [[nodiscard]] RunControl control(const std::stop_token& stop);
  void setLabel(const QString& label) { label_ = label + ' '; }
  /// Makes way for a message, until there is more progress.
  void clear();

 private:
  void show(int done, int total);

  QString label_;
  Stopwatch sinceDrawn_;
  qsizetype width_ = 0;
};

}  // namespace framepeak::cli
