#include "tests/gui/driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>
#include <QTimer>

#include "core/base/hash.h"
#include "tests/support/tiff_builder.h"
#include "ui/views/panes.h"

namespace framepeak::testing {
namespace {

/// Events go in at the top-level window, so that Qt routes them as it does a user's.
std::pair<QWindow*, QPoint> onScreen(const QWidget* widget, QPoint point) {
  return {widget->window()->windowHandle(), widget->mapTo(widget->window(), point)};
}

void activate(QWidget* window) {
  if (QApplication::activePopupWidget()) return;
  window->activateWindow();
  Driver::waitFor([window] { return QGuiApplication::focusWindow() == window->windowHandle(); });
}

}  // namespace

QPoint spotIn(int frame) {
  return {8 + frame % 48, 8 + frame % 4 * 10};
}

std::vector<Frame> spotMovie(int frames) {
  constexpr FrameShape kShape{64, 48, SampleType::UInt16};
  std::vector<Frame> movie;
  std::uint32_t key = 0;
  for (int frame = 0; frame < frames; ++frame) {
    auto* pixels = reinterpret_cast<std::uint16_t*>(movie.emplace_back(kShape).bytes.data());
    for (std::size_t i = 0; i < kShape.pixels(); ++i)
      pixels[i] = 100 + i % kShape.width * 2 + below(8, scramble(key++));
    pixels[spotIn(frame).y() * kShape.width + spotIn(frame).x()] = 1000;
  }
  return movie;
}

Driver::Driver(Backends backends) : backends_(std::move(backends)) {
  QCoreApplication::setOrganizationName("framepeak");
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QLocale::setDefault(QLocale::c());
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings"));
  restart();
}

void Driver::quit() {
  if (window_ && window_->isVisible()) window_->close();
  window_.reset();
}

void Driver::restart() {
  quit();
  window_ = std::make_unique<MainWindow>(backends_);
  window_->resize(1366, 740);
  window_->show();
  activate(window_.get());
}

QByteArray Driver::contents(const QString& name) const {
  QFile file(path(name));
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

void Driver::drop(const QString& file) {
  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(file)});
  QDragEnterEvent arrival({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QDropEvent release({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QCoreApplication::sendEvent(window_->windowHandle(), &arrival);
  QCoreApplication::sendEvent(window_->windowHandle(), &release);
}

void Driver::dropSpots(int frames, const QString& name) {
  writeStack(path(name), spotMovie(frames));
  drop(path(name));
}

void Driver::waitFor(const std::function<bool()>& holds, const char* file, int line) {
  if (QTest::qWaitFor(std::cref(holds), 240'000)) return;
  throw Error(QString("Waited in vain at %1:%2").arg(file).arg(line));
}

void Driver::settle() {
  waitFor([&now = session()] {
    for (Worker* worker : {&now.movie.worker(), &now.wholeRun.worker(), &now.tracer.worker(), &now.answerer.worker(),
                           &now.averager.worker(), &now.saver.worker()}) {
      if (worker->progress().busy) return false;
    }
    const auto& view = now.preview.view();
    return !now.quiet.isOn() && !now.devices.isDiscovering() && now.wholeRun.isCurrent() && view &&
           view->movie == now.movie.get() && view->preview.frame == now.analysis.frame() &&
           view->preview.report.settings == now.analysis.fitted() &&
           view->preview.report.device.id == now.devices.current().id;
  });
  QCoreApplication::processEvents();  // Lays out and paints.
}

bool Driver::shows(const QString& name) {
  return !errorFrom([&] { (void)find(name); });
}

QString Driver::label(const QString& name) {
  return find<QLabel>(name)->text();
}

QString Driver::banner(const QString& name) {
  return shows(name) ? find(name)->findChild<QLabel*>()->text() : QString();
}

void Driver::press(int key, Qt::KeyboardModifiers modifiers) {
  QWidget* target = QApplication::activePopupWidget();
  if (!target) target = QApplication::activeModalWidget();
  if (!target) target = window_.get();
  activate(target);
  QTest::keyClick(target->windowHandle(), static_cast<Qt::Key>(key), modifiers);
}

void Driver::type(const QString& text) {
  for (const QChar letter : text) {
    QTest::sendKeyEvent(QTest::Click, QGuiApplication::focusWindow(), static_cast<Qt::Key>(letter.toUpper().unicode()),
                        QString(letter), {});
  }
}

void Driver::enter(const QString& name, const QString& text) {
  QCoreApplication::processEvents();
  QWidget* box = find(name);
  click(box, {8, box->height() / 2});
  press(Qt::Key_A, Qt::ControlModifier);
  type(text);
  press(box->window() == window_.get() ? Qt::Key_Return : Qt::Key_Tab);
}

void Driver::choose(const QString& name, const QString& item) {
  auto* box = find<QComboBox>(name);
  const int row = box->findText(item, Qt::MatchStartsWith);
  if (row < 0) throw Error(name + " offers no " + item);
  click(name);
  waitFor([box] { return box->view()->isVisible(); });
  const QPoint point = box->view()->visualRect(box->model()->index(row, 0)).topLeft() + QPoint(30, 5);
  const auto [popup, inPopup] = onScreen(box->view()->viewport(), point);
  QTest::mouseMove(popup, inPopup + QPoint(1, 0));
  click(box->view()->viewport(), point);
}

void Driver::tab(const QString& title) {
  QCoreApplication::processEvents();
  auto* tabs = find<QTabBar>("Results");
  for (int i = 0; i < tabs->count(); ++i) {
    if (tabs->tabText(i) == title && tabs->isTabVisible(i)) return click(tabs, tabs->tabRect(i).center());
  }
  throw Error("There is no tab " + title);
}

void Driver::menu(char title, char item) {
  press(title, Qt::AltModifier);
  waitFor([] { return QApplication::activePopupWidget() != nullptr; });
  press(item);
}

void Driver::click(const QString& name) {
  QCoreApplication::processEvents();  // A control that has just appeared is not in its place yet.
  QWidget* widget = find(name);
  // Only the left part of a tick box takes clicks.
  click(widget, widget->inherits("QCheckBox") ? QPoint(8, widget->height() / 2) : widget->rect().center());
}

void Driver::click(QWidget* widget, QPoint point) {
  activate(widget->window());
  const auto [window, position] = onScreen(widget, point);
  QTest::mouseClick(window, Qt::LeftButton, {}, position);
}

void Driver::drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
  constexpr int kMoves = 40;
  const auto [window, start] = onScreen(widget, from);
  QTest::mousePress(window, Qt::LeftButton, modifiers, start);
  for (int move = 1; move <= kMoves; ++move) {
    QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, modifiers, start + (to - from) * move / kMoves);
  }
  QTest::mouseRelease(window, Qt::LeftButton, modifiers, start + to - from);
}

QPoint Driver::inPane(QPoint pixel) {
  const Placement placement = window_->findChild<Panes*>()->viewport().placement();
  return placement.toCanvas(QRect(pixel, pixel)).center().toPoint() + find<Pane>("Original")->canvas().topLeft();
}

void Driver::withDialog(const std::function<void()>& open, const std::function<void()>& fillIn) {
  const QWidget* before = QApplication::activeModalWidget();
  std::optional<Error> error = Error("No dialog opened");
  QTimer poll;
  QObject::connect(&poll, &QTimer::timeout, &poll, [&] {
    QWidget* dialog = QApplication::activeModalWidget();
    if (!dialog || dialog == before) return;
    poll.stop();
    error = errorFrom([&] {
      activate(dialog);
      fillIn();
    });
    if (dialog->isVisible()) {
      dialog->close();
      if (!error) error = Error("The dialog stayed open");
    }
  });
  poll.start(5);
  open();
  if (error) throw Error(*error);
}

void Driver::answer(const QString& text) {
  for (QAbstractButton* button : QApplication::activeModalWidget()->findChildren<QAbstractButton*>()) {
    if (button->text().remove('&') == text) return click(button, button->rect().center());
  }
  throw Error("The question has no button " + text);
}

void Driver::typePath(const QString& name) {
  press(Qt::Key_A, Qt::ControlModifier);
  type(path(name));
  if (QWidget* completions = QApplication::activePopupWidget()) completions->hide();
}

void Driver::withFile(const QString& name, const std::function<void()>& open) {
  withDialog(open, [&] {
    typePath(name);
    press(Qt::Key_Return);
  });
}

}  // namespace framepeak::testing
