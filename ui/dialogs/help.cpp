#include "ui/dialogs/help.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QImage>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "core/base/text.h"
#include "ui/look.h"

namespace framepeak {
namespace {

void loosen(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setCellPadding(4);
  format.setBorderCollapse(true);
  format.setBorderBrush(QColor(Qt::gray));
  format.setTopMargin(8);
  format.setBottomMargin(12);
  table.setFormat(format);
}

class HelpBrowser final : public QTextBrowser {
 protected:
  /// Markdown gives pictures no width, and ours are wider than the page.
  QVariant loadResource(int type, const QUrl& name) override {
    QVariant content = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) return content;
    QImage image = QImage::fromData(content.toByteArray());
    const int room = qRound(0.88 * window()->width() * devicePixelRatioF());
    if (image.width() > room) image = image.scaledToWidth(room, Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    return image;
  }

  /// Qt makes no anchors of Markdown's headings, so they are looked up by their words.
  void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
    static const QRegularExpression punctuation(R"([^\w\- ])");
    QTextBrowser::doSetSource(name, type);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
      if (auto* table = qobject_cast<QTextTable*>(frame)) loosen(*table);
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      const QString anchor = block.text().toLower().remove(punctuation).replace(' ', '-');
      if (block.blockFormat().headingLevel() == 0 || anchor != name.fragment()) continue;
      verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
    }
  }
};

}  // namespace

void showHelp(const QString& page, QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(Text::tr("Framepeak help"));
  auto* browser = new HelpBrowser;
  browser->setAccessibleName(Text::tr("Help"));
  browser->setOpenExternalLinks(true);
  browser->document()->setDocumentMargin(16);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QPushButton* back = buttons->addButton(Text::tr("Back"), QDialogButtonBox::ResetRole);
  back->setEnabled(false);
  QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
  QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);

  auto* column = new QVBoxLayout(dialog);
  column->addWidget(browser);
  column->addWidget(buttons);
  look::resizeWithinScreen(dialog, {860, 760});
  browser->setSource(QUrl("qrc:/docs/" + page));
  dialog->show();
}

}  // namespace framepeak
