#include <QApplication>
#include <QCommandLineParser>
#include <QDebug>
#include <QLibraryInfo>
#include <QTranslator>

#include <clocale>

#include "app/backends.h"
#include "ui/main_window.h"

namespace {

using framepeak::Text;

void describeOptions(QCommandLineParser& parser) {
  parser.setApplicationDescription(Text::tr("Finds the local maxima of frame differences in TIFF movies."));
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addOption({"no-opencl", Text::tr("Use only the built-in CPU, and load no OpenCL driver.")});
  parser.addPositionalArgument(
      "INPUT", Text::tr("A TIFF file, several files, a folder, sample:blinking, sample:bleaching or sample:noise."),
      "[INPUT...]");
}

/// A QApplication cannot start without a display, which help and the version must do without.
void answerWithoutDisplay(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  QCommandLineParser parser;
  describeOptions(parser);
  parser.parse(QCoreApplication::arguments());  // Qt's own options, such as -platform, are not known yet.
  if (parser.isSet("version")) parser.showVersion();
  if (parser.isSet("help") || parser.isSet("help-all")) parser.showHelp();
}

void installTranslation(const QString& name, const QString& folder) {
  auto* translator = new QTranslator(qApp);
  if (translator->load(QLocale(), name, "_", folder)) QCoreApplication::installTranslator(translator);
}

}  // namespace

int main(int argc, char** argv) {
  QCoreApplication::setApplicationName("framepeak");
  QCoreApplication::setOrganizationName("framepeak");
  QCoreApplication::setApplicationVersion(FRAMEPEAK_VERSION);
  answerWithoutDisplay(argc, argv);

  const QApplication application(argc, argv);
  std::setlocale(LC_NUMERIC, "C");  // Some OpenCL compilers misread numbers in other locales.
  QApplication::setDesktopFileName("framepeak");
  installTranslation("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
  installTranslation("framepeak", QCoreApplication::applicationDirPath() + "/translations");

  QCommandLineParser parser;
  describeOptions(parser);
  if (!parser.parse(QCoreApplication::arguments())) {
    qCritical().noquote() << parser.errorText();
    return 2;
  }

  framepeak::MainWindow window(framepeak::wireBackends(!parser.isSet("no-opencl")));
  window.open(parser.positionalArguments());
  window.show();
  return QApplication::exec();
}
