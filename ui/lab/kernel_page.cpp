#include "ui/lab/kernel_page.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>

#include <algorithm>

#include "core/output/files/output_set.h"
#include "ui/lab/find_bar.h"
#include "ui/lab/kernel_editor.h"
#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"

namespace framepeak {

KernelPage::KernelPage(Session& session)
    : session_(session),
      editor_(new KernelEditor),
      title_(look::label()),
      banner_(new Banner(tr("Editor note"), look::kBlue)) {
  auto* row = new QHBoxLayout;
  const auto addButton = [&](const QString& text, const QString& tip) {
    QPushButton* button = look::button(text, tip);
    button->setAutoDefault(false);
    button->setMinimumWidth(button->fontMetrics().horizontalAdvance(text) + 10);
    row->addWidget(button);
    return button;
  };
  auto* menu = new QMenu(this);
  for (const KernelFile& lesson : lessons()) {
    // A lesson's first line is its title.
    menu->addAction(lesson.text.section('\n', 0, 0).mid(3).section('.', 0, 0), this, [this, lesson] {
      if (mayLeave()) display({lesson});
    });
  }
  QPushButton* lessonButton = addButton(tr("Lessons"), tr("Start from a lesson"));
  lessonButton->setMenu(menu);
  lessonButton->setMinimumWidth(lessonButton->minimumWidth() + 14);
  const auto addCommand = [&](const QString& text, const QString& tip, const QKeySequence& key, const auto& act) {
    QPushButton* button = addButton(text, tip + " (" + key.toString(QKeySequence::NativeText) + ')');
    // A button's own shortcut acts a moment late, and what is typed meanwhile would go into the kernel.
    connect(new QShortcut(key, this), &QShortcut::activated, button, &QPushButton::click);
    connect(button, &QPushButton::clicked, this, act);
  };
  addCommand(tr("New kernel"), tr("Start a kernel of your own"), tr("Ctrl+N"), [this] {
    if (mayLeave()) display({newKernel()});
  });
  addCommand(tr("Open…"), tr("Open a kernel file, and follow it when another editor saves it"), tr("Ctrl+O"),
             [this] { open(); });
  addCommand(tr("Save"), tr("Save the kernel"), tr("Ctrl+S"), [this] { save(false); });
  addCommand(tr("Save as…"), tr("Save the kernel under another name"), tr("Ctrl+Shift+S"), [this] { save(true); });
  auto* findBar = new FindBar(*editor_);
  addCommand(tr("Find"), tr("Find text in the kernel"), tr("Ctrl+F"), [findBar] { findBar->open(); });
  row->setSpacing(4);
  row->addStretch();
  title_->setAccessibleName(tr("Kernel file"));
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  title_->setFont(look::bold(font()));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(row);
  column->addWidget(banner_);
  column->addWidget(title_);
  column->addWidget(editor_, 1);
  column->addWidget(findBar);

  for (QTimer* delay : {&draftDelay_, &diskDelay_}) {
    delay->setSingleShot(true);
    delay->setInterval(300);  // An editor may save in several steps.
  }
  connect(&draftDelay_, &QTimer::timeout, this, &KernelPage::keepDraft);
  connect(&diskDelay_, &QTimer::timeout, this, &KernelPage::lookAtDisk);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &diskDelay_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &diskDelay_, qOverload<>(&QTimer::start));
  connect(editor_, &QPlainTextEdit::modificationChanged, this, &KernelPage::showName);
  connect(editor_, &QPlainTextEdit::textChanged, &draftDelay_, [this] {
    if (!draftDelay_.isActive()) draftDelay_.start();
  });

  const std::optional<KernelDraft>& draft = drafts_.found();
  display(draft.value_or(KernelDraft{lessons().front()}));
  if (!draft) return;
  results_ = draft->results;
  editor_->document()->setModified(draft->isModified);
  if (draft->isModified) banner_->tell({tr("This is your unsaved work from last time.")});
  lookAtDisk();
}

KernelPage::~KernelPage() {
  keepDraft();
  editor_->disconnect(this);
}

KernelFile KernelPage::kernel() const {
  KernelFile file{name_, editor_->toPlainText()};
  const bool isChangedLesson = path_.isEmpty() && std::ranges::any_of(lessons(), [&](const KernelFile& lesson) {
                                 return lesson.name == file.name && lesson.text != file.text;
                               });
  if (isChangedLesson) file.name = "my_" + name_.section('_', 1);
  return file;
}

void KernelPage::keepResults(LabResults results) {
  results_ = std::move(results);
  draftDelay_.start();
}

void KernelPage::keepDraft() {
  draftDelay_.stop();
  const bool isModified = editor_->document()->isModified();
  if (!isModified && results_.rows.empty()) return drafts_.forget();
  if (const auto error = errorFrom([&] { drafts_.keep({kernel(), path_, diskText_, isModified, results_}); })) {
    banner_->tell({tr("No draft can be kept, so save your work yourself."), error->message()});
  }
}

void KernelPage::display(const KernelDraft& draft) {
  name_ = draft.kernel.name;
  path_ = draft.path;
  diskText_ = draft.diskText;
  editor_->setPlainText(draft.kernel.text);
  editor_->document()->setModified(false);
  banner_->tell({});
  watch();
  showName();
  emit turned();
}

bool KernelPage::mayLeave() {
  if (!editor_->document()->isModified()) return true;
  QMessageBox question(QMessageBox::Question, tr("Kernel lab"), tr("Save your changes to %1?").arg(kernel().name),
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  question.setTextFormat(Qt::PlainText);
  const int answer = question.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

void KernelPage::open() {
  if (!mayLeave()) return;
  const QString path = QFileDialog::getOpenFileName(this, tr("Open a kernel"), session_.saver.folder(),
                                                    tr("OpenCL C (*.cl);;All files (*)"));
  if (path.isEmpty()) return;
  const auto error = errorFrom([&] {
    const KernelFile file = KernelFile::read(path);
    display({file, path, file.text});
  });
  if (error) banner_->tell({error->message()});
}

bool KernelPage::save(bool asksForName) {
  const QString offered = QFileInfo(kernel().name).completeBaseName();
  const QString path = asksForName || path_.isEmpty() ? session_.saver.askPath(this, offered, "cl") : path_;
  if (path.isEmpty()) return false;
  const QString text = editor_->toPlainText();
  const auto movie = session_.movie.get();
  // The dialog has asked before replacing a kernel file. Nothing else is replaced.
  const Replace replace = path == path_ || path.endsWith(".cl") ? Replace::Anything : Replace::OwnOnly;
  const auto error =
      errorFrom([&] { saveBytes(path, text.toUtf8(), movie ? movie->info().files : QStringList(), replace); });
  banner_->tell(error ? QStringList(error->message()) : QStringList());
  if (error) return false;
  name_ = QFileInfo(path).fileName();
  path_ = path;
  diskText_ = text;
  editor_->document()->setModified(false);
  keepDraft();
  watch();
  showName();
  return true;
}

void KernelPage::watch() {
  if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
    watcher_.removePaths(watched);
  // Many editors save by putting a new file in the old one's place, which only the folder notices.
  if (!path_.isEmpty()) watcher_.addPaths({path_, QFileInfo(path_).absolutePath()});
}

void KernelPage::lookAtDisk() {
  if (path_.isEmpty()) return;
  watch();
  QString text;
  if (errorFrom([&] { text = KernelFile::read(path_).text; })) {
    editor_->document()->setModified(true);  // The editor may now hold the only copy.
    return keepDraft();
  }
  if (text == diskText_) return;
  const auto load = [this, text] {
    diskText_ = text;
    editor_->replaceText(text);
    editor_->document()->setModified(false);
    banner_->tell({});
    emit reloaded();
  };
  if (!editor_->document()->isModified()) return load();
  banner_->tell({tr("Another program changed %1, and you have unsaved changes here. Save keeps yours.").arg(name_)},
                tr("Load the other version"), load);
}

void KernelPage::showName() {
  const QString name = kernel().name;
  title_->setText(editor_->document()->isModified() ? tr("%1 (not saved)").arg(name) : name);
}

}  // namespace framepeak
