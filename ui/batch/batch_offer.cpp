#include "ui/batch/batch_offer.h"

#include <QDir>
#include <QMessageBox>
#include <QPushButton>

#include "ui/look.h"
#include "ui/session/movie_opener.h"

namespace framepeak {

void offerBatch(QWidget* window, MovieOpener& opener, const QString& folder, const QStringList& names,
                const std::function<void()>& showBatch) {
  constexpr qsizetype kMostNames = 6;
  QStringList shown = names.mid(0, kMostNames);
  if (names.size() > kMostNames) shown << Text::tr("and %1 more").arg(look::count(names.size() - kMostNames));

  auto* box = new QMessageBox(window);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setWindowTitle(Text::tr("Several movies"));
  box->setTextFormat(Qt::PlainText);
  box->setText(Text::tr("The folder %1 holds %2 movies:\n\n%3\n\nThe first is open. A batch does each on its own, and "
                        "sums them up in one table.")
                   .arg(QDir(folder).dirName(), look::count(names.size()), shown.join('\n')));
  const auto add = [&](const QString& text, QMessageBox::ButtonRole role) {
    QPushButton* button = box->addButton(text, role);
    button->setAccessibleName(text);
    return button;
  };
  QPushButton* batch = add(Text::tr("Set up a batch…"), QMessageBox::AcceptRole);
  box->setDefaultButton(batch);
  box->setEscapeButton(add(Text::tr("Just look at the first"), QMessageBox::RejectRole));
  // Queued, so that the box has closed and does not take the focus back.
  QObject::connect(batch, &QPushButton::clicked, window, showBatch, Qt::QueuedConnection);
  // Only the folder's own files can be joined, not those of its subfolders.
  if (std::ranges::count_if(names, [&](const QString& name) {
        return !name.contains('/') && QFileInfo(QDir(folder), name).isFile();
      }) > 1) {
    QObject::connect(add(Text::tr("Join them as one movie"), QMessageBox::ActionRole), &QPushButton::clicked, &opener,
                     [&opener, folder] { opener.openAsOne({folder}); });
  }
  QObject::connect(&opener, &MovieOpener::opening, box, &QMessageBox::close);
  box->open();
}

}  // namespace framepeak
