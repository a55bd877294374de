#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

#include "ui/lab/kernel_draft.h"

class QLabel;

namespace framepeak {

class Banner;
class KernelEditor;
struct Session;

/// The editor with its file: lessons, opening and saving, changes made elsewhere, and the draft that keeps unsaved
/// work and the results.
class KernelPage final : public QWidget {
  Q_OBJECT

 public:
  explicit KernelPage(Session& session);
  ~KernelPage() override;

  /// A lesson that has been changed is the student's own, and is named so.
  [[nodiscard]] KernelFile kernel() const;
  [[nodiscard]] KernelEditor& editor() const { return *editor_; }
  /// Writes the draft at once. It is written anyway soon after each change.
  void keepDraft();
  /// At first, those of the last time that the lab was open.
  [[nodiscard]] const LabResults& results() const { return results_; }
  void keepResults(LabResults results);

 signals:
  /// Another program saved the file, and the editor now shows that.
  void reloaded();
  /// The editor has turned to another file or lesson.
  void turned();

 private:
  void display(const KernelDraft& draft);
  [[nodiscard]] bool mayLeave();
  void open();
  bool save(bool asksForName);
  void watch();
  void lookAtDisk();
  void showName();

  Session& session_;
  KernelEditor* editor_;
  QLabel* title_;
  Banner* banner_;
  QString name_;
  QString path_;
  QString diskText_;
  LabResults results_;
  DraftStore drafts_;
  QTimer draftDelay_;
  QFileSystemWatcher watcher_;
  QTimer diskDelay_;
};

}  // namespace framepeak
