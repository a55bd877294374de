#pragma once

#include <QTemporaryDir>
#include <QTest>

#include "ui/main_window.h"

namespace framepeak::testing {

/// What is left of 1366 by 768 pixels at 150%, beside a title bar and a task bar.
inline constexpr QSize kSmallScreen(910, 455);

/// Where frame `frame` of a spot movie has its one bright pixel, and so its one maximum.
[[nodiscard]] QPoint spotIn(int frame);
/// 64 by 48 pixels of faint noise on a slope.
[[nodiscard]] std::vector<Frame> spotMovie(int frames);

/// Works the real window with key and mouse events, and finds its controls by their accessible names. The window
/// gets a settings file of its own. Whatever cannot be found or never happens throws, which fails the test.
class Driver {
 public:
  explicit Driver(Backends backends);

  /// Closes the window and opens a new one, as at the next start.
  void restart();
  void quit();
  [[nodiscard]] MainWindow& window() { return *window_; }
  [[nodiscard]] Session& session() { return window_->session(); }
  [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }
  /// Of the file path(name); empty if there is none.
  [[nodiscard]] QByteArray contents(const QString& name) const;

  void drop(const QString& file);
  /// Writes a spot movie and drops it.
  void dropSpots(int frames, const QString& name = "spots.tif");

  static void waitFor(const std::function<bool()>& holds, const char* file = __builtin_FILE(),
                      int line = __builtin_LINE());
  /// Waits until nothing is running, and the panes and the timeline are up to date.
  void settle();

  template <class Widget = QWidget>
  [[nodiscard]] Widget* find(const QString& name) {
    for (Widget* widget : window_->findChildren<Widget*>()) {
      if (widget->isVisible() && (widget->accessibleName() == name || widget->objectName() == name)) return widget;
    }
    throw Error("The window shows no " + name);
  }
  [[nodiscard]] bool shows(const QString& name);
  [[nodiscard]] QString label(const QString& name);
  /// The text of the banner `name`, or nothing while it is hidden.
  [[nodiscard]] QString banner(const QString& name);

  void press(int key, Qt::KeyboardModifiers modifiers = {});
  void type(const QString& text);
  /// Clicks into a number box, types over its text and presses Enter.
  void enter(const QString& name, const QString& text);
  /// Opens a dropdown and clicks on an item.
  void choose(const QString& name, const QString& item);
  /// Clicks on one of the tabs under the pictures.
  void tab(const QString& title);
  /// Picks a menu item by the two underlined letters.
  void menu(char title, char item);
  void click(const QString& name);
  static void click(QWidget* widget, QPoint point);
  static void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
  /// Where a pixel of the movie lies in each pane.
  [[nodiscard]] QPoint inPane(QPoint pixel);

  /// Runs `open`, which blocks on a modal dialog, and `fillIn` once that dialog is up.
  static void withDialog(const std::function<void()>& open, const std::function<void()>& fillIn);
  /// Clicks on a button of the question that is up.
  static void answer(const QString& text);
  /// Types path(name) into the file dialog that is up.
  void typePath(const QString& name);
  /// Answers the file dialog that `open` brings up.
  void withFile(const QString& name, const std::function<void()>& open);

 private:
  QTemporaryDir folder_;
  Backends backends_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace framepeak::testing
