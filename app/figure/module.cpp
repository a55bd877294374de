#include <QFontDatabase>
#include <QGuiApplication>
#include <QLoggingCategory>

#include <array>
#include <clocale>

#include "ui/figures/figure_page.h"

/// Replaces the program's application object with one that has fonts. Null if the computer has none.
extern "C" Q_DECL_EXPORT const framepeak::FigureRenderer* framepeakStartFigures() {
#ifndef Q_OS_WIN
  // The desktop's own plugins would each ask for a display.
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_QPA_OFFSCREEN_NO_GLX", "1");

  qunsetenv("QT_QPA_PLATFORMTHEME");
  qunsetenv("QT_IM_MODULE");
#endif
  static QByteArray program = QCoreApplication::arguments().value(0).toLocal8Bit();
  static std::array<char*, 2> arguments{program.data(), nullptr};
  static int argumentCount = 1;
  delete QCoreApplication::instance();
  QLoggingCategory::setFilterRules("default.warning=false");  // Qt complains where there is no desktop.
  new QGuiApplication(argumentCount, arguments.data());       // main() deletes it.
  QLoggingCategory::setFilterRules({});
  std::setlocale(LC_NUMERIC, "C");
  return QFontDatabase::families().isEmpty() ? nullptr : &framepeak::figureRenderer();
}
