#include "ui/dialogs/reports.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QTabWidget>
#include <QTextBrowser>

#include "core/diagnostics/check.h"
#include "core/engine/device_words.h"
#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// Opens `content` above a row of buttons, which it returns.
QDialogButtonBox* openPage(const QString& title, QWidget* content, QSize size, QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  content->setAccessibleName(title);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(content);
  column->addWidget(buttons);
  look::resizeWithinScreen(dialog, size);
  dialog->show();
  return buttons;
}

QTextBrowser* htmlPage(const QString& html) {
  auto* page = new QTextBrowser;
  page->document()->setDocumentMargin(12);
  page->setHtml(html);
  return page;
}

QTextBrowser* fixedWidthPage(const QString& text) {
  auto* page = new QTextBrowser;
  page->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  page->setPlainText(text);
  return page;
}

QString tableRow(const QString& name, const QString& value) {
  return "<tr><td style='white-space:nowrap; padding-right:20px'>" + name.toHtmlEscaped() + "</td><td>" +
         value.toHtmlEscaped() + "</td></tr>";
}

QString table(const QString& rows) {
  return "<table cellspacing=3>" + rows + "</table>";
}

QString deviceHtml(const DeviceList& list) {
  QString html;
  for (const QString& note : list.notes) html += "<p>" + note.toHtmlEscaped() + "</p>";
  for (const DeviceInfo& device : list.devices) {
    QString rows = tableRow(Text::tr("Id"), device.id);
    if (!device.usable()) rows += tableRow(Text::tr("Cannot be used"), device.problem);
    for (const DeviceProperty& property : device.properties) rows += tableRow(property.label, property.value);
    html += "<h3>" + (device.name + " (" + deviceTypeName(device.type) + ')').toHtmlEscaped() + "</h3>" + table(rows);
  }
  return html;
}

}  // namespace

void showDevicePage(const Session& session, QWidget* parent) {
  QTextBrowser* page = htmlPage(deviceHtml(session.devices.list()));
  QObject::connect(&session.devices, &DevicePicker::listChanged, page,
                   [page, &session] { page->setHtml(deviceHtml(session.devices.list())); });
  QDialogButtonBox* buttons = openPage(Text::tr("Devices"), page, {760, 580}, parent);
  QPushButton* copy = look::button(Text::tr("Copy as a report"), Text::tr("Put this page on the clipboard as text"));
  buttons->addButton(copy, QDialogButtonBox::ActionRole);
  QObject::connect(copy, &QPushButton::clicked, copy,
                   [&session] { QGuiApplication::clipboard()->setText(deviceReport(session.devices.list())); });
}

void showCheck(Session& session, QWidget* parent) {
  QTextBrowser* page = fixedWidthPage(Text::tr("Every device is doing the same standard work…"));
  QDialogButtonBox* buttons = openPage(Text::tr("Checking the devices"), page, {760, 620}, parent);
  QPushButton* save =
      look::button(Text::tr("Save the result…"), Text::tr("Save a file to compare with someone else's"));
  save->setEnabled(false);
  buttons->addButton(save, QDialogButtonBox::ActionRole);

  auto* worker = new Worker(Worker::Order::NewestWins);
  worker->setParent(page);
  static_cast<QBoxLayout*>(page->window()->layout())->insertWidget(1, new ProgressStrip(*worker), 0, Qt::AlignRight);
  QObject::connect(worker, &Worker::failed, page, [page](const Error& error) { page->setPlainText(error.message()); });
  const auto show = [&session, page, save](const Check& check) {
    page->setAccessibleName(check.passed() ? Text::tr("The check passed") : Text::tr("The check failed"));
    page->window()->setWindowTitle(page->accessibleName());
    page->setPlainText(checkReport(check));
    save->setEnabled(true);
    QObject::connect(save, &QPushButton::clicked, save, [&session, save, json = toJson(check)] {
      const QString path = session.saver.askPath(save->window(), "framepeak_check", "json");
      if (!path.isEmpty()) session.saver.save(path, QJsonDocument(json).toJson());
    });
  };
  worker->post(Text::tr("Checking"), [&backends = session.devices.backends(), show](const Worker::Ticket& ticket) {
    ticket.reply(
        [show, check = runCheck(backends, backends.discover(ticket.stop()), ticket.control())] { show(check); });
  });
}

void showKernelSource(const Session& session, const QString& variant, QWidget* parent) {
  auto* tabs = new QTabWidget;
  for (const Variant& each : session.devices.backends().variants) {
    QTextBrowser* source = fixedWidthPage(each.source);
    source->setLineWrapMode(QTextBrowser::NoWrap);
    source->setAccessibleName(each.name);
    auto* tab = new QWidget;
    auto* column = new QVBoxLayout(tab);
    QLabel* summary = look::label(each.summary);
    summary->setWordWrap(true);
    column->addWidget(summary);
    column->addWidget(source);
    tabs->addTab(tab, each.name);
    if (each.name == variant) tabs->setCurrentWidget(tab);
  }
  openPage(Text::tr("Kernel source"), tabs, {980, 640}, parent);
}

void showKeys(QWidget* window) {
  QString keys;
  for (const QAction* action : window->findChildren<QAction*>(Qt::FindDirectChildrenOnly)) {
    QStringList names;
    for (const QKeySequence& key : action->shortcuts()) names << key.toString(QKeySequence::NativeText);
    if (!names.isEmpty()) keys += tableRow(names.join(Text::tr(" or ")), action->iconText().remove(u'…'));
  }
  const QString pictures = tableRow(Text::tr("Wheel"), Text::tr("Zoom; far in, pixels show their numbers")) +
                           tableRow(Text::tr("Click"), Text::tr("Trace that pixel or molecule over time")) +
                           tableRow(Text::tr("Drag"), Text::tr("What the box beside the frame's number says")) +
                           tableRow(Text::tr("Shift+drag"), Text::tr("Analyse only a region")) +
                           tableRow(Text::tr("Right-drag"), Text::tr("Move the picture")) +
                           tableRow(Text::tr("Drag a colour bar"), Text::tr("Change that pane's contrast")) +
                           tableRow(Text::tr("Shift+arrows"), Text::tr("Move the crosshair; Enter is a click there")) +
                           tableRow(Text::tr("Ctrl+arrows"), Text::tr("Move the picture"));
  const QString html = "<h3>" + Text::tr("In the pictures") + "</h3>" + table(pictures) + "<h3>" + Text::tr("Keys") +
                       "</h3>" + table(keys);
  openPage(Text::tr("Keys and mouse"), htmlPage(html), {540, 640}, window);
}

void showAbout(QWidget* parent) {
  QMessageBox::about(parent, Text::tr("About Framepeak"),
                     Text::tr("<h3>Framepeak %1</h3><p>Finds the maxima of frame differences in TIFF movies, and "
                              "counts single molecules, on "
                              "an OpenCL device or the built-in CPU.</p><p>Free software under the MIT licence. It "
                              "uses Qt %2 under the LGPL, and libtiff, libpng and Highway.</p>")
                         .arg(FRAMEPEAK_VERSION, qVersion()));
}

}  // namespace framepeak
